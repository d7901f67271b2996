package cli

import (
	"slices"
	"strings"
	"testing"
	"time"
)

// In both tables, 0 stands for a refusal.
func TestLimitValues(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"90": 90 * time.Second, "0.5": 500 * time.Millisecond, "1m30s": 90 * time.Second,
		"": 0, "0": 0, "-1": 0, "-1s": 0, "NaN": 0, "soon": 0, "99999999999999999999": 0,
	} {
		if got, err := parseTimeout(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("parseTimeout(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
	for text, want := range map[string]int64{
		"512MiB": 512 << 20, "1.5 gib": 3 << 29, "2G": 2 << 30, "500MB": 500_000_000, "1024KiB": 1 << 20,
		"": 0, "512": 0, "1048575B": 0, "-1GiB": 0, "GiB": 0, "2GiBs": 0, "99999999TiB": 0,
	} {
		if got, err := parseMemory(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("parseMemory(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestExpressions(t *testing.T) {
	for args, want := range map[string][]string{
		"2d6 1d12":           {"2d6", "1d12"},
		"2d6 + 3 1d12":       {"2d6 + 3", "1d12"},
		"8d6 / 2 - 1":        {"8d6 / 2 - 1"},
		"1d20 -1d4 -dF 1d20": {"1d20 -1d4 -dF", "1d20"},
		"-1d4 1d4":           {"-1d4", "1d4"},
		"- 1d4 + -max(1,d4)": {"- 1d4 + -max(1,d4)"},
		"1d4 (-1d4) +5":      {"1d4", "(-1d4)", "+5"},
		"1d4 +":              {"1d4 +"},
	} {
		if got := expressions(strings.Fields(args)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", args, got, want)
		}
	}
}

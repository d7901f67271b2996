package cli

import (
	"os"
	"testing"
)

func TestWidthKeepsToItsLimits(t *testing.T) {
	f, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	for columns, want := range map[string]int{"": 80, "19": 20, "20": 20, "21": 21, "1000": 1000, "1001": 1000} {
		t.Setenv("COLUMNS", columns)
		if got := screenOf(f).width; got != want {
			t.Errorf("COLUMNS=%s gives %d, want %d", columns, got, want)
		}
	}
}

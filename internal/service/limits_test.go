package service

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestLimitsJustInsideAndJustPast(t *testing.T) {
	ask := func(request LegionRequest) error {
		request.Inputs = map[string]string{"red": "1"}
		_, err := Legion(t.Context(), request, Limits{})
		return err
	}
	for _, c := range []struct {
		words string
		most  int
		try   func(n int) error
	}{
		{"limit of 6", 6, func(n int) error { return ask(LegionRequest{Vs: slices.Repeat([]string{"blast"}, n)}) }},
		{"limit of 1 KiB", 1 << 10, func(n int) error { return ask(LegionRequest{Vs: []string{fmt.Sprintf("%*s", n, "blast")}}) }},
		{"limit of 101", 101, func(n int) error { return ask(LegionRequest{Sweep: fmt.Sprint("points=1..", n)}) }},
		{"limit of 101", 101, func(n int) error { return ask(LegionRequest{Sweep: "points=1" + strings.Repeat(",2", n-1)}) }},
		{"limit of 64 MiB", 64 << 20, func(n int) error { return checkRollBytes(int64(n), Limits{}) }},
	} {
		if err := c.try(c.most); err != nil {
			t.Errorf("just inside the %s: %v", c.words, err)
		}
		if p := problemOf(t, c.try(c.most+1)); !p.Limit || !strings.Contains(p.Message, c.words) {
			t.Errorf("just past the %s: %#v", c.words, p)
		}
	}
}

package cli

import (
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/pipsdice/pips/internal/problem"
)

func TestExcerptPointsAtItsColumn(t *testing.T) {
	for _, filler := range []string{"1", "６", "e\u0301", "👩‍🚀", "a火"} {
		for left := range 45 {
			for _, right := range []int{0, 1, 7, 60} {
				const width = 30
				start := strings.Repeat(filler, left)
				text, before := excerpt(start+"?"+strings.Repeat(filler, right), len([]rune(start))+1, width)
				shown, _, found := strings.Cut(text, "?")
				if !found || uniseg.StringWidth(shown) != before || uniseg.StringWidth(text) > width {
					t.Fatalf("%d and %d of %q: got %q with the caret at %d", left, right, filler, text, before)
				}
			}
		}
	}
}

func TestProblem(t *testing.T) {
	for name, c := range map[string]struct {
		screen  screen
		problem problem.Error
		want    string
	}{
		"past the end of a long line": {
			screen{width: 20}, problem.Error{Message: "m", Source: strings.Repeat("1+", 20), Column: 41},
			"pips: m\n  …+1+1+1+1+1+1+1+\n                  ^\n",
		},
		"in a file": {
			screen{width: 80}, problem.Error{Message: "m", File: "a.dice", Line: 3, Column: 2, Source: "\tx"},
			"pips: a.dice:3:2: m\n   x\n   ^\n",
		},
		"escape codes": {
			screen{width: 80}, problem.Error{Message: "\x1b[2J", Hint: "\u009b1m", Source: "\x1b]\xff?", Column: 4},
			"pips: �[2J\n  �]�?\n     ^\nhint: �1m\n",
		},
		"wrapped and coloured": {
			screen{width: 20, terminal: true, color: true}, problem.Error{Message: "one two three four five"},
			"\x1b[1;31mpips:\x1b[0m one two three\n      four five\n",
		},
	} {
		if got := c.screen.problem(&c.problem); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

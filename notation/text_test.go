package notation

import (
	"regexp"
	"strings"
	"testing"
)

func TestRollText(t *testing.T) {
	escapes := regexp.MustCompile("\x1b\\[[0-9;]*m")
	for _, c := range []struct {
		text  string
		faces []int64
		want  string
	}{
		{"4d6kh3+2", []int64{5, 2, 3, 4}, "4d6kh3 (5, ~2~, 3, 4) + 2 = 14"},
		{"3d6kh2", []int64{3, 3, 3}, "3d6kh2 (3, 3, ~3~) = 6"},
		{"4d6kl2", []int64{3, 3, 2, 3}, "4d6kl2 (3, ~3~, 2, ~3~) = 5"},
		{"2d6r", []int64{1, 3, 1, 4}, "2d6r (1→1→4, 3) = 7"},
		{"2d6!5", []int64{5, 2, 5, 3}, "2d6!5 (5!, 5!, 3, 2) = 15"},
		{"1d6!!5", []int64{5, 3}, "1d6!!5 (5!+3=8) = 8"},
		{"1d6!p", []int64{6, 6, 4}, "1d6!p (6!+(6-1)!+(4-1)=14★) = 14"},
		{"3d10>=8f2", []int64{8, 2, 5}, "3d10>=8f2 (8✓, 2✗, 5) = 0"},
		{"3d20", []int64{20, 1, 7}, "3d20 (20★, 1†, 7) = 28"},
		{"2d20cs19cf2", []int64{20, 19}, "2d20cs19cf2 (20, 19★) = 39"},
		{"3d8min3max6", []int64{1, 7, 4}, "3d8min3max6 (1↑3†, 7↓6, 4) = 13"},
		{"3d8min6max3min4", []int64{2, 4, 7}, "3d8min6max3min4 (2↑4, 4, 7↓4) = 12"},
		{"3d6sd", []int64{2, 5, 3}, "3d6sd (5, 3, 2) = 10"},
		{"(1d4)d6", []int64{2, 3, 4}, "(1d4 (2))d6 (3, 4) = 7"},
		{"({1, 2}kh1)d(0d4+6)", []int64{3, 4}, "({~1~, 2}kh1)d(0d4 () + 6) (3, 4) = 7"},
		{"{1d8, 2d4, 3}kh1", []int64{4, 2, 3}, "{1d8 (4) = ~4~, 2d4 (2, 3) = 5, ~3~}kh1 = 5"},
		{"{2d6+1d8}kh2", []int64{2, 5, 7}, "{2d6 (~2~, 5) + 1d8 (7)}kh2 = 12"},
		{"{1d20+5}>=15", []int64{10}, "{1d20 (10) + 5 = 15✓}>=15 = 1"},
		{"2x 1d6+1", []int64{2, 4}, "1d6 (2) + 1 = 3\n1d6 (4) + 1 = 5\ntotal = 8"},
		{"1d6[a\x1b(0]#b\x1b[2J\nc", []int64{3}, "1d6 (3) [a�(0] = 3  # b�[2J c"},
	} {
		result := rolledOn(t, c.text, c.faces...)
		if got := result.Text(false); got != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
		if got := escapes.ReplaceAllString(result.Text(true), ""); got != c.want {
			t.Errorf("%q in colour, less its colour:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestEachKindOfDieHasItsOwnColour(t *testing.T) {
	text := rolledOn(t, "2d6r2kh1+1d6!5+2d6>3f2+2d20", 2, 3, 4, 5, 3, 5, 2, 20, 1).Text(true)
	owners := map[string]string{}
	for _, die := range []string{"~3~", "2→4", "5!", "5✓", "2✗", "20★", "1†"} {
		before, _, found := strings.Cut(text, "m"+die+"\x1b[0m")
		if !found {
			t.Fatalf("%s is not coloured in %q", die, text)
		}
		style := before[strings.LastIndex(before, "["):]
		if owner, taken := owners[style]; taken {
			t.Errorf("%s looks like %s", die, owner)
		}
		owners[style] = die
	}
}

package plain

import "testing"

func TestLineAndText(t *testing.T) {
	for _, c := range []struct{ in, line, text string }{
		{"1d6!p épée 🎲 👩\u200d🚀", "1d6!p épée 🎲 👩\u200d🚀", "1d6!p épée 🎲 👩\u200d🚀"},
		{"a\tb\r\nc\rd\u2028e", "a b c d e", "a\tb\nc\nd\ne"},
		{"\x1b[31mred\a", "�[31mred�", "�[31mred�"},
		{"\u009b2J\x7f\x00", "�2J��", "�2J��"},
		{"a\u202eb\u2066c", "a�b�c", "a�b�c"},
		{"a\x9bb\uffff", "a�b�", "a�b�"},
	} {
		if got := Line(c.in); got != c.line {
			t.Errorf("Line(%q) = %q, want %q", c.in, got, c.line)
		}
		if got := Text(c.in); got != c.text {
			t.Errorf("Text(%q) = %q, want %q", c.in, got, c.text)
		}
	}
}

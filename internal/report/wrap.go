package report

import (
	"strings"

	"github.com/rivo/uniseg"

	"github.com/pipsdice/pips/internal/plain"
)

// wrap returns text as safe lines no wider than width. It splits a word only if it must.
func wrap(text string, width int) []string {
	return fillLines(strings.Fields(plain.Line(text)), " ", width)
}

// fillLines joins as many parts on each line as fit. It returns one line at least.
func fillLines(parts []string, joint string, width int) []string {
	var lines []string
	line, used := "", 0
	for _, part := range parts {
		size := uniseg.StringWidth(part)
		if line != "" {
			if used += uniseg.StringWidth(joint) + size; used <= width {
				line += joint + part
				continue
			}
			lines = append(lines, line)
		}
		line, used = part, size
		if size > width {
			pieces := split(part, width)
			lines, line = append(lines, pieces[:len(pieces)-1]...), pieces[len(pieces)-1]
			used = uniseg.StringWidth(line)
		}
	}
	return append(lines, line)
}

// split cuts a part that is too wide: between words if it has several, or else between characters.
func split(part string, width int) []string {
	if words := strings.Fields(part); len(words) > 1 {
		return fillLines(words, " ", width)
	}
	var pieces []string
	start, used := 0, 0
	for characters := uniseg.NewGraphemes(part); characters.Next(); used += characters.Width() {
		if at, _ := characters.Positions(); used > 0 && used+characters.Width() > width {
			pieces, start, used = append(pieces, part[start:at]), at, 0
		}
	}
	return append(pieces, part[start:])
}

// clip returns text on one line, cut with an ellipsis if it is wider than width.
func clip(text string, width int) string {
	if text = plain.Line(text); uniseg.StringWidth(text) <= width {
		return text
	}
	return wrap(text, width-1)[0] + "…"
}

func widest(texts ...string) int {
	width := 0
	for _, text := range texts {
		width = max(width, uniseg.StringWidth(plain.Line(text)))
	}
	return width
}

func safeLines(text string) []string {
	return strings.Split(strings.Trim(plain.Text(text), "\n"), "\n")
}

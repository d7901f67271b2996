package cli

import (
	"os"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/term"
)

const usualWidth, leastWidth, mostWidth = 80, 20, 1000

// Select Graphic Rendition codes.
const bold, boldRed, cyan = "1", "1;31", "36"

// A screen is what a stream can show.
type screen struct {
	terminal bool
	color    bool
	width    int
}

// screenOf looks at f, which is nil for a named file: that reads the same wherever it was made.
func screenOf(f *os.File) screen {
	s := screen{width: usualWidth}
	if f == nil {
		return s
	}
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && columns > 0 {
		s.width = columns
	}
	if fd := int(f.Fd()); term.IsTerminal(fd) {
		s.terminal = true
		s.color = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableEscapeCodes(f)
		if columns, _, err := term.GetSize(fd); err == nil && columns > 0 {
			s.width = columns
		}
	}
	s.width = min(max(s.width, leastWidth), mostWidth)
	return s
}

func (s screen) paint(code, text string) string {
	if !s.color {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// fill breaks text between words, for a column that runs from indent to width.
// The caller has reached indent on the first line.
func fill(text string, indent, width int) string {
	var filled strings.Builder
	at := indent
	for i, word := range strings.Fields(text) {
		size := uniseg.StringWidth(word)
		switch {
		case i == 0:
		case at+1+size > width:
			filled.WriteString("\n" + strings.Repeat(" ", indent))
			at = indent
		default:
			filled.WriteString(" ")
			at++
		}
		filled.WriteString(word)
		at += size
	}
	return filled.String()
}

package cli

import (
	"fmt"
	"io"
	"strings"
	"time"
)

const (
	barDelay  = 200 * time.Millisecond
	barLength = 24
)

// A progressBar shows on one line how far a run has come, once it has taken a while.
type progressBar struct {
	to           io.Writer
	width        int
	start, drawn time.Time
	shown        int // the length of the line
}

func (b *progressBar) show(share float64) {
	elapsed := time.Since(b.start)
	if elapsed < barDelay || time.Since(b.drawn) < progressStep {
		return
	}
	b.drawn = time.Now()
	line := fmt.Sprintf("[%-*s] %3d%%, %ds; Ctrl-C reports the trials so far",
		barLength, strings.Repeat("#", int(share*barLength)), int(share*100), elapsed/time.Second)
	b.shown = max(min(len(line), b.width-3), 0)
	fmt.Fprintf(b.to, "\r%s", line[:b.shown])
}

// wipe also covers an echoed "^C".
func (b *progressBar) wipe() {
	if b.shown > 0 {
		fmt.Fprintf(b.to, "\r%s\r", strings.Repeat(" ", b.shown+2))
	}
}

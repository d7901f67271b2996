package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
)

const (
	progressDelay = time.Second
	progressStep  = 100 * time.Millisecond
)

// showProgress shows on a terminal that work goes on, once it has taken a while.
// stop wipes the line, and may be called many times.
func showProgress(f *os.File) (stop func()) {
	s := screenOf(f)
	if !s.terminal {
		return func() {}
	}
	return spin(f, s.width)
}

func spin(w io.Writer, width int) (stop func()) {
	start := time.Now()
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		shown := 0
		for frame, wait := 0, progressDelay; ; frame, wait = frame+1, progressStep {
			select {
			case <-stopping:
				if shown > 0 {
					// Spaces work on any terminal. Two more cover an echoed "^C".
					fmt.Fprintf(w, "\r%s\r", strings.Repeat(" ", min(shown+2, width-1)))
				}
				return
			case <-time.After(wait):
				line := fmt.Sprintf("%c working, %ds; Ctrl-C stops", `|/-\`[frame%4], time.Since(start)/time.Second)
				shown = min(len(line), width-3)
				fmt.Fprintf(w, "\r%s", line[:shown])
			}
		}
	}()
	return sync.OnceFunc(func() {
		close(stopping)
		<-stopped
	})
}

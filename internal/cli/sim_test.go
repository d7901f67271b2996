package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressBar(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		bar := &progressBar{to: &out, width: 38, start: time.Now()}
		bar.show(0.1) // too soon after the start
		bar.wipe()
		time.Sleep(2 * time.Second)
		bar.show(0.25)
		bar.show(0.3) // too soon after the last
		bar.wipe()
		if want := "\r[######                  ]  25%, 2s\r" + strings.Repeat(" ", 37) + "\r"; out.String() != want {
			t.Errorf("got %q, want %q", out.String(), want)
		}
	})
}

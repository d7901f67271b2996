package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgress(t *testing.T) {
	shownAfter := func(d time.Duration) string {
		var out strings.Builder
		synctest.Test(t, func(*testing.T) {
			stop := spin(&out, 20)
			time.Sleep(d)
			stop()
			stop()
		})
		return out.String()
	}
	if got := shownAfter(999 * time.Millisecond); got != "" {
		t.Errorf("quick work showed %q", got)
	}
	want := "\r| working, 1s; Ct\r/ working, 1s; Ct\r" + strings.Repeat(" ", 19) + "\r"
	if got := shownAfter(1150 * time.Millisecond); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

package notation

import (
	"fmt"
	"testing"
)

// Each bin of a hundred is due 20 times, so all of them come in all but one seed in 40,000.
func TestAtMost10000Bins(t *testing.T) {
	for text, want := range map[string]string{
		"d1000000-1": "10000 bins of 100/1",
		"d1000100-1": "1001 bins of 1000/1",
	} {
		e := sampled(t, SampleOptions{Trials: 200_000, Seed: 1, Workers: 1}, parsed(t, text))
		if got := fmt.Sprint(len(e.Rows), " bins of ", e.BinWidth); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

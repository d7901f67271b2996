package notation

import (
	"fmt"
	"testing"
)

// Each total or bin is due 20 times, so all of them come in all but one seed in 5,000.
func TestLimitsOfTotalsAndBins(t *testing.T) {
	for _, c := range []struct {
		text   string
		trials int64
		want   string
	}{
		{"d100000", 2_000_000, "100000 rows, bins of <nil>"},
		{"d100001", 2_000_000, "1001 rows, bins of 100/1"},
		{"d1000000-1", 200_000, "10000 rows, bins of 100/1"},
		{"d1000100-1", 200_000, "1001 rows, bins of 1000/1"},
	} {
		e := sampled(t, SampleOptions{Trials: c.trials, Seed: 1, Workers: 1}, parsed(t, c.text))
		if got := fmt.Sprint(len(e.Rows), " rows, bins of ", e.BinWidth); got != c.want {
			t.Errorf("%s: got %s, want %s", c.text, got, c.want)
		}
	}
}

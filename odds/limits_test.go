package odds

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"
)

// Whole calculations at these sizes take seconds, so most cases ask the step that keeps the limit.
func TestLimitsJustInsideAndJustPast(t *testing.T) {
	one := Const(1)
	for _, c := range []struct {
		words string
		most  int64
		try   func(w *work, n int64)
	}{
		{"time limit of 1m0s", int64(time.Minute), func(w *work, n int64) { w.spend(1); w.spend(float64(n - 1)) }},
		{"memory limit of 2048 MiB", 2 << 30, func(w *work, n int64) { w.hold(float64(n)) }},
		{"5,000,000 outcomes", 5_000_000, func(w *work, n int64) { w.holdTable(float64(n), 1) }},
		{"250,000 states", 250_000, func(w *work, n int64) {
			e := w.explore(Process{one, func(context.Context, int64) (*Roll, error) { return one, nil }})
			for state := range n {
				e.step(state)
			}
		}},
		{"100,000 different hands", 100_000, func(w *work, n int64) {
			hands := (&dealer{work: w}).newPile()
			for budget := range int(n) {
				hands.put(draw{budget: budget, p: unity()})
			}
		}},
		{"5,000,000 dice", 5_000_000, func(w *work, n int64) {
			(&dealer{work: w}).counted(Const(n), func(int) hand { return nil })
		}},
	} {
		for _, n := range []int64{c.most, c.most + 1} {
			_, err := calculate(t.Context(), func(w *work) bool { c.try(w, n); return true })
			limit, refused := errors.AsType[*LimitError](err)
			if n == c.most && err != nil || n > c.most && (!refused || !strings.Contains(limit.Error(), c.words)) {
				t.Errorf("%s, with %d: %v", c.words, n, err)
			}
		}
	}
}

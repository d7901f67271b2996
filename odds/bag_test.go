package odds

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// A maker makes rules at random, and says what they are.
type maker struct {
	*work
	*rand.Rand
	said []any
}

func (m *maker) pick(what string, n int) int {
	n = m.IntN(n)
	m.said = append(m.said, what, n)
	return n
}

func (m *maker) die() *Roll {
	return []*Roll{DieOf(1, 2, 3), DieOf(0, 1, 1, 3), DieOf(-1, 0, 3), DieOf(1, 2, 3, 4)}[m.pick("die", 4)]
}

func (m *maker) pool(depth int) Pool {
	die := m.die()
	p := PoolOf([]*Roll{Const(1), Const(2), Const(3), DieOf(0, 1, 2)}[m.pick("count", 4)], die)
	if depth > 0 && m.pick("join", 4) == 0 {
		p = Join(p, m.pool(depth-1))
	}
	for range m.pick("steps", 4) {
		n := m.pick("n", 3)
		p = []Pool{
			p.KeepHighest(n + 1), p.KeepLowest(n + 1), p.DropHighest(n), p.DropLowest(n), p.Pick(n+1, 3),
			p.Reroll(Reroll{On: Only(int64(n)), Times: 1, Die: die}), p.Discard(Only(int64(n))), p.Clamp(int64(n), 3),
			p.Explode(Explosion{On: AtLeast(3), Separate: true, Capped: true, Cap: 1, Penetrate: n == 0, Die: die}),
		}[m.pick("step", 9)]
	}
	return p
}

// count is a rising roll.
func (m *maker) count(depth int) *Roll {
	if depth == 0 {
		return m.exploded(m.die(), Explosion{On: Only(3, int64(3*m.pick("on", 2))), Die: DieOf(0, 1, 2, 3)}, summing)
	}
	a, b, n := m.count(depth-1), m.count(0), int64(m.pick("n", 4))
	both := Join(PoolOf(Const(2), b), PoolOf(Const(1), a), PoolOf(Const(1), DieOf(2, 4)))
	return []func() *Roll{
		func() *Roll { return m.add(a, b) },
		func() *Roll { return m.add(a, DieOf(-n, 1)) },
		func() *Roll { return m.mul(a, DieOf(n, 2)) },
		func() *Roll { return m.div(a, DieOf(n+1, 2), Rounding(m.pick("mode", 6))) },
		func() *Roll { return m.repeat(DieOf(n, 2), a) },
		func() *Roll { return m.repeat(m.abs(a), DieOf(n, 2)) },
		func() *Roll { return m.given(a, Through(n, n+2).Not()) },
		func() *Roll { return m.total(poolOfEach(a, []*Roll{b}).KeepHighest(1), summing) },
		func() *Roll { return m.total(both.Pick(1, int(n)), summing) },
		func() *Roll {
			return m.total(PoolOf(Const(2), DieOf(1, 2, 3)).KeepLowest(1).Explode(Explosion{On: Only(3, n)}), summing)
		},
	}[m.pick("op", 10)]()
}

// expectAlike holds two ways to a roll to each other, as far as the horizon.
func expectAlike(t *testing.T, rules uint64, both func(m *maker) (got, want *Roll)) {
	t.Helper()
	for seed := range rules {
		_, err := calculate(t.Context(), func(w *work) bool {
			m := &maker{work: w, Rand: rand.New(rand.NewPCG(seed, 0))}
			got, want := both(m)
			horizon := min(want.lo+12, want.hi)
			expectTable(t, fmt.Sprint(seed, m.said), plainOf(w.at(want, horizon)), func(w *work) *table { return w.at(got, horizon) })
			return true
		})
		if err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestBagsEqualHands(t *testing.T) {
	expectAlike(t, 300, func(m *maker) (got, want *Roll) {
		p := m.pool(1)
		if m.pick("open", 2) == 0 {
			p = p.Explode(Explosion{On: AtLeast(2), Separate: true, Die: DieOf(1, 1, 2, 3)})
			p = []Pool{p.KeepHighest(3), p.KeepLowest(2), p.DropHighest(1), p.DropLowest(2).DropHighest(1)}[m.pick("last", 4)]
		}
		byHands := p
		var cuts []cut
		for n := len(p.steps); n > 0; n-- {
			c, ok := p.steps[n-1].(cut)
			if !ok {
				break
			}
			cuts, byHands.steps = append([]cut{c}, cuts...), p.steps[:n-1]
		}
		return m.totalOfBag(m.newPacker().ofPool(p), summing), m.keepDraws(m.newDealer().hands(byHands, nil), cuts, summing)
	})
}

func TestABagHoldsAsManyAsItsRollSays(t *testing.T) {
	expectAlike(t, 200, func(m *maker) (got, want *Roll) {
		r := m.count(1)
		from := r.lo - int64(m.pick("less", 2))
		return m.totalOfBag(m.newPacker().asMany(r, from, token), summing), m.add(r, Const(-from))
	})
}

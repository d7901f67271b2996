package odds

// What the caps of a pool cost.
//
// No chain is cut if none is at the first cap, and none at the second given
// that, and so on. So each cap is tried on the pool in which the earlier ones
// are known to have cut nothing.

import (
	"math/big"
	"slices"
)

// An uncut step is a capped explosion, less the ways in which the cap cuts a
// chain. The hands that are left no longer add up to 1 until they are mixed.
type uncut struct{ Explosion }

// isCap reports whether s is an explosion whose cap has a cost to trace.
func isCap(s step) bool {
	e, ok := s.(Explosion)
	return ok && e.Capped && e.Budget == 0
}

// rollsCapped reports whether s rolls a capped die, as often as its own faces say.
func rollsCapped(s step) bool { return freshDie(s) != nil && freshDie(s).cap != nil }

func (p Pool) capped() bool {
	return p.die != nil && (p.count.cap != nil || p.die.cap != nil) ||
		slices.ContainsFunc(p.steps, isCap) || slices.ContainsFunc(p.steps, rollsCapped) || slices.ContainsFunc(p.parts, Pool.capped)
}

func (w *work) poolCuts(p Pool) *Roll {
	for at, s := range slices.Backward(p.steps) {
		if rollsCapped(s) {
			fail(ErrUntraced)
		} else if isCap(s) {
			e := s.(Explosion)
			p.steps = p.steps[:at]
			return w.cutsInTurn(w.poolCuts(p), func() *Roll {
				return w.uncutTotal(p, summing.after(e.On, func(w *work, die *Roll) *Roll { return w.cutShort(die, e) }))
			})
		}
	}
	if p.die != nil && p.die.cap != nil {
		return w.cutsInTurn(cutter(p.count)(w), func() *Roll {
			return w.total(w.checked(PoolOf(uncutter(p.count)(w), cutter(p.die)(w))), summing)
		})
	} else if p.die != nil {
		return cutter(p.count)(w)
	}
	cuts := Const(0)
	for _, part := range p.parts {
		cuts = w.anyCut(cuts, w.poolCuts(part))
	}
	return cuts
}

// uncutTotal is the total of p, given that no chain is cut.
func (w *work) uncutTotal(p Pool, s scoring) *Roll {
	conditioned := false
	var given func(Pool) Pool
	given = func(p Pool) Pool {
		if p.die != nil {
			p.count, p.die = w.uncutDice(uncutter(p.count)(w), p.die)
		}
		p.parts = each(p.parts, given)
		p.steps = each(p.steps, func(s step) step {
			if !isCap(s) {
				return s
			}
			conditioned = true
			return uncut{s.(Explosion)}
		})
		return p
	}
	if p = w.checked(given(p)); !conditioned {
		return w.total(p, s).withCap(nil)
	}
	// A condition would widen bounds, so only an exact total will do.
	r := w.exactly(func() *Roll { return w.exactTotal(p, s) })
	if r == nil {
		fail(ErrUntraced)
	}
	return r
}

// uncutDice is the count and the die, given that no die was cut.
func (w *work) uncutDice(count, die *Roll) (_, _ *Roll) {
	if die.cap == nil {
		return count, die
	}
	p, die := w.ifUncut(die)
	if die == nil {
		return Const(0), Const(0)
	}
	return w.survivors(count, func(n int64) (*big.Rat, *Roll) { return w.power(p, int(n)), Const(n) }), die
}

func (w *work) uncappedPool(p Pool) Pool {
	free := func(r *Roll) *Roll { return uncapper(r)(w) }
	if p.die != nil {
		p.count, p.die = free(p.count), free(p.die)
	} else {
		p.parts = each(p.parts, w.uncappedPool)
	}
	p.steps = each(p.steps, func(s step) step {
		switch s := s.(type) {
		case Explosion:
			s.Capped, s.Die = s.Capped && s.Budget > 0, free(s.Die)
			return s
		case Reroll:
			s.Die = free(s.Die)
			return s
		case unique:
			s.die = free(s.die)
			return s
		}
		return s
	})
	return p
}

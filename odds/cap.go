package odds

import (
	"context"
	"errors"
	"math/big"
)

// ErrUntraced says that a cap is involved, but its cost cannot be followed:
// past a condition, or where the number of capped rolls is itself hard to follow.
var ErrUntraced = errors.New("the cost of the explosion cap cannot be traced")

// A capping follows capped explosions through whatever is done with them.
type capping struct {
	cuts     func(*work) *Roll // 0 exactly when no chain is cut, else above it
	uncapped func(*work) *Roll
	uncut    func(*work) *Roll // the roll given that no chain is cut, if that can be
}

var untraced = &capping{}

func (c *capping) traced() bool { return c != nil && c != untraced }

func (r *Roll) withCap(c *capping) *Roll {
	if r.cap == c {
		return r
	}
	capped := *r
	capped.cap = c
	return &capped
}

// Capped reports whether an explosion with a cap went into r.
func (r *Roll) Capped() bool { return r.cap != nil }

// Interrupted returns the chance that a cap cuts any chain short, kept or not.
func (r *Roll) Interrupted(ctx context.Context) (Number, error) {
	return calculate(ctx, func(w *work) Number { return w.chance(cutter(r)(w), AtLeast(1)) })
}

// Uncapped returns what r would be without its caps. It is [ErrEndless] if
// only a cap ends some chain.
func (r *Roll) Uncapped(ctx context.Context) (*Roll, error) { return calculate(ctx, uncapper(r)) }

// cutter, uncapper and uncutter hold on to no more of r than they need.
func cutter(r *Roll) func(*work) *Roll {
	return following(r.cap, Const(0), func(c *capping) func(*work) *Roll { return c.cuts })
}

func uncapper(r *Roll) func(*work) *Roll {
	return following(r.cap, r, func(c *capping) func(*work) *Roll { return c.uncapped })
}

func uncutter(r *Roll) func(*work) *Roll {
	return following(r.cap, r, func(c *capping) func(*work) *Roll { return c.uncut })
}

func following(c *capping, ifNone *Roll, pick func(*capping) func(*work) *Roll) func(*work) *Roll {
	switch c {
	case nil:
		return func(*work) *Roll { return ifNone }
	case untraced:
		return failUntraced
	}
	return pick(c)
}

func failUntraced(*work) *Roll {
	fail(ErrUntraced)
	return nil
}

func (w *work) anyCut(a, b *Roll) *Roll { return w.clamp(w.add(a, b), noFloor, 1) }

// cutsInTurn is anyCut where the second depends on the first, and is worked out
// on the condition that the first cuts nothing.
func (w *work) cutsInTurn(first *Roll, second func() *Roll) *Roll {
	if first.lo > 0 {
		return first
	} else if first.shape == loose {
		fail(ErrUntraced) // the condition may be impossible
	}
	return w.anyCut(first, second())
}

// ifUncut is the chance that no chain of r is cut, and r given that; nil if one always is.
func (w *work) ifUncut(r *Roll) (*big.Rat, *Roll) {
	p, exact := w.chance(cutter(r)(w), AtMost(0)).Exact()
	if !exact {
		fail(ErrUntraced)
	}
	if p.Sign() == 0 {
		return p, nil
	}
	return p, uncutter(r)(w)
}

// survivors rolls r and then what next gives, on a condition that holds with the chance
// beside it. Where that chance is 0, the roll may be nil.
func (w *work) survivors(r *Roll, next func(x int64) (*big.Rat, *Roll)) *Roll {
	if r.shape != finite {
		fail(ErrUntraced)
	}
	var chances []*big.Rat
	var rolls []*Roll
	for i, x := range r.table.outcomes {
		if p, roll := next(x); p.Sign() != 0 {
			w.spend(costOfAdding(p))
			chances, rolls = append(chances, times(p, r.table.chance(&r.table.weights[i]))), append(rolls, roll)
		}
	}
	return w.mix(w.weightsOf(chances...), rolls)
}

func unaryOp(ctx context.Context, r *Roll, op func(*work, *Roll) *Roll) (*Roll, error) {
	return binaryOp(ctx, r, Const(0), func(w *work, r, _ *Roll) *Roll { return op(w, r) })
}

// binaryOp applies op to independent rolls.
func binaryOp(ctx context.Context, a, b *Roll, op func(w *work, a, b *Roll) *Roll) (*Roll, error) {
	return calculate(ctx, func(w *work) *Roll {
		result := op(w, a, b)
		if a.cap == nil && b.cap == nil {
			return result
		}
		follow := func(part func(*Roll) func(*work) *Roll, op func(w *work, a, b *Roll) *Roll) func(*work) *Roll {
			a, b := part(a), part(b)
			return lazily(func(w *work) *Roll { return op(w, a(w), b(w)).withCap(nil) })
		}
		return result.withCap(&capping{follow(cutter, (*work).anyCut), follow(uncapper, op), follow(uncutter, op)})
	})
}

func (w *work) tracedThen(r *Roll, next func(*work, int64) *Roll) *Roll {
	capped := false
	if r.table == nil {
		// The rest is put off, so one outcome speaks for all.
		capped = next(w, w.near(r, 1).lo()).cap != nil
	}
	result := w.branch(r, unknownGrowth, func(w *work, x int64) *Roll {
		follows := next(w, x)
		if r.table != nil && follows.cap != nil {
			capped = true
		}
		return follows
	})
	if r.cap == nil && !capped {
		return result
	}
	follow := func(w *work, first *Roll, part func(*Roll) func(*work) *Roll) *Roll {
		return w.branch(first, unknownGrowth, func(w *work, x int64) *Roll { return part(next(w, x))(w) }).withCap(nil)
	}
	c := &capping{
		cuts:     cutter(r),
		uncapped: lazily(func(w *work) *Roll { return follow(w, uncapper(r)(w), uncapper) }),
		uncut:    lazily(func(w *work) *Roll { return follow(w, uncutter(r)(w), uncutter) }),
	}
	if capped {
		c.cuts = lazily(func(w *work) *Roll {
			return w.cutsInTurn(cutter(r)(w), func() *Roll { return follow(w, uncutter(r)(w), cutter) })
		})
		c.uncut = lazily(func(w *work) *Roll {
			return w.survivors(uncutter(r)(w), func(x int64) (*big.Rat, *Roll) { return w.ifUncut(next(w, x)) })
		})
	}
	return result.withCap(c)
}

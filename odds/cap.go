package odds

import (
	"context"
	"errors"
	"slices"
)

// ErrUntraced says that a cap is involved, but its cost cannot be followed:
// past a condition, or where one capped roll decides how another is rolled.
var ErrUntraced = errors.New("the cost of the explosion cap cannot be traced")

// A capping follows capped explosions through whatever is done with them.
type capping struct {
	cuts     func(*work) *Roll // 0 exactly when no chain is cut, else above it
	uncapped func(*work) *Roll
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

// cutter and uncapper hold on to no more of r than they need.
func cutter(r *Roll) func(*work) *Roll {
	switch r.cap {
	case nil:
		return func(*work) *Roll { return Const(0) }
	case untraced:
		return failUntraced
	}
	return r.cap.cuts
}

func uncapper(r *Roll) func(*work) *Roll {
	switch r.cap {
	case nil:
		return func(*work) *Roll { return r }
	case untraced:
		return failUntraced
	}
	return r.cap.uncapped
}

func failUntraced(*work) *Roll {
	fail(ErrUntraced)
	return nil
}

func (w *work) anyCut(a, b *Roll) *Roll { return w.clamp(w.add(a, b), noFloor, 1) }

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
		cutsA, cutsB, freeA, freeB := cutter(a), cutter(b), uncapper(a), uncapper(b)
		return result.withCap(&capping{
			lazily(func(w *work) *Roll { return w.anyCut(cutsA(w), cutsB(w)) }),
			lazily(func(w *work) *Roll { return op(w, freeA(w), freeB(w)).withCap(nil) }),
		})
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
	c := &capping{cutter(r), lazily(func(w *work) *Roll {
		return w.branch(uncapper(r)(w), unknownGrowth, func(w *work, x int64) *Roll { return uncapper(next(w, x))(w) }).withCap(nil)
	})}
	switch {
	case capped && r.cap != nil:
		c.cuts = failUntraced
	case capped:
		c.cuts = lazily(func(w *work) *Roll {
			return w.branch(r, unknownGrowth, func(w *work, x int64) *Roll { return cutter(next(w, x))(w) })
		})
	}
	return result.withCap(c)
}

// isCap reports whether s is an explosion whose cap has a cost to trace.
func isCap(s step) bool {
	e, ok := s.(Explosion)
	return ok && e.Capped && e.Budget == 0
}

// caps counts the places where a cap enters p, other than in its parts.
func (p Pool) caps() int {
	n := 0
	for _, r := range []*Roll{p.count, p.die} {
		if r != nil && r.cap != nil {
			n++
		}
	}
	for _, s := range p.steps {
		if isCap(s) {
			n++
		}
		if die := freshDie(s); die != nil && die.cap != nil {
			n += 2 // how often it is rolled depends on its own faces
		}
	}
	return n
}

func (p Pool) capped() bool { return p.caps() > 0 || slices.ContainsFunc(p.parts, Pool.capped) }

func (w *work) poolCuts(p Pool) *Roll {
	switch caps := p.caps(); {
	case caps == 0:
		cuts := Const(0)
		for _, part := range p.parts {
			cuts = w.anyCut(cuts, w.poolCuts(part))
		}
		return cuts
	case caps > 1 || slices.ContainsFunc(p.parts, Pool.capped):
		return failUntraced(w)
	case p.die != nil && p.count.cap != nil:
		return cutter(p.count)(w)
	case p.die != nil && p.die.cap != nil:
		return w.repeat(p.count, cutter(p.die)(w))
	}
	at := slices.IndexFunc(p.steps, isCap)
	e := p.steps[at].(Explosion)
	p.steps = p.steps[:at]
	return w.total(p, summing.after(e.On, func(w *work, die *Roll) *Roll { return w.cutShort(die, e) }))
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

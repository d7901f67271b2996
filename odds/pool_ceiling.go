package odds

// The total of a pool of rising dice, where the dice must be looked at.
//
// Beyond some edge no step tells values apart, except by their order. So pulling
// the dice down to a ceiling past that edge makes them finite, and changes nothing
// but the worth of those that reach it. If all such values score alike, the total
// is already right. If they score themselves, each step that the ceiling rises adds
// at least 1 to any total that is still wrong, so a high enough ceiling puts all
// those past the horizon. Falling dice are the same upside down.

import "errors"

// tailsAfter says which way a step can make a finite die unlimited.
func (w *work) tailsAfter(st step) shape {
	if e, ok := st.(Explosion); ok && !e.Separate {
		return w.exploded(e.Die, e, summing).shape
	} else if die := freshDie(st); die != nil {
		return die.shape
	}
	return finite
}

// tails says which way the dice of p are unlimited, and widens s to the values that
// its steps mind. It is loose if a step could tell the far values apart.
func (w *work) tails(p Pool, s *scoring) (tails shape) {
	if p.die != nil {
		tails = p.die.shape
	}
	for _, part := range p.parts {
		tails |= w.tails(part, s)
	}
	for _, st := range p.steps {
		if e, ok := st.(Explosion); ok && !e.Separate {
			extra := w.discounted(e.Die, e)
			if tails == rising && e.On.Has(noCeiling) && extra.lo < 0 || tails == falling && e.On.Has(noFloor) && extra.hi > 0 {
				return loose
			}
		}
		tails |= w.tailsAfter(st)
		switch _, isCut := st.(cut); {
		case inOrder(st):
			if tails != finite {
				return loose
			}
		case !isCut:
			*s = s.before(st)
		}
	}
	return tails
}

// pulledIn clamps the dice of p wherever they become unlimited.
func (w *work) pulledIn(p Pool, to limits) Pool {
	if p.die != nil && p.die.shape != finite {
		p.die = w.clamp(p.die, to.lo, to.hi)
	}
	p.parts = each(p.parts, func(part Pool) Pool { return w.pulledIn(part, to) })
	var steps []step
	for _, st := range p.steps {
		if steps = append(steps, st); w.tailsAfter(st) != finite {
			steps = append(steps, to)
		}
	}
	p.steps = steps
	return p
}

func (w *work) totalUnderCeilings(p Pool, s scoring) *Roll {
	minded := s
	tails := w.tails(p, &minded)
	if tails == finite || tails == loose {
		fail(ErrUnproven)
	}
	sign, edge := int64(1), sumOf(max(minded.hi, 0), 1)
	upright, ceiling := func(_ *work, r *Roll) *Roll { return r }, func(x int64) limits { return limits{noFloor, x} }
	if tails == falling {
		sign, edge = -1, sumOf(max(boundNeg(minded.lo), 0), 1)
		upright, ceiling = (*work).neg, func(x int64) limits { return limits{-x, noCeiling} }
	}
	least := upright(w, w.exactTotal(w.pulledIn(p, ceiling(edge)).then(ceiling(edge)), s))
	if !s.plain() { // a count
		return upright(w, least)
	}
	if least.shape&falling != 0 {
		fail(ErrUnproven)
	}
	build := func(w *work, q request) *table {
		far := ceiling(sumOf(edge, sumOf(differenceOf(q.horizon, least.lo), 1)))
		r, err := catch(func() *Roll { return w.exactTotal(w.pulledIn(p, far), s) })
		if errors.Is(err, ErrUnproven) || must(r, err).shape == loose {
			failHands() // it could be done under a lower ceiling
		}
		return w.at(upright(w, r), q.horizon)
	}
	r := w.extent(p, s)
	hi := max(boundProduct(sign, r.lo), boundProduct(sign, r.hi))
	if hi != noCeiling {
		return upright(w, finiteRoll(build(w, request{horizon: hi})))
	}
	return upright(w, unlimited(Roll{shape: rising, lo: least.lo, hi: hi, size: r.size, unresolved: &unresolved{build: build}}))
}

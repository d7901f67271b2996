package odds

// What is known of a pool whose total has only bounds, and the finite pool that stands in for it.

import (
	"errors"
	"math"
)

// boundedTotal resolves p to some bits, with finite dice standing in for the unlimited ones.
func (w *work) boundedTotal(p Pool, s scoring) *Roll {
	r := w.extent(p, s)
	r.shape, r.unresolved = loose, &unresolved{build: func(w *work, q request) *table {
		q = q.finer(2)
		total := func(capping bool) *Roll {
			standIn, _ := w.standIn(p, q, capping)
			return w.exactTotal(standIn, s)
		}
		r, err := catch(func() *Roll { return total(false) })
		if errors.Is(err, ErrUnproven) {
			r, err = total(true), nil
		}
		return w.near(must(r, err), q.bits)
	}}
	return unlimited(r)
}

// extent is the range and size of p's sum or count.
func (w *work) extent(p Pool, s scoring) Roll {
	dice, values := w.sizeOf(p)
	kept, worth := rangeOf(p)
	score := s.of(w, &Roll{shape: loose, lo: worth.lo, hi: worth.hi}) // a count asks it only for its range
	lo, hi := productRange(&Roll{lo: kept.lo, hi: kept.hi}, score)
	return Roll{lo: lo, hi: hi, size: dice + values}
}

// rangeOf bounds the number of dice that p keeps, and the value of each.
func rangeOf(p Pool) (kept, worth span) {
	widen := func(lo, hi int64) { worth = span{min(worth.lo, lo), max(worth.hi, hi)} }
	if p.die != nil {
		kept, worth = span{p.count.lo, p.count.hi}, span{p.die.lo, p.die.hi}
	}
	for i, part := range p.parts {
		n, each := rangeOf(part)
		if i == 0 {
			worth = each
		}
		kept = span{boundSum(kept.lo, n.lo), boundSum(kept.hi, n.hi)}
		widen(each.lo, each.hi)
	}
	for _, s := range p.steps {
		switch s := s.(type) {
		case cut:
			if n := int64(s.n); s.drop {
				kept = span{max(kept.lo-n, 0), max(boundSum(kept.hi, -n), 0)}
			} else if kept = (span{min(kept.lo, n), min(kept.hi, n)}); s.ranks != nil {
				kept.lo = 0
			}
		case discard:
			kept.lo = 0
		case limits:
			worth = span{min(max(worth.lo, s.lo), s.hi), min(max(worth.hi, s.lo), s.hi)}
		case Explosion:
			least := s.Die.lo
			if s.Penetrate {
				least = boundSum(least, -1)
			}
			if s.Separate {
				kept.hi = noCeiling
				widen(least, s.Die.hi)
			} else {
				widen(boundSum(boundProduct(min(least, 0), noCeiling), worth.lo), boundSum(boundProduct(max(s.Die.hi, 0), noCeiling), worth.hi))
			}
		default:
			widen(freshDie(s).lo, freshDie(s).hi)
		}
	}
	return kept, worth
}

// sizeOf bounds the number of dice in p, and the sum of their distances from 0.
func (w *work) sizeOf(p Pool) (dice, values float64) {
	if p.die != nil {
		dice, values = p.count.size, p.count.size*p.die.size
	}
	for _, part := range p.parts {
		d, v := w.sizeOf(part)
		dice, values = dice+d, values+v
	}
	for _, s := range p.steps {
		fresh := freshDie(s)
		if fresh != nil && fresh.shape != finite {
			return dice, math.Inf(1)
		}
		switch s := s.(type) {
		case limits:
			values += dice * reach(max(s.lo, 0), min(s.hi, 0))
		case Explosion:
			q, _, _ := w.split(fresh, s.On)
			extras := 1 + chainLength(q)
			if s.Capped || s.Budget > 0 {
				extras = min(extras, float64(max(s.Cap, s.Budget)))
			}
			dice, values = dice*(1+extras), values+dice*extras*(fresh.size+1)
		case Reroll, unique:
			values += dice * fresh.size
		}
	}
	return dice, values
}

// standIn returns a pool of finite dice that meets the request, and the most
// dice it has. Capping its explosions too is a last resort, being slow.
func (w *work) standIn(p Pool, q request, capping bool) (_ Pool, dice float64) {
	q = q.finer(float64(2 + len(p.parts) + len(p.steps)))
	if p.die != nil {
		p.count = finiteRoll(w.near(p.count, q.bits))
		dice = float64(p.count.hi)
		p.die = finiteRoll(w.near(p.die, q.finer(dice).bits))
	}
	p.parts = each(p.parts, func(part Pool) Pool {
		part, most := w.standIn(part, q, capping)
		dice += most
		return part
	})
	p.steps = each(p.steps, func(s step) step {
		e, ok := s.(Explosion)
		if !ok || !capping {
			return s
		}
		if again, _, _ := w.split(e.Die, e.On); !e.Capped && e.Budget == 0 && !certain(again) {
			perRoll := log2(again.Denom()) - log2(again.Num())
			e.Capped, e.Cap = true, int(min(q.finer(dice).bits/perRoll, math.MaxInt32))+1
		}
		dice *= float64(1 + max(e.Cap, e.Budget))
		return e
	})
	return p, dice
}

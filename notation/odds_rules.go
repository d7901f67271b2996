package notation

import (
	"math"

	"github.com/pipsdice/pips/odds"
)

func (c *calculator) die(at node, faces *faceSet) *odds.Roll {
	if faces.listed != nil {
		return odds.DieOf(faces.listed[0], faces.listed[1:]...)
	}
	return c.do(at, func() (*odds.Roll, error) { return odds.Die(c.ctx, faces.size) })
}

// finish runs the modifiers, then sums or counts.
func (c *calculator) finish(at node, r *rules, p odds.Pool, faces *faceSet) *odds.Roll {
	p = c.withSteps(at, p, r.steps, faces)
	return c.do(at, func() (*odds.Roll, error) {
		if r.success == nil {
			return p.Sum(c.ctx)
		}
		success, failure := r.success.set(faces), odds.Set{}
		if r.failure != nil {
			failure = r.failure.set(faces)
		}
		if r.failureWins {
			success = success.And(failure.Not())
		}
		return p.Count(c.ctx, success, failure)
	})
}

func (c *calculator) withSteps(at node, p odds.Pool, steps []step, faces *faceSet) odds.Pool {
	for _, s := range steps {
		var on odds.Set
		for _, t := range s.on {
			on = on.Or(t.set(faces))
		}
		n, budget := int(min(s.n, math.MaxInt)), int(min(s.budget, math.MaxInt))
		switch s.action {
		case keepHighest:
			p = p.KeepHighest(n)
		case keepLowest:
			p = p.KeepLowest(n)
		case dropHighest:
			p = p.DropHighest(n)
		case dropLowest:
			p = p.DropLowest(n)
		case raise:
			p = p.Clamp(s.n, math.MaxInt64)
		case lower:
			p = p.Clamp(math.MinInt64, s.n)
		case keepMatching:
			p = p.Discard(on.Not())
		case dropMatching:
			p = p.Discard(on)
		case unique:
			p = p.Unique(s.once)
		case reroll:
			rule := odds.Reroll{On: on, Budget: budget}
			if s.once {
				rule.Times = 1
			}
			p = p.Reroll(rule)
		default:
			rule := odds.Explosion{
				On: on, Capped: s.capped, Cap: n, Budget: budget,
				Penetrate: s.action == penetrate || s.action == penetrateApart, Separate: s.action == explode || s.action == penetrateApart,
			}
			if s.redraws != nil {
				rule.Die = c.finish(at, &rules{steps: s.redraws}, odds.PoolOf(odds.Const(1), c.die(at, faces)), faces)
			}
			p = p.Explode(rule)
		}
	}
	return p
}

// set is the values that pass t.
func (t test) set(faces *faceSet) odds.Set {
	switch t.relation {
	case highestFace:
		return odds.Only(faces.highest)
	case lowestFace:
		return odds.Only(faces.lowest)
	case equal:
		return odds.Only(t.n)
	case unequal:
		return odds.Only(t.n).Not()
	case below:
		return odds.AtLeast(t.n).Not()
	case atMost:
		return odds.AtMost(t.n)
	case above:
		return odds.AtMost(t.n).Not()
	}
	return odds.AtLeast(t.n)
}

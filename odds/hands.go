package odds

// The hands that a pool can hold after some steps.
//
// A hand is groups of like, independent dice that have not been looked at. A
// reroll or clamp only changes a group's die. An explosion into separate dice
// leaves each chain's stopping die and an open group: a geometric number of
// dice that show an exploding face. Only a step that compares dice with each
// other, and is not the last, has to go through their faces (walk.go).

import (
	"math/big"
	"slices"
)

// A group is n like dice, or as many as open rolls.
type group struct {
	n    int
	open *Roll
	die  *Roll
	deck bool
}

func (g group) count() *Roll {
	if g.open != nil {
		return g.open
	}
	return Const(int64(g.n))
}

type hand []group

func (h hand) size() (n int) {
	for _, g := range h {
		n += g.n
	}
	return n
}

// A draw is a hand and its chance.
type draw struct {
	p      *big.Rat
	hand   hand
	budget int // left of a step's, while that step is under way
}

func (d draw) chance() *big.Rat { return d.p }

// counted is a hand for each outcome of a finite count.
func (d *dealer) counted(count *Roll, with func(n int) hand) []draw {
	t := count.table
	if t.rows() > maxHands || t.hi() > maxOutcomes {
		failSize("the pool would pass the limit of 100,000 different hands or 5,000,000 dice")
	}
	draws := make([]draw, len(t.outcomes))
	for i, n := range t.outcomes {
		d.spend(500 + 100*t.words())
		draws[i] = draw{p: t.chance(&t.weights[i]), hand: with(int(n))}
	}
	return draws
}

func (d *dealer) groupOf(count, die *Roll, deck bool) []draw {
	if count.shape != finite {
		return only(group{open: count, die: die})
	}
	return d.counted(count, func(n int) hand { return hand{{n: n, die: die, deck: deck}} })
}

// hands deals p, which the later steps will follow before the last keeps.
func (d *dealer) hands(p Pool, later []step) []draw {
	steps := slices.Concat(p.steps, later)
	if len(p.steps) == 1 && len(later) == 0 && p.isDeck() {
		return d.groupOf(p.count, p.die, true)
	}
	draws := only()
	for _, part := range p.parts {
		dealt := d.hands(part, steps)
		d.ordered = slices.ContainsFunc(steps, inOrder)
		draws = d.beside(draws, dealt)
	}
	if p.die != nil {
		draws = d.groupOf(p.count, p.die, p.deck && len(steps) == 0)
		if d.ordered = slices.ContainsFunc(steps, inOrder); p.deck && len(steps) > 0 {
			draws = d.dealt(draws, p.die.table)
		}
	}
	for i, s := range p.steps {
		d.ordered = slices.ContainsFunc(steps[i+1:], inOrder)
		draws = d.apply(draws, s)
	}
	return draws
}

// isDeck reports whether p's first step makes its dice a deal of their faces.
func (p Pool) isDeck() bool {
	u, ok := p.steps[0].(unique)
	if !ok || u.once || p.deck || p.die == nil || p.die.shape|p.count.shape != finite {
		return false
	}
	faces := int64(len(p.die.table.outcomes))
	return p.count.hi <= faces && p.die.table.total.Cmp(big.NewInt(faces)) == 0
}

func (d *dealer) apply(draws []draw, s step) []draw {
	switch s := s.(type) {
	case cut:
		if depth, highest, bounded := depthOf([]cut{s}); bounded && !d.ordered {
			draws = d.closed(draws, depth, highest)
		}
		return d.ranked(draws, s)
	case unique:
		return d.different(draws, s)
	case Reroll:
		if s.Budget > 0 {
			return d.rerolledInTurn(draws, s)
		}
	case discard:
		if d.ordered {
			return d.discardedInTurn(draws, s)
		}
		return d.regroup(draws, func(g group) []draw {
			p, _, kept := d.split(g.die, s.on)
			if kept == nil {
				return only()
			}
			return d.groupOf(d.repeat(g.count(), d.coin(complement(p))), kept, false)
		})
	case uncut:
		return d.explodedInTurn(draws, s.Explosion, true)
	case Explosion:
		if s.Separate && (s.Capped || s.Budget > 0) {
			return d.explodedInTurn(draws, s, false)
		} else if s.Separate {
			return d.regroup(draws, func(g group) []draw { return d.opened(g, s) })
		}
	}
	change := summing.before(s)
	changed := map[*Roll]*Roll{}
	return d.regroup(draws, func(g group) []draw {
		if changed[g.die] == nil {
			changed[g.die] = change.of(d.work, g.die)
		}
		g.die = changed[g.die]
		return only(g)
	})
}

// opened explodes a group without a cap.
func (d *dealer) opened(g group, e Explosion) []draw {
	p, hit, miss := d.split(g.die, e.On)
	if hit == nil || g.count().hi == 0 {
		return only(g)
	}
	if g.open != nil || d.ordered {
		fail(ErrUnproven)
	}
	q, again, stop := d.split(e.Die, e.On)
	length := d.chain(Const(0), Const(1), q)
	again, stop = d.discounted(again, e), d.discounted(stop, e)
	chains := func(n int) hand {
		if n == 0 || again == nil {
			return hand{{n: n, die: stop}}
		}
		return hand{{n: n, die: stop}, {open: d.repeat(Const(int64(n)), length), die: again}}
	}
	if g.die.same(e.Die) && !e.Penetrate {
		return only(chains(g.n)...)
	}
	return d.counted(d.repeat(g.count(), d.coin(p)), func(n int) hand {
		if n == g.n {
			return append(chains(n), group{n: n, die: hit})
		}
		return append(chains(n), group{n: n, die: hit}, group{n: g.n - n, die: miss})
	})
}

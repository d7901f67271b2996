package odds

// The hands that a pool can hold after some steps.
//
// A hand is groups of like, independent dice that have not been looked at. A
// reroll or clamp only changes a group's die. An explosion into separate dice
// leaves each chain's stopping die and an open group: a geometric number of
// dice that show an exploding face. Only a step that compares dice with each
// other, and is not the last, has to go through their faces (walk.go).

import (
	"cmp"
	"encoding/binary"
	"math/big"
	"slices"
)

const maxHands = 100_000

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

// A dealer gives like dice one name, so that equal hands merge.
type dealer struct {
	*work
	names   map[*Roll]int
	dice    []*Roll // by name
	faces   map[int64]*Roll
	ordered bool // a later step minds the order of the dice
}

func (w *work) newDealer() *dealer {
	return &dealer{work: w, names: map[*Roll]int{}, faces: map[int64]*Roll{}}
}

func (d *dealer) face(x int64) *Roll {
	if d.faces[x] == nil {
		d.faces[x] = Const(x)
	}
	return d.faces[x]
}

func (d *dealer) name(die *Roll) int {
	name, known := d.names[die]
	if !known {
		d.spend(10 * float64(len(d.dice)))
		if name = slices.IndexFunc(d.dice, die.same); name < 0 {
			name, d.dice = len(d.dice), append(d.dice, die)
		}
		d.names[die] = name
	}
	return name
}

// A pile is a mixture of hands under construction.
type pile struct {
	*dealer
	draws []draw
	index map[string]int
}

func (d *dealer) newPile() *pile { return &pile{dealer: d, index: map[string]int{}} }

func (p *pile) put(next draw) {
	if next.p.Sign() == 0 {
		return
	}
	words := float64(len(next.p.Denom().Bits()))
	p.spend(1500 + 100*float64(len(next.hand)) + 300*words + 10*words*words)
	groups := slices.DeleteFunc(slices.Clone(next.hand), func(g group) bool { return g.n == 0 && g.open == nil })
	if !p.ordered {
		slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(p.name(a.die), p.name(b.die)) })
	}
	next.hand = groups[:0]
	for _, g := range groups {
		last := len(next.hand) - 1
		if last >= 0 && next.hand[last].joins(g) && p.name(next.hand[last].die) == p.name(g.die) {
			next.hand[last].n += g.n
		} else {
			next.hand = append(next.hand, g)
		}
	}
	key := binary.AppendUvarint(nil, uint64(next.budget))
	for _, g := range next.hand {
		kind := 0
		if g.deck {
			kind = 1
		} else if g.open != nil {
			kind = 2 + p.name(g.open)
		}
		for _, x := range []int{g.n, kind, p.name(g.die)} {
			key = binary.AppendUvarint(key, uint64(x))
		}
	}
	if i, ok := p.index[string(key)]; ok {
		p.draws[i].p = plus(p.draws[i].p, next.p)
		return
	}
	if len(p.draws) == maxHands {
		failSize("these modifiers together would pass the limit of 100,000 different hands")
	}
	p.hold(float64(len(p.draws)) * (300 + 50*float64(len(next.hand)) + 16*words))
	p.index[string(key)], p.draws = len(p.draws), append(p.draws, next)
}

func (g group) joins(other group) bool {
	return g.open == nil && other.open == nil && !g.deck && !other.deck
}

// beside deals one of a, then one of b.
func (d *dealer) beside(a, b []draw) []draw {
	if len(a) == 1 && len(b) == 1 {
		return []draw{{p: times(a[0].p, b[0].p), hand: slices.Concat(a[0].hand, b[0].hand)}}
	}
	d.expect(2000 * float64(len(a)) * float64(len(b)))
	both := d.newPile()
	for _, x := range a {
		for _, y := range b {
			both.put(draw{p: times(x.p, y.p), hand: slices.Concat(x.hand, y.hand)})
		}
	}
	return both.draws
}

func only(groups ...group) []draw { return []draw{{p: unity(), hand: groups}} }

// regroup swaps each group for a mixture of its own.
func (d *dealer) regroup(draws []draw, swap func(group) []draw) []draw {
	swapped, all := map[group][]draw{}, d.newPile()
	for _, from := range draws {
		to := []draw{{p: from.p}}
		for _, g := range from.hand {
			if swapped[g] == nil {
				swapped[g] = swap(g)
			}
			to = d.beside(to, swapped[g])
		}
		if len(draws) == 1 {
			return to
		}
		for _, next := range to {
			all.put(next)
		}
	}
	return all.draws
}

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
	case Explosion:
		if s.Separate && (s.Capped || s.Budget > 0) {
			return d.explodedInTurn(draws, s)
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

package odds

import (
	"cmp"
	"math/big"
	"slices"
)

const maxHands = 100_000

func failHands() {
	failSize("these modifiers together would pass the limit of 100,000 different hands")
}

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
	p.spend(500 + costOfAdding(next.p) + 100*float64(len(next.hand)))
	var key []byte
	next.hand, key = p.tidied(next.hand, keyOf(nil, []int{next.budget}))
	if i, ok := p.index[string(key)]; ok {
		p.draws[i].p = plus(p.draws[i].p, next.p)
		return
	}
	if len(p.draws) == maxHands {
		failHands()
	}
	p.hold(float64(len(p.draws)) * (300 + 50*float64(len(next.hand)) + 16*float64(len(next.p.Denom().Bits()))))
	p.index[string(key)], p.draws = len(p.draws), append(p.draws, next)
}

func costOfAdding(p *big.Rat) float64 {
	words := float64(len(p.Denom().Bits()))
	return 1000 + 300*words + 10*words*words
}

// tidied joins like groups, and adds to the key what tells the hand from others.
func (d *dealer) tidied(h hand, key []byte) (hand, []byte) {
	groups := slices.DeleteFunc(slices.Clone(h), func(g group) bool { return g.n == 0 && g.open == nil })
	if !d.ordered {
		slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(d.name(a.die), d.name(b.die)) })
	}
	h = groups[:0]
	for _, g := range groups {
		if last := len(h) - 1; last >= 0 && h[last].joins(g) && d.name(h[last].die) == d.name(g.die) {
			h[last].n += g.n
		} else {
			h = append(h, g)
		}
	}
	for _, g := range h {
		kind := 0
		if g.deck {
			kind = 1
		} else if g.open != nil {
			kind = 2 + d.name(g.open)
		}
		key = keyOf(key, []int{g.n, kind, d.name(g.die)})
	}
	return h, key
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

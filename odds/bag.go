package odds

// Unlimited collections of dice whose numbers depend on each other.
//
// A hand's groups are independent, which fails once an unlimited number of dice
// each explode. A bag has no such need. It is built as a regular expression is:
// from single dice, by "both", "one of" and "again with chance q". Swapping each
// die for a bag gives a bag, and so does taking some dice out (bag_sift.go).
// Read with sum, mixture and chain, the same expression is the bag's total.

import (
	"math/big"
	"slices"
)

// A bag is nil for no dice, a *Roll for one, or a *pair, *copies, *choice or *streak.
type bag any

type pair struct{ a, b bag }

type copies struct {
	count *Roll // finite
	of    bag
}

type choice struct{ options []option }

type option struct {
	p   *big.Rat
	bag bag
}

// A streak is stop, and one more of again for as long as a coin of chance q says so.
type streak struct {
	stop, again bag
	q           *big.Rat
}

// A packer makes like bags only once, so that what is learnt of them is shared.
type packer struct {
	*dealer
	pairs  map[pair]*pair
	copied map[copies]*copies
	effort int  // 10 for each bag made, and 1 for each chance worked out
	quick  bool // it gives up on counts that need a ladder (bag_count.go)
}

func (w *work) newPacker() *packer {
	return &packer{dealer: w.newDealer(), pairs: map[pair]*pair{}, copied: map[copies]*copies{}}
}

// note accounts for one more bag.
func (k *packer) note() { k.strain(10, 1000) }

// reckon accounts for working out p.
func (k *packer) reckon(p *big.Rat) { k.strain(1, 1000+costOfAdding(p)) }

func (k *packer) strain(effort int, ns float64) {
	if k.effort += effort; k.effort > 10*maxHands {
		failHands()
	}
	k.spend(ns)
}

func (k *packer) single(die *Roll) bag {
	name := k.name(die)
	return k.dice[name]
}

// asCopies is x as a sure number of like bags.
func asCopies(x bag) (n int64, of bag) {
	if c, ok := x.(*copies); ok && c.count.sure() {
		return c.count.lo, c.of
	}
	return 1, x
}

func (k *packer) both(a, b bag) bag {
	m, x := asCopies(a)
	switch n, y := asCopies(b); {
	case a == nil:
		return b
	case b == nil:
		return a
	case x == y:
		return k.several(sumOf(m, n), x)
	}
	return shared(k, k.pairs, pair{a, b})
}

func shared[T comparable](k *packer, known map[T]*T, x T) *T {
	if known[x] == nil {
		k.note()
		known[x] = &x
	}
	return known[x]
}

func (k *packer) several(n int64, of bag) bag {
	switch {
	case n == 0 || of == nil:
		return nil
	case n == 1:
		return of
	}
	m, of := asCopies(of)
	return shared(k, k.copied, copies{k.face(productOf(m, n)), of})
}

// oneOf takes chances that need only be in proportion.
func (k *packer) oneOf(options []option) bag {
	var merged []option
	total, index := new(big.Rat), map[bag]int{}
	for _, o := range options {
		total = plus(total, o.p)
		if i, ok := index[o.bag]; ok {
			merged[i].p = plus(merged[i].p, o.p)
		} else if o.p.Sign() != 0 {
			index[o.bag], merged = len(merged), append(merged, o)
		}
	}
	if len(merged) == 1 {
		return merged[0].bag
	}
	k.note()
	return &choice{each(merged, func(o option) option { return option{over(o.p, total), o.bag} })}
}

// byOutcome is the bag that follows a finite roll.
func (k *packer) byOutcome(r *Roll, next func(int64) bag) bag {
	options := make([]option, len(r.table.outcomes))
	for i, x := range r.table.outcomes {
		options[i] = option{new(big.Rat).SetInt(&r.table.weights[i]), next(x)}
	}
	return k.oneOf(options)
}

// byCount spells out a number of copies that is not sure.
func (k *packer) byCount(c *copies) bag {
	return k.byOutcome(c.count, func(n int64) bag { return k.several(n, c.of) })
}

func (k *packer) streak(stop, again bag, q *big.Rat) bag {
	if again == nil || q.Sign() == 0 {
		return stop
	}
	k.note()
	return &streak{stop, again, q}
}

func (k *packer) ofHand(h hand) (all bag) {
	for _, g := range h {
		if g.open != nil || g.n > 0 {
			all = k.both(all, k.asMany(g.count(), 0, k.single(g.die)))
		}
	}
	return all
}

func (k *packer) ofDraws(draws []draw) bag {
	return k.oneOf(each(draws, func(d draw) option { return option{d.p, k.ofHand(d.hand)} }))
}

// ofPool leaves to hands whatever minds the order of the dice.
func (k *packer) ofPool(p Pool) (x bag) {
	dealt := len(p.steps)
	for dealt > 0 && !inOrder(p.steps[dealt-1]) {
		dealt--
	}
	steps := p.steps[dealt:]
	switch p.steps = p.steps[:dealt]; {
	case dealt > 0 || p.deck:
		x = k.ofDraws(k.newDealer().hands(p, []step{cut{}})) // a step to come turns cards face up
	case p.die != nil:
		x = k.asMany(p.count, 0, k.single(p.die))
	default:
		for _, part := range p.parts {
			x = k.both(x, k.ofPool(part))
		}
	}
	for _, s := range steps {
		if c, ok := s.(cut); ok {
			x = k.cut(x, c)
		} else {
			x = k.swapped(x, func(die *Roll) bag { return k.ofDraws(k.apply(only(group{n: 1, die: die}), s)) })
		}
	}
	return x
}

// reading calls read once for each bag within x, which passes on to its parts through of.
func reading[T any](x bag, read func(x bag, of func(bag) T) T) T {
	known := map[bag]T{}
	var of func(bag) T
	of = func(x bag) T {
		result, ok := known[x]
		if !ok {
			result = read(x, of)
			known[x] = result
		}
		return result
	}
	return of(x)
}

func (k *packer) swapped(x bag, swap func(die *Roll) bag) bag {
	return reading(x, func(x bag, of func(bag) bag) bag {
		switch x := x.(type) {
		case *Roll:
			return swap(x)
		case *pair:
			return k.both(of(x.a), of(x.b))
		case *copies:
			return k.asMany(x.count, 0, of(x.of))
		case *choice:
			return k.oneOf(each(x.options, func(o option) option { return option{o.p, of(o.bag)} }))
		case *streak:
			return k.streak(of(x.stop), of(x.again), x.q)
		}
		return nil
	})
}

// facesIn lists the faces of x's dice, rising.
func facesIn(x bag) []int64 {
	var faces []int64
	reading(x, func(x bag, of func(bag) bag) bag {
		switch x := x.(type) {
		case *Roll:
			if x.table == nil {
				fail(ErrUnproven)
			}
			faces = append(faces, x.table.outcomes...)
		case *pair:
			each([]bag{x.a, x.b}, of)
		case *copies:
			of(x.of)
		case *choice:
			each(x.options, func(o option) bag { return of(o.bag) })
		case *streak:
			each([]bag{x.stop, x.again}, of)
		}
		return nil
	})
	slices.Sort(faces)
	return slices.Compact(faces)
}

// maxUnlimitedParts keeps a total to seconds, since each part is resolved later, in full.
const maxUnlimitedParts = 5000

func (w *work) totalOfBag(x bag, s scoring) *Roll {
	parts := 0
	return reading(x, func(x bag, of func(bag) *Roll) *Roll {
		total := Const(0)
		switch x := x.(type) {
		case *Roll:
			total = s.of(w, x)
		case *pair:
			total = w.add(of(x.a), of(x.b))
		case *copies:
			total = w.repeat(x.count, of(x.of))
		case *choice:
			total = w.mix(w.weightsOf(each(x.options, func(o option) *big.Rat { return o.p })...),
				each(x.options, func(o option) *Roll { return of(o.bag) }))
		case *streak:
			total = w.chain(of(x.stop), of(x.again), x.q)
		}
		if total.shape != finite {
			if parts++; parts > maxUnlimitedParts {
				failHands()
			}
		}
		return total
	})
}

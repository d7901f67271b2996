package odds

// An unlimited roll as a number of dice.
//
// Sums, mixtures and chains are already regular expressions, so each says how to
// fill a bag. A quotient or a maximum is not, but it can be read off ladders: a
// bag of tokens gives them up one at a time, and only finitely many bags can be
// left. Climbing the ladders together is a finite Markov chain that gains some
// dice on each move, and eliminating its states one by one makes that a bag again.
//
// Some rolls have no such form: among 1d4!*1d4! dice, the chance of no six is a
// Lambert series.

import (
	"maps"
	"math/big"
	"slices"
)

// A filling returns a bag of r − from copies of each, for a roll r that is at least from.
type filling func(k *packer, from int64, each bag) bag

func (k *packer) asMany(r *Roll, from int64, each bag) bag {
	switch {
	case each == nil:
		return nil
	case r.sure():
		return k.several(differenceOf(r.lo, from), each)
	case r.shape == finite:
		return shared(k, k.copied, copies{k.add(r, Const(productOf(from, -1))), each})
	case r.shape != rising || r.fill == nil:
		fail(ErrUnproven)
	}
	return r.fill(k, from, each)
}

// climbing fills a bag from the tokens by which a roll passes lo. Finding those is slow, so it is done once.
func climbing(lo int64, tokens func(*ladder) bag) filling {
	known := lazily(func(w *work) bag {
		return tokens(&ladder{w.newPacker(), map[bag][]rung{nil: {{option{p: unity()}, true}}}})
	})
	return func(k *packer, from int64, each bag) bag {
		if k.quick {
			fail(ErrUnproven)
		}
		return k.both(k.several(differenceOf(lo, from), each), k.swapped(known(k.work), func(*Roll) bag { return each }))
	}
}

const maxRungs = 2000

var token = Const(1)

// A ladder takes tokens from bags.
type ladder struct {
	*packer
	rungs map[bag][]rung
}

// A rung is a way for a bag to give up a token, and leave the rest; or to be empty.
type rung struct {
	option
	empty bool
}

func (l *ladder) next(x bag) (rungs []rung) {
	if known, ok := l.rungs[x]; ok {
		return known
	}
	if l.rungs[x] = nil; len(l.rungs) > maxRungs {
		failHands()
	}
	add := func(p *big.Rat, rest bag, empty bool) {
		l.reckon(p)
		if i := slices.IndexFunc(rungs, func(r rung) bool { return r.bag == rest && r.empty == empty }); i >= 0 {
			rungs[i].p = plus(rungs[i].p, p)
		} else {
			rungs = append(rungs, rung{option{p, rest}, empty})
		}
	}
	from := func(p *big.Rat, x bag) {
		for _, r := range l.next(x) {
			add(times(p, r.p), r.bag, r.empty)
		}
	}
	// before takes from a while b waits, and returns the chance that a is empty.
	before := func(p *big.Rat, a, b bag) *big.Rat {
		empty := new(big.Rat)
		for _, r := range l.next(a) {
			if r.empty {
				empty = times(p, r.p)
			} else {
				add(times(p, r.p), l.both(r.bag, b), false)
			}
		}
		return empty
	}
	inTurn := func(a, b bag) {
		if empty := before(unity(), a, b); empty.Sign() != 0 {
			from(empty, b)
		}
	}
	switch x := x.(type) {
	case *Roll:
		add(unity(), nil, false)
	case *pair:
		inTurn(x.a, x.b)
	case *copies:
		if x.count.sure() {
			inTurn(x.of, l.several(x.count.lo-1, x.of))
		} else {
			from(unity(), l.byCount(x))
		}
	case *choice:
		for _, o := range x.options {
			from(o.p, o.bag)
		}
	case *streak:
		idle := before(x.q, x.again, x)
		from(complement(x.q), x.stop)
		for i, r := range rungs {
			rungs[i].p = over(r.p, complement(idle))
		}
	}
	l.rungs[x] = rungs
	return rungs
}

// beyond is r − x tokens, given that r is at least x.
func (l *ladder) beyond(r *Roll, x int64) bag {
	left := l.asMany(r, r.lo, token)
	for range differenceOf(x, r.lo) {
		var options []option
		for _, next := range l.next(left) {
			if !next.empty {
				options = append(options, next.option)
			}
		}
		left = l.oneOf(options)
	}
	return left
}

// quotients is the number by which r / divisor passes that of r.lo.
func (l *ladder) quotients(r *Roll, divisor int64, mode Rounding) bag {
	type state struct {
		left bag
		x    int64 // the dividend so far; from 0 up, only its remainder matters
	}
	wrapped := func(x int64) int64 { return min(x, max(x, 0)%divisor) }
	return eliminated(l.packer, state{l.asMany(r, r.lo, token), wrapped(r.lo)}, func(s state, move func(*big.Rat, bag, *state)) {
		gain := l.several(mode.quotient(s.x+1, divisor)-mode.quotient(s.x, divisor), token)
		for _, next := range l.next(s.left) {
			if next.empty {
				move(next.p, nil, nil)
			} else {
				move(next.p, gain, &state{next.bag, wrapped(s.x + 1)})
			}
		}
	})
}

// ranksOver is how far in all the dice of these ranks pass the floor.
// With m dice at or above some number, the ranks below m gain one from it.
func (l *ladder) ranksOver(h hand, ranks []int, floor int64) bag {
	if h.size() > maxRungs {
		failHands()
	}
	names, bags, lists := map[bag]int{}, []bag{}, map[string][]int{}
	// with is the key of the dice still climbing, and one more.
	with := func(key string, x bag) string {
		if _, ok := names[x]; !ok {
			names[x], bags = len(bags), append(bags, x)
		}
		list := append(slices.Clone(lists[key]), names[x])
		slices.Sort(list)
		key = string(keyOf(nil, list))
		lists[key] = list
		return key
	}
	start := ""
	for _, g := range h {
		tokens := l.asMany(g.die, floor, token)
		for range g.n {
			start = with(start, tokens)
		}
	}
	return eliminated(l.packer, start, func(key string, move func(*big.Rat, bag, *string)) {
		climbed := map[string]*big.Rat{"": unity()}
		for _, name := range lists[key] {
			more := map[string]*big.Rat{}
			for _, sofar := range slices.Sorted(maps.Keys(climbed)) {
				for _, next := range l.next(bags[name]) {
					to, p := sofar, times(climbed[sofar], next.p)
					l.reckon(p)
					if !next.empty {
						to = with(sofar, next.bag)
					}
					if more[to] != nil {
						p = plus(p, more[to])
					}
					more[to] = p
				}
			}
			climbed = more
		}
		for _, to := range slices.Sorted(maps.Keys(climbed)) {
			if gain, _ := slices.BinarySearch(ranks, len(lists[to])); gain > 0 {
				move(climbed[to], l.several(int64(gain), token), &to)
			} else {
				move(climbed[to], nil, nil)
			}
		}
	})
}

// eliminated is all that a Markov chain gains from the start until it moves to nil.
func eliminated[S comparable](k *packer, start S, moves func(from S, move func(p *big.Rat, gain bag, to *S))) bag {
	const end = -1
	states, index := []S{start}, map[S]int{start: 0}
	var edges []map[int][]option
	for from := 0; from < len(states); from++ {
		if edges = append(edges, map[int][]option{}); from > maxRungs {
			failHands()
		}
		moves(states[from], func(p *big.Rat, gain bag, next *S) {
			to, known := end, true
			if next != nil {
				to, known = index[*next]
			}
			if !known {
				to, index[*next], states = len(states), len(states), append(states, *next)
			}
			edges[from][to] = append(edges[from][to], option{p, gain})
		})
	}
	joined := func(options []option) option {
		p := new(big.Rat)
		for _, o := range options {
			k.reckon(o.p)
			p = plus(p, o.p)
		}
		if p.Sign() == 0 {
			return option{p: p}
		}
		return option{p, k.oneOf(options)}
	}
	for {
		// The state with the fewest ways out adds the fewest edges. The start goes last.
		gone := 0
		for i := len(edges) - 1; i > 0; i-- {
			if edges[i] != nil && (gone == 0 || len(edges[i]) < len(edges[gone])) {
				gone = i
			}
		}
		k.spend(30 * float64(len(edges)))
		loop := joined(edges[gone][gone])
		delete(edges[gone], gone)
		targets := slices.Sorted(maps.Keys(edges[gone]))
		exits := each(targets, func(to int) option {
			exit := joined(edges[gone][to])
			return option{over(exit.p, complement(loop.p)), k.streak(exit.bag, loop.bag, loop.p)}
		})
		if edges[gone] = nil; gone == 0 {
			return exits[0].bag
		}
		for _, from := range edges {
			if from[gone] == nil {
				continue
			}
			entry := joined(from[gone])
			delete(from, gone)
			for i, exit := range exits {
				from[targets[i]] = append(from[targets[i]], option{times(entry.p, exit.p), k.both(entry.bag, exit.bag)})
			}
		}
	}
}

package odds

// Keeping and dropping dice of a bag, exactly.
//
// To sift is to take out up to n dice that show a wanted face. Each way for that
// to go leaves a bag: the dice passed over, known to show no such face, and those
// not reached. A streak has no memory. If one round finds nothing with chance z,
// the rounds before the first that finds something, or before the stop, are a
// streak of chance qz, and after that round the whole streak starts afresh.
//
// The n best dice end on some face t. They are the a < n dice found by sifting
// for better faces, and then n − a found by sifting the rest for t.

import (
	"math/big"
	"slices"
)

// A find is one way for a sifting to go.
type find struct {
	p     *big.Rat
	taken hand
	rest  bag
}

type sieve struct {
	*packer
	wanted Set
	drop   bool // the dice taken need only be counted
	short  bool // only the finds of too few dice are of use
	known  map[sifting][]find
}

// bare reports whether the rest of a find is of no use.
func (s *sieve) bare() bool { return !s.drop && !s.short }

type sifting struct {
	bag bag
	n   int
}

// deepestSift keeps the recursion shallow. Far fewer dice pass the limit on hands.
const deepestSift = 500

func (k *packer) cut(x bag, c cut) bag {
	finds := k.best(x, c)
	if c.drop {
		return k.oneOf(each(finds, func(f find) option { return option{f.p, f.rest} }))
	}
	draws := each(finds, func(f find) draw { return draw{p: f.p, hand: f.taken} })
	if c.ranks != nil {
		draws = k.ranked(draws, c)
	}
	return k.ofDraws(draws)
}

// best takes out the dice at the cut's end, or all if there are too few.
func (k *packer) best(x bag, c cut) (finds []find) {
	n := c.n
	if n == 0 {
		return []find{{unity(), nil, x}}
	} else if n > deepestSift {
		failHands()
	}
	faces := facesIn(x)
	k.spend(500 * float64(len(faces)) * float64(len(faces))) // each die is split at each face
	if c.highest {
		slices.Reverse(faces)
	}
	var better Set
	tooFew := func() []find { return (&sieve{k, better, c.drop, true, map[sifting][]find{}}).sift(x, n) }
	for _, t := range faces {
		ties := &sieve{k, Only(t), c.drop, false, map[sifting][]find{}}
		for _, f := range tooFew() {
			for _, tied := range ties.sift(f.rest, n-f.taken.size()) {
				if taken := f.taken.with(tied.taken...); taken.size() == n {
					finds = append(finds, find{times(f.p, tied.p), taken, tied.rest})
				}
			}
		}
		better = better.Or(Only(t))
	}
	return append(finds, tooFew()...)
}

func (s *sieve) sift(x bag, n int) []find {
	if x == nil || n == 0 {
		return []find{{unity(), nil, x}}
	}
	finds, ok := s.known[sifting{x, n}]
	if !ok {
		finds = s.merged(s.ways(x, n), n)
		if len(finds) == 1 && certain(finds[0].p) && len(finds[0].taken) == 0 && !s.bare() {
			finds[0].rest = x
		}
		s.known[sifting{x, n}] = finds
	}
	return finds
}

func (s *sieve) ways(x bag, n int) (finds []find) {
	switch x := x.(type) {
	case *Roll:
		p, in, out := s.split(x, s.wanted)
		if in != nil {
			if s.drop {
				in = token
			}
			finds = append(finds, find{p, hand{{n: 1, die: in}}, nil})
		}
		if out != nil {
			finds = append(finds, find{complement(p), nil, s.single(out)})
		}
	case *pair:
		return s.onward(s.sift(x.a, n), x.b, n)
	case *copies:
		if !x.count.sure() {
			return s.sift(s.byCount(x), n)
		}
		half := x.count.lo / 2
		return s.onward(s.sift(s.several(half, x.of), n), s.several(x.count.lo-half, x.of), n)
	case *choice:
		for _, o := range x.options {
			finds = append(finds, scaled(o.p, s.sift(o.bag, n))...)
		}
	case *streak:
		idle, busy := find{p: new(big.Rat)}, []find{}
		for _, f := range scaled(x.q, s.sift(x.again, n)) {
			if len(f.taken) == 0 {
				idle = f
			} else {
				busy = append(busy, f)
			}
		}
		finds = s.merged(append(s.onward(busy, x, n), scaled(complement(x.q), s.sift(x.stop, n))...), n)
		for i, f := range finds {
			finds[i] = find{over(f.p, complement(idle.p)), f.taken, s.streak(f.rest, idle.rest, idle.p)}
		}
	}
	return finds
}

func scaled(p *big.Rat, finds []find) []find {
	return each(finds, func(f find) find { return find{times(p, f.p), f.taken, f.rest} })
}

// onward goes on into x for the dice that each find still lacks.
func (s *sieve) onward(sofar []find, x bag, n int) (finds []find) {
	for _, f := range sofar {
		for _, more := range s.sift(x, n-f.taken.size()) {
			finds = append(finds, find{times(f.p, more.p), f.taken.with(more.taken...), s.both(f.rest, more.rest)})
		}
	}
	return finds
}

// merged leaves one find for each hand taken.
func (s *sieve) merged(finds []find, n int) (merged []find) {
	var rests [][]option
	index := map[string]int{}
	for _, f := range finds {
		if s.short && f.taken.size() == n {
			continue
		}
		s.reckon(f.p)
		taken, key := s.tidied(f.taken, nil)
		i, ok := index[string(key)]
		if !ok {
			i, index[string(key)] = len(merged), len(merged)
			merged, rests = append(merged, find{p: new(big.Rat), taken: taken}), append(rests, nil)
		}
		merged[i].p, rests[i] = plus(merged[i].p, f.p), append(rests[i], option{f.p, f.rest})
	}
	for i := range merged {
		if !s.bare() {
			merged[i].rest = s.oneOf(rests[i])
		}
	}
	return merged
}

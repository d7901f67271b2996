package odds

import (
	"math/big"
	"slices"
)

// A heap is n like dice, or n cards dealt from a deck whose weights count copies.
type heap struct {
	*table
	n    int
	deck bool
}

// ways sets z to the ways in which n of the heap show faces of that much weight.
func (h heap) ways(z, weight *big.Int, n int) *big.Int {
	if h.deck {
		return z.Binomial(weight.Int64(), int64(n))
	}
	return z.Exp(weight, big.NewInt(int64(n)), nil)
}

// oneMore turns the ways for c of the left dice to show a face into the ways for c+1.
func (h heap) oneMore(ways, weight *big.Int, left, c int, scratch *big.Int) {
	if h.deck {
		ways.Mul(ways, scratch.SetInt64(max(0, weight.Int64()-int64(c))))
	} else {
		ways.Mul(ways, scratch.SetInt64(int64(left-c)))
		if weight.Cmp(one) != 0 {
			ways.Mul(ways, weight)
		}
	}
	if c > 0 {
		ways.Quo(ways, scratch.SetInt64(int64(c+1)))
	}
}

// A source is a heap while its faces are being visited.
type source struct {
	heap
	unseen *big.Int  // the weight of the faces still to come
	rest   []big.Int // rest[c] is the ways for all but c of the heap to show those
}

// leave sets the weight still to come, for states with up to most dice placed.
func (s *source) leave(unseen *big.Int, most int) {
	most = min(most, s.n)
	s.unseen, s.rest = unseen, make([]big.Int, most+1)
	for c := most; c >= 0; c-- {
		if c == most || s.deck {
			s.ways(&s.rest[c], unseen, s.n-c)
		} else {
			s.rest[c].Mul(&s.rest[c+1], unseen)
		}
	}
}

// weightOf returns nil for a face that the heap lacks.
func (h heap) weightOf(face int64) *big.Int {
	if i, ok := slices.BinarySearch(h.outcomes, face); ok {
		return &h.weights[i]
	}
	return nil
}

// facesOf lists the faces of all the heaps, highest first.
func facesOf(heaps []heap) []int64 {
	var faces []int64
	for _, h := range heaps {
		faces = append(faces, h.outcomes...)
	}
	slices.Sort(faces)
	faces = slices.Compact(faces)
	slices.Reverse(faces)
	return faces
}

// A split counts the ways for the dice left of a source to show one face, as far as it is asked.
type split struct {
	*source
	weight       *big.Int
	placed, turn int
	ways         []big.Int // ways[c] is for c of them to show it
	tails        []big.Int // tails[c] is for c or more to, and the others a later face
	scratch      big.Int
}

func (s *split) start(src *source, weight *big.Int, placed int, all *big.Int, turn int) {
	s.source, s.weight, s.placed, s.turn, s.ways, s.tails = src, weight, placed, turn, s.ways[:0], s.tails[:0]
	grow(&s.ways).SetInt64(1)
	grow(&s.tails).Set(all)
}

// grow adds a number to the list, reusing the room of an earlier one.
func grow(list *[]big.Int) *big.Int {
	*list = slices.Grow(*list, 1)[:len(*list)+1]
	return &(*list)[len(*list)-1]
}

func (s *split) exactly(c int) *big.Int {
	for n := len(s.ways); n <= c; n++ {
		next := grow(&s.ways)
		s.oneMore(next.Set(&s.ways[n-1]), s.weight, s.n-s.placed, n-1, &s.scratch)
	}
	return &s.ways[c]
}

func (s *split) atLeast(w *work, c int) *big.Int {
	for n := len(s.tails); n <= c; n++ {
		ways, rest := s.exactly(n-1), &s.rest[s.placed+n-1]
		w.spend(productCost(float64(len(ways.Bits())), float64(len(rest.Bits()))))
		next := grow(&s.tails)
		next.Sub(&s.tails[n-1], s.scratch.Mul(ways, rest))
	}
	return &s.tails[c]
}

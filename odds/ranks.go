package odds

// The total of some ranks of a pool, face by face.
//
// Visit the faces from the best down. A state says how many dice of each kind
// have shown a face so far, and holds the weights of the totals kept so far.
// If c more of the r dice left show this face, of weight w, that happens in
// C(r, c)·wᶜ ways and fills the next c ranks. Once the last kept rank is
// filled, the other dice need only be no better, so the state is finished with
// one product of powers. The work thus grows with the dice kept, not the dice
// rolled; ranks near the bottom are reached sooner from the other end.

import (
	"encoding/binary"
	"math"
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

type placing struct {
	placed []int      // dice of each source
	next   []*placing // with one more of each source, once needed
	sums   *tally
}

type ranking struct {
	w       *work
	sources []source
	kept    []int // kept[p] is how many of the first p ranks count
	last    int   // the last rank that counts
	levels  [][]*placing
	known   map[string]*placing
	done    *tally
	total   *big.Int
	// Totals are counted from the lowest score, in steps of the scores' stride.
	widest, top int64
	dense       bool

	ways, tail, product, scratch big.Int
}

// keepTable totals the scores of the given ranks (rising; 0 is the highest
// die), exactly up to the horizon. Without a score, a die scores its face.
func (w *work) keepTable(heaps []heap, ranks []int, score func(face int64) *table, horizon int64) *table {
	n, k := 0, len(ranks)
	for _, h := range heaps {
		n += h.n
	}
	faces := facesOf(heaps)
	fromBottom := n-ranks[0] < ranks[k-1]+1 || ranks[0] > 0 && ranks[k-1] == n-1
	if fromBottom {
		slices.Reverse(faces)
		ranks = reversedRanks(ranks, n)
	}
	if h := heaps[0]; len(heaps) == 1 && !h.deck && score == nil && ranks[k-1] == k-1 && horizon == noCeiling && h.fair() {
		return w.keepFair(h, k, fromBottom)
	}
	r := &ranking{w: w, last: ranks[k-1] + 1, known: map[string]*placing{}}
	r.kept, r.levels = make([]int, r.last+1), make([][]*placing, r.last)
	for _, rank := range ranks {
		r.kept[rank+1] = 1
	}
	for p := range r.last {
		r.kept[p+1] += r.kept[p]
	}

	scores := w.scoresOf(faces, score)
	if boundProduct(int64(k), scores.lowest) > horizon {
		return sureTable(horizon + 1)
	}
	offset := productOf(int64(k), scores.lowest)
	r.widest = scores.widest
	if horizon == noCeiling {
		r.top = productOf(int64(k), r.widest)
	} else {
		r.top = min(boundProduct(int64(k), r.widest), differenceOf(horizon, offset)/scores.stride)
	}
	r.dense = float64(r.widest) < 32*scores.rows || r.top < 256
	r.start(heaps, faces, scores)
	for i, face := range faces {
		powers := scores.powers(w, i, r.top)
		for g := range r.sources {
			if weight := r.sources[g].weightOf(face); weight != nil {
				r.place(g, weight, powers)
			}
		}
	}
	return w.cut(w.reduced(r.done.table()).moved(offset, scores.stride), horizon)
}

func reversedRanks(ranks []int, n int) []int {
	reversed := make([]int, len(ranks))
	for i, rank := range ranks {
		reversed[len(ranks)-1-i] = n - 1 - rank
	}
	return reversed
}

func (r *ranking) start(heaps []heap, faces []int64, scores *scores) {
	words := wordsOfPower(scores.total, int64(r.kept[r.last]))
	for _, h := range heaps {
		words += wordsOfPower(h.total, int64(h.n)) - 1
	}
	r.estimate(heaps, faces, scores, math.Floor(words))
	r.total = power(scores.total, r.kept[r.last])
	r.sources = make([]source, len(heaps))
	for g, h := range heaps {
		r.sources[g].heap = h
		r.sources[g].leave(h.total, r.last)
		r.total.Mul(r.total, &r.sources[g].rest[0])
	}
	r.done = r.newTally(r.last)
	r.placing(make([]int, len(heaps)), 0).sums.add(0, one.Bits(), one.Bits())
}

func (r *ranking) newTally(level int) *tally {
	top := min(r.top, boundProduct(int64(r.kept[level]), r.widest))
	if r.dense {
		return r.w.denseTally(r.total, 0, top)
	}
	sums := r.w.sparseTally(r.total)
	sums.hi = top
	return sums
}

func (r *ranking) placing(placed []int, level int) *placing {
	key := make([]byte, 0, 16)
	for _, c := range placed {
		key = binary.AppendUvarint(key, uint64(c))
	}
	s := r.known[string(key)]
	if s == nil {
		s = &placing{placed, make([]*placing, len(placed)), r.newTally(level)}
		r.known[string(key)], r.levels[level] = s, append(r.levels[level], s)
	}
	return s
}

// oneMore is the state at the given level that has one more die of source g than s.
func (r *ranking) oneMore(s *placing, g, level int) *placing {
	if s.next[g] == nil {
		placed := slices.Clone(s.placed)
		placed[g]++
		s.next[g] = r.placing(placed, level)
	}
	return s.next[g]
}

// place lets any number of dice of source g show the current face. Fuller
// states go first, so that each state is read before this face adds to it.
func (r *ranking) place(g int, weight *big.Int, score *scorePowers) {
	src := &r.sources[g]
	before := src.rest
	src.leave(new(big.Int).Sub(src.unseen, weight), r.last)
	words := float64(r.done.width)
	r.w.spend(float64(len(before)) * productCost(words, src.words()))
	for level := r.last - 1; level >= 0; level-- {
		for _, s := range r.levels[level] {
			placed := s.placed[g]
			left, need := src.n-placed, r.last-level
			if s.sums.used() == 0 || left == 0 || before[placed].Sign() == 0 || r.stranded(s, g) {
				continue
			}
			finishes := left >= need && score.fits(r.kept[r.last]-r.kept[level])
			r.ways.SetInt64(1)
			r.tail.Sub(&before[placed], &src.rest[placed])
			to := s
			for c := 1; c < need && c <= left; c++ {
				kept := r.kept[level+c] - r.kept[level]
				if src.oneMore(&r.ways, weight, left, c-1, &r.scratch); r.ways.Sign() == 0 || !score.fits(kept) {
					break
				}
				if finishes {
					r.w.spend(productCost(words/2, words/2))
					r.tail.Sub(&r.tail, r.product.Mul(&r.ways, &src.rest[placed+c]))
				}
				if to = r.oneMore(to, g, level+c); src.rest[placed+c].Sign() != 0 {
					score.add(to.sums, s.sums, kept, &r.ways)
				}
			}
			if finishes && r.tail.Sign() != 0 {
				for other := range r.sources {
					if other != g {
						r.tail.Set(r.product.Mul(&r.tail, &r.sources[other].rest[s.placed[other]]))
					}
				}
				score.add(r.done, s.sums, r.kept[r.last]-r.kept[level], &r.tail)
			}
		}
	}
}

// stranded reports whether a source other than g has dice left but no faces for them.
func (r *ranking) stranded(s *placing, g int) bool {
	for other := range r.sources {
		if other != g && r.sources[other].rest[s.placed[other]].Sign() == 0 {
			return true
		}
	}
	return false
}

// estimate refuses a ranking that would cost too much, judging by a few of its faces.
func (r *ranking) estimate(heaps []heap, faces []int64, scores *scores, words float64) {
	r.w.holdTable(1, words)
	states := make([]float64, r.last) // at each level
	states[0] = 1
	dice := 0
	for _, h := range heaps {
		dice += h.n
		running := make([]float64, r.last+1)
		for p := range states {
			running[p+1] = running[p] + states[p]
			states[p] = running[p+1] - running[max(0, p-h.n)]
		}
	}
	bytes := 0.0
	for p, count := range states {
		slots := 1.0
		if r.dense {
			slots += min(float64(r.top), float64(r.kept[p])*float64(r.widest))
		}
		bytes += count * (200 + 16*float64(len(heaps)) + slots*words*wordBits/8)
	}
	r.w.hold(2 * bytes)

	every := len(faces)/32 + 1
	lo, hi, cost := math.Inf(1), 0.0, 0.0
	for i, face := range faces {
		least, most := scores.span(i)
		lo, hi = min(lo, least), max(hi, most)
		if i%every != every/2 {
			continue
		}
		for _, h := range heaps {
			weight := h.weightOf(face)
			if weight == nil {
				continue
			}
			for p, count := range states {
				kept := float64(r.kept[p])
				slots := min(kept*(hi-lo), float64(r.top)-kept*lo) + 1
				moves := min(float64(min(r.last-p, h.n)), float64(r.top)/(least+0.01)+float64(r.last-r.kept[r.last])+1)
				if h.deck {
					moves = min(moves, float64(weight.Int64()))
				}
				if !r.dense {
					slots = min(slots, float64(i+1))
				}
				// Most moves scale by the ways for a few dice; the last by those of all the rest.
				scale := min(words, 1+moves*(log2(weight)+math.Log2(float64(dice)/moves+1))/(2*wordBits))
				cost += float64(every) * count * max(0, slots) * words * (moves*scale*(1+moves*(most-least)/2) + words/2) / 2
			}
		}
	}
	r.w.expect(cost)
}

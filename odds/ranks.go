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
	"math"
	"math/big"
	"slices"
)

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

	splits        []split
	turn          int // counts the calls of place
	tail, product *big.Int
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
	if score == nil && ranks[k-1] == k-1 && horizon == noCeiling {
		if h := heaps[0]; len(heaps) == 1 && !h.deck && h.fair() {
			return w.keepFair(h, k, fromBottom)
		}
		if suitsThresholds(heaps, k) {
			return w.keepMixed(heaps, k, fromBottom)
		}
	}
	r := &ranking{w: w, last: ranks[k-1] + 1, known: map[string]*placing{}, tail: new(big.Int), product: new(big.Int)}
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
	if r.splits = make([]split, 1); len(heaps) > 1 {
		r.splits = make([]split, min(r.last, 64))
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
	key := keyOf(make([]byte, 0, 16), placed)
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
	r.turn++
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
			// With several sources, many states have placed as many of this one.
			split := &r.splits[placed%len(r.splits)]
			if split.turn != r.turn || split.placed != placed {
				split.start(src, weight, placed, &before[placed], r.turn)
			}
			to := s
			for c := 1; c < need && c <= left; c++ {
				kept := r.kept[level+c] - r.kept[level]
				if !score.fits(kept) || split.exactly(c).Sign() == 0 {
					break
				}
				if to = r.oneMore(to, g, level+c); src.rest[placed+c].Sign() != 0 {
					score.add(to.sums, s.sums, kept, split.exactly(c))
				}
			}
			if !finishes {
				continue
			}
			tail := split.atLeast(r.w, need)
			for other := 0; other < len(r.sources) && tail.Sign() != 0; other++ {
				if other != g {
					r.tail, r.product = r.product, r.tail
					tail = r.tail.Mul(tail, &r.sources[other].rest[s.placed[other]])
				}
			}
			if tail.Sign() != 0 {
				score.add(r.done, s.sums, r.kept[r.last]-r.kept[level], tail)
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

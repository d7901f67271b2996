package odds

// A tally adds up weights by outcome without allocating a number for each.
//
// No weight can pass the table's total, so each gets a slot of that many
// machine words, and the slots lie end to end. No slot ever carries into the
// next, so a run of slots can be scaled and added as one long number. Small
// problems thus run on plain machine words, and large ones on the same code.
//
// A dense tally has a slot for every outcome in a range. A sparse one hands
// them out on demand, so it costs what its outcomes cost, not their range.

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/pipsdice/pips/internal/packed"
)

type tally struct {
	w      *work
	total  *big.Int
	width  int        // words in a slot
	words  []big.Word // with one spare slot, for the top of a long product
	lo, hi int64      // the outcomes that it takes; higher ones are dropped

	from, to int // dense: the slots that may be in use

	slots    map[int64]int // sparse
	outcomes []int64
}

// newTally expects about that many additions between lo and hi.
func (w *work) newTally(total *big.Int, lo, hi int64, additions float64) *tally {
	if slots := float64(hi) - float64(lo); slots < min(8*additions+64, maxOutcomes) {
		return w.denseTally(total, lo, hi)
	}
	t := w.sparseTally(total)
	t.hi = hi
	return t
}

func (w *work) denseTally(total *big.Int, lo, hi int64) *tally {
	width := len(total.Bits())
	w.holdTable(float64(hi-lo)+1, float64(width))
	slots := int(hi-lo) + 1
	return &tally{w: w, total: total, width: width, words: make([]big.Word, (slots+1)*width), lo: lo, hi: hi, from: slots}
}

func (w *work) sparseTally(total *big.Int) *tally {
	width := len(total.Bits())
	return &tally{w: w, total: total, width: width, words: make([]big.Word, width), hi: noCeiling, slots: map[int64]int{}}
}

// used is the number of slots that may hold a weight.
func (t *tally) used() int { return len(t.outcomes) + max(0, t.to-t.from) }

func (t *tally) slot(i int) []big.Word { return t.words[i*t.width : (i+1)*t.width : (i+1)*t.width] }

// add adds a × b to the weight of x.
func (t *tally) add(x int64, a, b []big.Word) {
	if x > t.hi {
		return
	}
	i := int(x - t.lo)
	if t.slots == nil {
		t.from, t.to = min(t.from, i), max(t.to, i+1)
	} else {
		i = t.sparseSlot(x)
	}
	packed.AddProduct(t.words[i*t.width:], a, b)
}

func (t *tally) sparseSlot(x int64) int {
	i, ok := t.slots[x]
	if !ok {
		i = len(t.outcomes)
		if i%1024 == 0 || i == maxOutcomes {
			t.w.holdTable(float64(i+1), float64(t.width))
		}
		t.slots[x], t.outcomes = i, append(t.outcomes, x)
		t.words = append(t.words, make([]big.Word, t.width)...)
	}
	return i
}

// addAll adds every weight of src, times scale, to the outcome shift higher.
// The two have slots of one width, and shift is not negative.
func (t *tally) addAll(src *tally, shift int64, scale []big.Word) {
	room := t.hi - shift
	if src.slots != nil {
		t.w.spend(float64(src.used() * (40 + t.width*len(scale))))
		for i, x := range src.outcomes {
			if x <= room {
				t.add(x+shift, src.slot(i), scale)
			}
		}
		return
	}
	from, to := src.from, src.to
	if room < src.hi {
		to = min(to, int(max(room-src.lo, -1))+1)
	}
	if from >= to {
		return
	}
	t.w.spend(float64(20 + (to-from)*t.width*len(scale)))
	at := int(src.lo+shift-t.lo) + from
	t.from, t.to = min(t.from, at), max(t.to, at+to-from)
	packed.AddProduct(t.words[at*t.width:], src.words[from*t.width:to*t.width], scale)
}

// table hands the weights over; the tally is then spent.
func (t *tally) table() *table {
	u := &table{make([]int64, 0, t.used()), make([]big.Int, 0, t.used()), t.total}
	take := func(x int64, slot int) {
		var weight big.Int
		if weight.SetBits(t.slot(slot)).Sign() != 0 {
			u.outcomes, u.weights = append(u.outcomes, x), append(u.weights, weight)
		}
	}
	for i := t.from; i < t.to; i++ {
		take(t.lo+int64(i), i)
	}
	t.w.spend(150 * float64(len(t.outcomes)))
	slices.Sort(t.outcomes)
	for _, x := range t.outcomes {
		take(x, t.slots[x])
	}
	return u
}

// timesRun multiplies the slots of z by 1 + x + … + x^(n-1), which is
// (1 - x^n)/(1 - x): a running sum, less the same sum n slots earlier.
// The top n-1 slots of z are empty, and scratch is as long as z.
func timesRun(z, scratch []big.Word, width, n int) {
	sums := scratch[:len(z)]
	copy(sums, z[:width])
	var carry, word uint
	for i := width; i < len(z); i++ {
		word, carry = bits.Add(uint(z[i]), uint(sums[i-width]), carry)
		sums[i] = big.Word(word)
	}
	lag := copy(z, sums[:n*width])
	for i := lag; i < len(z); i++ {
		word, carry = bits.Sub(uint(sums[i]), uint(sums[i-lag]), carry)
		z[i] = big.Word(word)
	}
}

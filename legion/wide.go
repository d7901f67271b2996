package legion

import (
	"math/big"
	"math/bits"

	"github.com/pipsdice/pips/internal/packed"
)

// wide is a list of whole numbers of one width, laid end to end, since millions
// of big.Ints would spend their time in the allocator.
type wide struct {
	words []big.Word
	width int
}

func widthFor(most *big.Int) int { return (most.BitLen()+3)/bits.UintSize + 1 }

func newWide(n, width int) wide { return wide{make([]big.Word, n*width), width} }

func (w wide) at(i int) []big.Word { return w.words[i*w.width : (i+1)*w.width] }

// run is n numbers from the ith on. While none outgrows the width, a run can be
// added or multiplied as if it were one long number.
func (w wide) run(i, n int) []big.Word { return w.words[i*w.width : (i+n)*w.width] }

// newTriangle makes rows of 1, 2, ..., most+1 numbers.
func newTriangle(most, width int) []wide {
	all, rows := newWide((most+1)*(most+2)/2, width), make([]wide, most+1)
	for n := range rows {
		rows[n] = wide{all.run(n*(n+1)/2, n+1), width}
	}
	return rows
}

// addLinear adds (a + b·x) × p to w, where both hold the coefficients of a polynomial in x.
func (w wide) addLinear(p []big.Word, a, b int) {
	last := len(p) - w.width
	packed.AddTimes(w.words, p[:w.width], a)
	addBoth(w.words[w.width:], p[w.width:], a, p[:last], b)
	packed.AddTimes(w.words[len(p):], p[last:], b)
}

// binomials lists, for each n up to most, the coefficients of (no + yes·x)ⁿ.
func binomials(no, yes, most int) []wide {
	rows := newTriangle(most, widthFor(power(no+yes, most)))
	rows[0].words[0] = 1
	for n := range most {
		rows[n+1].addLinear(rows[n].words, no, yes)
	}
	return rows
}

func power(base, n int) *big.Int {
	return new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(n)), nil)
}

// powers lists those of base, from the 0th up to most.
func powers(base, most int) wide {
	w := newWide(most+1, widthFor(power(base, most)))
	w.words[0] = 1
	for n := range most {
		packed.AddTimes(w.at(n+1), w.at(n), base)
	}
	return w
}

// addBoth adds a × x + b × y to z, in one pass. z may be x.
func addBoth(z, x []big.Word, a int, y []big.Word, b int) {
	var carry uint
	z, y = z[:len(x)], y[:len(x)]
	for i, word := range x {
		high, low := bits.Mul(uint(word), uint(a))
		otherHigh, otherLow := bits.Mul(uint(y[i]), uint(b))
		low, c := bits.Add(low, otherLow, 0)
		high, _ = bits.Add(high, otherHigh, c)
		low, c = bits.Add(low, uint(z[i]), 0)
		high, _ = bits.Add(high, 0, c)
		low, c = bits.Add(low, carry, 0)
		carry, _ = bits.Add(high, 0, c)
		z[i] = big.Word(low)
	}
}

// addProduct adds x × y to z, where x may be wider than its value.
func addProduct(z, x, y []big.Word) {
	if x = trimmed(x); len(x) > 0 {
		packed.AddProduct(z, x, y)
	}
}

func trimmed(x []big.Word) []big.Word {
	for len(x) > 0 && x[len(x)-1] == 0 {
		x = x[:len(x)-1]
	}
	return x
}

// eighth divides z by 8.
func eighth(z []big.Word) {
	for i := range len(z) - 1 {
		z[i] = z[i]>>3 | z[i+1]<<(bits.UintSize-3)
	}
	z[len(z)-1] >>= 3
}

func compare(x, y []big.Word) int {
	for i := len(x) - 1; i >= 0; i-- {
		if x[i] > y[i] {
			return 1
		} else if x[i] < y[i] {
			return -1
		}
	}
	return 0
}

func isZero(x []big.Word) bool {
	for _, word := range x {
		if word != 0 {
			return false
		}
	}
	return true
}

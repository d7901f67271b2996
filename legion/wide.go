package legion

import (
	"math/big"
	"math/bits"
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

func (w wide) number(i int) *big.Int {
	return new(big.Int).SetBits(append([]big.Word(nil), w.at(i)...))
}

// addTimes adds m × x to z.
func addTimes(z, x []big.Word, m int) {
	var carry uint
	for i, word := range x {
		high, low := bits.Mul(uint(word), uint(m))
		low, c := bits.Add(low, carry, 0)
		sum, d := bits.Add(low, uint(z[i]), 0)
		z[i], carry = big.Word(sum), high+c+d
	}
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

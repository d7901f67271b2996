// Package packed multiplies whole numbers in place, in words that the caller
// has laid out, where a big.Int for each would spend its time in the allocator.
package packed

import (
	"math/big"
	"math/bits"
)

// AddTimes adds m × x to as many words of z as x has, and returns the carry.
func AddTimes[M int | big.Word](z, x []big.Word, m M) (carry uint) {
	z = z[:len(x)]
	for i, word := range x {
		high, low := bits.Mul(uint(word), uint(m))
		low, c := bits.Add(low, uint(z[i]), 0)
		high, _ = bits.Add(high, 0, c)
		low, c = bits.Add(low, carry, 0)
		carry, _ = bits.Add(high, 0, c)
		z[i] = big.Word(low)
	}
	return carry
}

// AddProduct adds a × b to z, which has room for the result. It is quickest if b is the shorter.
func AddProduct(z, a, b []big.Word) {
	for j, m := range b {
		if m == 0 {
			continue
		}
		for i, carry := j+len(a), AddTimes(z[j:], a, m); carry != 0; i++ {
			var sum uint
			sum, carry = bits.Add(uint(z[i]), carry, 0)
			z[i] = big.Word(sum)
		}
	}
}

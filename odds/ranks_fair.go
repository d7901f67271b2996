package odds

// The k highest of n fair dice.
//
// Split on the face t of the k-th highest die, and on the number a < k of dice
// above it. With L faces below t and m above, and d = n − k dice dropped:
//
//	F = Σₜ xᵏᵗ Σₐ C(n, a) · V(n−a) · (x + x² + … + xᵐ)ᵃ
//
// V(N) = Σ_{j≤d} C(N, j)·Lʲ counts the ways for N dice to be no higher than t
// with at most d of them lower. Pascal's rule gives
// V(N+1) = (1+L)·V(N) − C(N, d)·Lᵈ⁺¹, from V(d) = (1+L)ᵈ. The inner sum is
// done by Horner's rule, each product being a sliding window.
//
// That takes k steps. When few dice are dropped, the binomial theorem leaves
// d + 1 terms instead, each a sum of fair dice. With G = x + … + xᵐ:
//
//	F = Σₜ xᵏᵗ Σ_{j≤d} C(n, j) · (Lʲ·(1+G)ⁿ⁻ʲ − (1+L)ʲ·Gⁿ⁻ʲ)

import (
	"math"
	"math/big"
)

func (w *work) keepFair(h heap, k int, lowest bool) *table {
	sides, dropped := len(h.outcomes), h.n-k
	offset := productOf(int64(k), h.lo())
	words := wordsOfPower(big.NewInt(int64(sides)), int64(h.n))
	top := int64(k) * int64(sides-1)
	w.holdTable(float64(top)+1, words)
	byKept := float64(sides) * (float64(k)*(float64(k-1)*float64(sides)*words*0.6+3*productCost(words, words/2)) + 200)
	factor := 1 + float64(dropped)*math.Log2(float64(h.n)*float64(sides))/wordBits
	byDropped := float64(sides) * float64(sides) * float64(dropped+1) * float64(h.n) * (300 + 6*words + productCost(words, factor))
	w.expect(min(byKept, byDropped))
	sum := w.keepByKept
	if byDropped < byKept {
		sum = w.keepByDropped
	}
	t := sum(h.n, sides, k)
	if lowest {
		t = t.negated().moved(top, 1)
	}
	return w.reduced(t).moved(offset, 1)
}

// keepByDropped and keepByKept total the k highest of n dice with faces from 0.
func (w *work) keepByDropped(n, sides, k int) *table {
	f := make([]big.Int, k*(sides-1)+1)
	var product big.Int
	// add adds the sum of so many fair dice, scaled. What passes the last row cancels out.
	add := func(from, faces, dice int, scale *big.Int) {
		if faces == 0 || scale.Sign() == 0 || from >= len(f) {
			return
		}
		t := w.repeatTable(w.fairTable(int64(faces)), int64(dice))
		for i := range min(len(t.weights), len(f)-from) {
			w.spend(20 + productCost(t.words(), float64(len(scale.Bits()))))
			f[from+i].Add(&f[from+i], product.Mul(scale, &t.weights[i]))
		}
	}
	for lower := range sides {
		for j := range n - k + 1 {
			ways := func(faces int) *big.Int {
				z := power(big.NewInt(int64(faces)), j)
				return z.Mul(z, new(big.Int).Binomial(int64(n), int64(j)))
			}
			add(k*lower, sides-lower, n-j, ways(lower))
			add(k*lower+n-j, sides-lower-1, n-j, new(big.Int).Neg(ways(lower+1)))
		}
	}
	return tableOfCoefficients(f, power(big.NewInt(int64(sides)), n))
}

func (w *work) keepByKept(n, sides, k int) *table {
	dropped, top, words := n-k, int64(k)*int64(sides-1), wordsOfPower(big.NewInt(int64(sides)), int64(n))
	sums := w.denseTally(power(big.NewInt(int64(sides)), n), 0, top)
	width := sums.width
	horner, scratch := w.denseTally(sums.total, 0, top), make([]big.Word, len(sums.words))
	// above[i] is C(n, a) and edge[i] is C(N, d), for a = k-1-i and N = d+i.
	above, edge := make([]big.Int, k), make([]big.Int, k)
	above[k-1].SetInt64(1)
	edge[0].SetInt64(1)
	var factor, v, product big.Int
	for i := 1; i < k; i++ {
		above[k-1-i].Quo(product.Mul(&above[k-i], factor.SetInt64(int64(n-i+1))), big.NewInt(int64(i)))
		edge[i].Quo(product.Mul(&edge[i-1], factor.SetInt64(int64(dropped+i))), big.NewInt(int64(i)))
	}
	lowerPower := power(new(big.Int), dropped) // Lᵈ
	for lower := range sides {
		higher := sides - 1 - lower
		lowerPower.Mul(lowerPower, factor.SetInt64(int64(lower)))
		nextPower := power(factor.SetInt64(int64(lower+1)), dropped)
		v.Set(nextPower)
		end := (k-1)*higher + 1
		z := horner.words[:end*width]
		clear(z)
		used := 0
		for i := range k {
			w.spend(3*float64(used*width) + 3*productCost(words, words/2))
			if i > 0 && higher > 0 {
				copy(z[width:], z[:used*width])
				clear(z[:width])
				used += higher
				timesRun(z[width:used*width], scratch, width, higher)
			} else {
				clear(z[:width])
				used = 1
			}
			v.Sub(v.Mul(&v, factor.SetInt64(int64(lower+1))), product.Mul(&edge[i], lowerPower))
			copy(z[:width], product.Mul(&v, &above[i]).Bits())
		}
		horner.from, horner.to = 0, used
		sums.addAll(horner, int64(k*lower), one.Bits())
		lowerPower = nextPower
	}
	return sums.table()
}

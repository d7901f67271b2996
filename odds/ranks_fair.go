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
// That takes k passes. When k is large, a recurrence needs only one. Call the
// inner sum H(u), with u = x + … + xᵐ. It is a trinomial sum cut off at a < k and
// j ≤ d, so Pascal's rule again leaves only its edges:
//
//	(1+L+u)·H′ = n·H − R,  R = n·C(n−1, d)·((1+L)ᵈ⁺¹·uᵏ⁻¹ − Lᵈ⁺¹·(1+u)ᵏ⁻¹)
//
// R is two sums of fair dice. With h(x) = H(u) and g = n·h − R, the coefficients
// of (1+L+u)·h′ = u′·g give, over the window 1 ≤ j ≤ m:
//
//	(1+L)·s·hₛ = Σ j·gₛ₋ⱼ − Σ (s−j)·hₛ₋ⱼ

import "math/big"

func (w *work) keepFair(h heap, k int, lowest bool) *table {
	sides, dropped := len(h.outcomes), h.n-k
	offset := productOf(int64(k), h.lo())
	words := wordsOfPower(big.NewInt(int64(sides)), int64(h.n))
	top := int64(k) * int64(sides-1)
	w.holdTable(float64(top)+1, words)
	horner := float64(sides) * (float64(k)*(float64(k-1)*float64(sides)*words*0.6+3*productCost(words, words/2)) + 200)
	recurrence := float64(sides) * (float64(top)/2*(900+25*words) + float64(dropped)*(150+6*words) + 5000)
	w.expect(min(horner, recurrence))
	sum := w.keepByHorner
	if recurrence < horner {
		sum = w.keepByRecurrence
	}
	t := sum(h.n, sides, k)
	if lowest {
		t = t.negated().moved(top, 1)
	}
	return w.reduced(t).moved(offset, 1)
}

// keepByRecurrence and keepByHorner total the k highest of n dice with faces from 0.
func (w *work) keepByRecurrence(n, sides, k int) *table {
	total, f := power(big.NewInt(int64(sides)), n), make([]big.Int, k*(sides-1)+1)
	words, d := float64(len(total.Bits())), n-k
	var small, term big.Int
	of := func(x int) *big.Int { return small.SetInt64(int64(x)) }
	ways := new(big.Int).Binomial(int64(n-1), int64(d))
	ways.Mul(ways, of(n))
	// edge is n·C(n−1, d)·baseᵈ⁺¹ times the sum of k−1 dice of that many faces.
	edge := func(base, faces int) []big.Int {
		s, den := shortest(w.fairTable(int64(faces)).compact(1, 1).polynomial(one), unitPolynomial)
		first := power(of(base), d+1)
		return w.series(s, den, int64(k-1), int64((k-1)*(faces-1)), first.Mul(first, ways), new(big.Int).Lsh(total, 64))
	}
	for lower := range sides {
		m, h := sides-1-lower, new(big.Int)
		w.spend(float64(d) * (150 + 6*words))
		for j, c := 0, big.NewInt(1); j <= d && c.Sign() > 0; j++ { // V(n)
			h.Add(h, c)
			c.Mul(c, of(n-j)).Mul(c, of(lower)).Quo(c, of(j+1))
		}
		if f[k*lower].Add(&f[k*lower], h); m == 0 {
			break
		}
		g, rising := edge(lower, m+1), edge(lower+1, m)
		slopes := make([]big.Int, m) // s·hₛ, over the window
		var sumG, sumJG, sumSlopes big.Int
		for s := range len(g) - 1 {
			w.spend(400 + 12*words)
			if g[s].Add(&g[s], term.Mul(h, of(n))); s >= k-1 {
				g[s].Sub(&g[s], &rising[s-(k-1)])
			}
			slope := &slopes[s%m]
			sumSlopes.Sub(&sumSlopes, slope).Add(&sumSlopes, slope.Mul(h, of(s)))
			if sumG.Add(&sumG, &g[s]); s >= m {
				sumG.Sub(&sumG, &g[s-m])
				sumJG.Sub(&sumJG, term.Mul(&g[s-m], of(m)))
			}
			sumJG.Add(&sumJG, &sumG)
			h.Quo(term.Sub(&sumJG, &sumSlopes), small.SetInt64(int64(lower+1)*int64(s+1)))
			f[k*lower+s+1].Add(&f[k*lower+s+1], h)
		}
	}
	return tableOfCoefficients(f, total)
}

func (w *work) keepByHorner(n, sides, k int) *table {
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

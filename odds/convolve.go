package odds

// The sum of two unlike rolls.
//
// Write a roll as the polynomial whose coefficient of xⁿ is the weight of n;
// adding rolls multiplies their polynomials. Three methods share the work:
//
//   - a fair die is 1 + x + … + xⁿ⁻¹, a sliding window;
//   - a short or sparse roll is multiplied in row by row;
//   - long rolls use Kronecker substitution: with x a power of two wider than
//     any weight, each polynomial is one integer, and math/big multiplies them.

import "math/big"

// addTables is exact up to the horizon.
func (w *work) addTables(a, b *table, horizon int64) *table {
	if len(a.outcomes) < len(b.outcomes) {
		a, b = b, a
	}
	if boundSum(a.lo(), b.lo()) > horizon {
		return sureTable(horizon + 1)
	}
	offset := sumOf(a.lo(), b.lo())
	if len(b.outcomes) == 1 {
		return w.cut(a, horizonLess(horizon, b.lo())).moved(b.lo(), 1)
	}
	stride := gcd(a.stride(a.lo()), b.stride(b.lo()))
	a, b = a.compact(a.lo(), stride), b.compact(b.lo(), stride)
	top := boundSum(a.hi(), b.hi())
	if horizon == noCeiling {
		top = sumOf(a.hi(), b.hi())
	} else {
		top = min(top, differenceOf(horizon, offset)/stride)
	}
	return w.cut(w.convolve(a.head(top), b.head(top), top).moved(offset, stride), horizon)
}

func horizonLess(horizon, x int64) int64 { return boundSum(horizon, boundNeg(x)) }

// head drops the rows past top, leaving the total as it was.
func (t *table) head(top int64) *table {
	n := t.upTo(top)
	return &table{t.outcomes[:n], t.weights[:n], t.total}
}

// convolve multiplies polynomials that start at 0, dropping terms past top.
func (w *work) convolve(a, b *table, top int64) *table {
	total := new(big.Int).Mul(a.total, b.total)
	width := float64(len(total.Bits()))
	spanA, spanB := float64(a.hi())+1, float64(b.hi())+1

	pairs := a.rows() * b.rows()
	byPairs := pairs * (10 + 1.2*a.words()*b.words())
	if spanA+spanB > min(8*pairs+64, maxOutcomes) {
		byPairs += pairs * 50
	} else {
		if a.fair() {
			a, b, spanA, spanB = b, a, spanB, spanA
		}
		if b.fair() && b.weights[0].Cmp(one) == 0 {
			sums := w.packed(a, total, a.hi()+b.hi())
			w.spend(3 * float64(len(sums.words)))
			sums.to = int(a.hi()+b.hi()) + 1
			timesRun(sums.words[:sums.to*sums.width], make([]big.Word, len(sums.words)), sums.width, len(b.outcomes))
			return sums.table().head(top)
		}
		if cost := productCost(spanA*width, spanB*width); cost < byPairs {
			w.expect(cost)
			return w.kronecker(a, b, total, top)
		}
	}
	w.expect(byPairs)
	sums := w.newTally(total, 0, top, pairs)
	for j, y := range b.outcomes {
		w.spend(byPairs / b.rows())
		for i, x := range a.outcomes[:a.upTo(top-y)] {
			sums.add(x+y, a.weights[i].Bits(), b.weights[j].Bits())
		}
	}
	return sums.table()
}

// packed lays the weights of t out in slots wide enough for total.
func (w *work) packed(t *table, total *big.Int, top int64) *tally {
	slots := w.denseTally(total, 0, top)
	for i, x := range t.outcomes {
		copy(slots.slot(int(x)), t.weights[i].Bits())
	}
	slots.from, slots.to = 0, int(t.hi())+1
	return slots
}

func (w *work) kronecker(a, b *table, total *big.Int, top int64) *table {
	sums := w.denseTally(total, 0, top)
	x := new(big.Int).SetBits(w.packed(a, total, a.hi()).words)
	y := new(big.Int).SetBits(w.packed(b, total, b.hi()).words)
	copy(sums.words, w.longProduct(x, y).Bits())
	sums.from, sums.to = 0, int(top)+1
	return sums.table()
}

// longProduct does the top levels of Karatsuba itself, since one call to Mul
// cannot be cancelled.
func (w *work) longProduct(x, y *big.Int) *big.Int {
	m, n := len(x.Bits()), len(y.Bits())
	if cost := productCost(float64(m), float64(n)); cost < 5e7 {
		w.spend(cost)
		return new(big.Int).Mul(x, y)
	}
	half := max(m, n) / 2
	halves := func(z *big.Int) (low, high *big.Int) {
		at := min(half, len(z.Bits()))
		return new(big.Int).SetBits(z.Bits()[:at:at]), new(big.Int).SetBits(z.Bits()[at:])
	}
	x0, x1 := halves(x)
	y0, y1 := halves(y)
	low, high := w.longProduct(x0, y0), w.longProduct(x1, y1)
	middle := w.longProduct(new(big.Int).Add(x0, x1), new(big.Int).Add(y0, y1))
	middle.Sub(middle.Sub(middle, low), high)
	shift := uint(half * wordBits)
	return high.Add(high.Lsh(high.Add(high.Lsh(high, shift), middle), shift), low)
}

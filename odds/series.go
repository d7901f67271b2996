package odds

// The sum of n like dice, one coefficient at a time.
//
// Let a die be the ratio of polynomials S/D. The sum of n is F = (S/D)ⁿ, and
// taking logarithms and derivatives gives SD·F′ = n(S′D − SD′)·F. Comparing
// coefficients, with P = SD and Uⱼ the sum of n(a−b)·SₐD_b over a+b = j:
//
//	m·P₀·Fₘ = Σ_{j≥1} (Uⱼ − (m−j)·Pⱼ)·Fₘ₋ⱼ
//
// so each weight costs one product for each term of SD, and one exact division.
//
//   - With D = 1 this is J. C. P. Miller's recurrence for a die of any shape.
//   - A fair die is (1 − xˢ)/(1 − x), which leaves three terms.
//   - A die that explodes is stop/(1 − again), which sums every chain, even
//     one that adds 0 for ever.

import (
	"cmp"
	"maps"
	"math"
	"math/big"
	"slices"
)

type term struct {
	power int64
	c     *big.Int
}

// A polynomial lists its terms that are not 0, rising from the constant one.
type polynomial []term

var unitPolynomial = polynomial{{0, one}}

func (t *table) polynomial(scale *big.Int) polynomial {
	p := make(polynomial, len(t.outcomes))
	for i, x := range t.outcomes {
		p[i] = term{x, &t.weights[i]}
		if scale.Cmp(one) != 0 {
			p[i].c = new(big.Int).Mul(scale, p[i].c)
		}
	}
	return p
}

// differences is p × (1 − x), which is short when p has runs of equal weights.
func (p polynomial) differences() polynomial {
	var d polynomial
	for i, t := range p {
		if i == 0 || p[i-1].power != t.power-1 {
			d = append(d, t)
		} else if t.c.Cmp(p[i-1].c) != 0 {
			d = append(d, term{t.power, new(big.Int).Sub(t.c, p[i-1].c)})
		}
		if i == len(p)-1 || p[i+1].power != t.power+1 {
			d = append(d, term{t.power + 1, new(big.Int).Neg(t.c)})
		}
	}
	return d
}

// shortest writes s/d with as few terms as it can.
func shortest(s, d polynomial) (polynomial, polynomial) {
	if ds, dd := s.differences(), d.differences(); len(ds)*len(dd) < len(s)*len(d) {
		return ds, dd
	}
	return s, d
}

// A recurrence term is Pⱼ and Uⱼ.
type recurrenceTerm struct {
	j    int64
	p, u big.Int
}

func (w *work) recurrence(s, d polynomial, n, top int64) []*recurrenceTerm {
	w.spend(200 * float64(len(s)) * float64(len(d)))
	terms := map[int64]*recurrenceTerm{}
	var product big.Int
	for _, a := range s {
		for _, b := range d {
			if a.power > top-b.power {
				break
			}
			j := a.power + b.power
			if terms[j] == nil {
				terms[j] = &recurrenceTerm{j: j}
			}
			t := terms[j]
			t.p.Add(&t.p, product.Mul(a.c, b.c))
			product.Mul(&product, big.NewInt(a.power-b.power))
			t.u.Add(&t.u, product.Mul(&product, big.NewInt(n)))
		}
	}
	return slices.SortedFunc(maps.Values(terms), func(a, b *recurrenceTerm) int { return cmp.Compare(a.j, b.j) })
}

func seriesCost(s, d polynomial, top int64, words float64) float64 {
	terms := min(float64(len(s))*float64(len(d)), float64(top))
	factor := float64(len(s[len(s)/2].c.Bits()) + len(d[0].c.Bits()))
	return float64(top) * (terms + 4) * (50 + productCost(words, factor))
}

// series returns the coefficients up to top of (s/d)ⁿ, scaled so that the first is first.
func (w *work) series(s, d polynomial, n, top int64, first, total *big.Int) []big.Int {
	width := len(total.Bits())
	cost := seriesCost(s, d, top, float64(width))
	w.expect(cost)
	terms := w.recurrence(s, d, n, top)
	f := make([]big.Int, top+1)
	slab := make([]big.Word, len(f)*width)
	f[0].Set(first)
	var sum, factor, product, count big.Int
	for m := int64(1); m <= top; m++ {
		w.spend(cost / float64(top))
		sum.SetInt64(0)
		for _, t := range terms[1:] {
			if t.j > m {
				break
			}
			factor.Sub(&t.u, factor.Mul(&t.p, count.SetInt64(m-t.j)))
			sum.Add(&sum, product.Mul(&factor, &f[m-t.j]))
		}
		product.QuoRem(&sum, factor.Mul(&terms[0].p, count.SetInt64(m)), &count)
		f[m].SetBits(append(slab[:0:width], product.Bits()...))
		slab = slab[width:]
	}
	return f
}

func tableOfCoefficients(f []big.Int, total *big.Int) *table {
	t := &table{make([]int64, 0, len(f)), f[:0], total}
	for i := range f {
		if f[i].Sign() != 0 {
			t.outcomes, t.weights = append(t.outcomes, int64(i)), append(t.weights, f[i])
		}
	}
	return t
}

func wordsOfPower(x *big.Int, n int64) float64 { return log2(x)*float64(n)/wordBits + 1 }

func log2(x *big.Int) float64 {
	excess := max(0, x.BitLen()-64)
	return math.Log2(float64(new(big.Int).Rsh(x, uint(excess)).Uint64())) + float64(excess)
}

// repeatTable is the sum of n rolls of t, for n of 1 or more.
func (w *work) repeatTable(t *table, n int64) *table {
	if n == 1 {
		return t
	}
	offset := productOf(n, t.lo())
	productOf(n, t.hi())
	if len(t.outcomes) == 1 {
		return sureTable(offset)
	}
	words := wordsOfPower(t.total, n)
	w.holdTable(float64(n)*(t.rows()-1)+1, words)
	stride := t.stride(t.lo())
	die := t.compact(t.lo(), stride)
	top := productOf(n, die.hi())
	if float64(die.hi()) > 32*die.rows() {
		return w.oneByOne(t, n)
	}
	s, d := shortest(die.polynomial(one), unitPolynomial)
	last := top
	if die.symmetric() {
		last = top / 2
	}
	w.holdTable(float64(top)+1, words)
	if half := float64(top) / 2 * words; 2*productCost(half, half) < seriesCost(s, d, last, words) {
		return w.byDoubling(t, n, noCeiling)
	}
	total := power(t.total, int(n))
	f := slices.Grow(w.series(s, d, n, last, power(s[0].c, int(n)), total), int(top-last))
	for m := last + 1; m <= top; m++ {
		f = append(f, f[top-m])
	}
	return tableOfCoefficients(f, total).moved(offset, stride)
}

func (t *table) symmetric() bool {
	for i, j := 0, len(t.outcomes)-1; i <= j; i, j = i+1, j-1 {
		if t.outcomes[i]-t.lo() != t.hi()-t.outcomes[j] || t.weights[i].Cmp(&t.weights[j]) != 0 {
			return false
		}
	}
	return true
}

// oneByOne suits sparse dice, whose sums are too long to multiply together.
func (w *work) oneByOne(t *table, n int64) *table {
	sum := t
	for done := int64(1); done < n; done++ {
		before := w.spent
		sum = w.addTables(sum, t, noCeiling)
		w.expect((w.spent - before) * float64(n-done-1)) // later dice cost no less
	}
	return sum
}

// byDoubling is the sum of n rolls of t, exact up to the horizon.
func (w *work) byDoubling(t *table, n, horizon int64) *table {
	if boundProduct(n, t.lo()) > horizon {
		return sureTable(horizon + 1)
	}
	if n == 1 {
		return w.cut(t, horizon)
	}
	less := func(dice int64) int64 { return horizonLess(horizon, productOf(dice, t.lo())) }
	if n%2 == 1 {
		return w.addTables(w.byDoubling(t, n-1, less(1)), w.cut(t, less(n-1)), horizon)
	}
	half := w.byDoubling(t, n/2, less(n/2))
	return w.addTables(half, half, horizon)
}

// A chain is a finite die that explodes upward without limit:
// x^offset · stop/(1 − again), in steps of stride.
type chain struct {
	stop, loop     polynomial // loop is 1 − again, in the same units as stop
	shortestStep   int64
	offset, stride int64
}

// newChain goes on with chance q. It returns nil if the dice are too sparse for a series.
func (w *work) newChain(stop, again *table, q *big.Rat) *chain {
	c := &chain{offset: stop.lo(), stride: gcd(stop.stride(stop.lo()), again.stride(0))}
	stop, again = stop.compact(c.offset, c.stride), again.compact(0, c.stride)
	if float64(max(stop.hi(), again.hi())) > 32*(stop.rows()+again.rows()) {
		return nil
	}
	each := func(p *big.Rat, t *table) *big.Rat { return over(p, new(big.Rat).SetInt(t.total)) }
	scales := w.weightsOf(unity(), each(complement(q), stop), each(q, again))
	c.stop, c.loop = stop.polynomial(&scales[1]), polynomial{{0, &scales[0]}}
	for _, t := range again.polynomial(new(big.Int).Neg(&scales[2])) {
		if t.power == 0 {
			c.loop[0].c = new(big.Int).Add(c.loop[0].c, t.c)
		} else {
			c.loop = append(c.loop, t)
		}
	}
	c.shortestStep = c.loop[1].power
	c.stop, c.loop = shortest(c.stop, c.loop)
	return c
}

// repeatChain is the sum of n chains, exact up to the horizon.
func (w *work) repeatChain(c *chain, n, horizon int64) *table {
	offset := productOf(n, c.offset)
	top := differenceOf(horizon, offset) / c.stride
	// Every extra roll that fits under the horizon divides by the constant term once more.
	extras := top / c.shortestStep
	w.holdTable(float64(top)+1, wordsOfPower(c.loop[0].c, boundSum(n, extras)))
	first := power(c.loop[0].c, int(extras))
	first.Mul(first, power(c.stop[0].c, int(n)))
	total := power(c.loop[0].c, int(n+extras))
	f := w.series(c.stop, c.loop, n, top, first, total)
	return w.cut(tableOfCoefficients(f, total).moved(offset, c.stride), horizon)
}

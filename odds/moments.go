package odds

// Means and variances.
//
// Sums, products, random sums and mixtures have exact moments if their parts
// do. Otherwise a roll X is resolved to a table Y that differs from it only on
// an event A of chance ε, and Hölder's inequality bounds what A hides. With
// s ≥ E[X⁸]^(1/8), which every operation carries along, and m = max|Y|:
//
//	|E Xᵏ − E Yᵏ| ≤ E[|X|ᵏ; A] + E[|Y|ᵏ; A] ≤ sᵏ·ε^(1−k/8) + mᵏ·ε

import (
	"context"
	"math"
	"math/big"
)

type moments struct{ mean, square *big.Rat }

func (m *moments) variance() *big.Rat { return minus(m.square, times(m.mean, m.mean)) }

func (w *work) momentsOfTable(t *table) *moments {
	w.spend(t.rows() * (40 + 4*t.words()))
	var first, second, x, term big.Int
	for i, outcome := range t.outcomes {
		first.Add(&first, term.Mul(&t.weights[i], x.SetInt64(outcome)))
		second.Add(&second, term.Mul(&term, &x))
	}
	total := &denominator{value: t.total}
	return &moments{fraction{&first, total}.rat(), fraction{&second, total}.rat()}
}

func (w *work) exactMoments(r *Roll) *moments {
	if r.moments == nil {
		return nil
	}
	return r.moments(w)
}

// momentsFrom derives moments from those of the parts, if they all have them.
func momentsFrom(f func(parts []*moments) *moments, rolls ...*Roll) func(*work) *moments {
	return lazily(func(w *work) *moments {
		parts := make([]*moments, len(rolls))
		for i, r := range rolls {
			if parts[i] = w.exactMoments(r); parts[i] == nil {
				return nil
			}
		}
		return f(parts)
	})
}

func withVariance(mean, variance *big.Rat) *moments {
	return &moments{mean, plus(variance, times(mean, mean))}
}

func momentsOfSum(a, b *moments) *moments {
	return withVariance(plus(a.mean, b.mean), plus(a.variance(), b.variance()))
}

// momentsOfRepeat is Wald's identities.
func momentsOfRepeat(count, die *moments) *moments {
	return withVariance(times(count.mean, die.mean),
		plus(times(count.mean, die.variance()), times(count.variance(), times(die.mean, die.mean))))
}

// lookalike is a table with the given moments: a mixture of the two outcomes
// around the mean, which vary least, and two far enough out to vary more.
func (w *work) lookalike(m *moments) *table {
	floor := func(x *big.Rat) *big.Int { return new(big.Int).Div(x.Num(), x.Denom()) }
	middle, deviation := floor(m.mean), new(big.Int).Sqrt(floor(m.variance()))
	if !middle.IsInt64() || !deviation.IsInt64() {
		fail(ErrOverflow)
	}
	pair := func(out int64) (*Roll, *big.Rat) {
		lo, hi := differenceOf(middle.Int64(), out), sumOf(sumOf(middle.Int64(), out), 1)
		below, above := minus(m.mean, big.NewRat(lo, 1)), minus(big.NewRat(hi, 1), m.mean)
		return w.either(over(below, plus(below, above)), Const(hi), Const(lo)), times(below, above)
	}
	near, least := pair(0)
	far, most := pair(sumOf(deviation.Int64(), 1))
	return w.either(over(minus(m.variance(), least), minus(most, least)), far, near).table
}

// Mean returns the average outcome. It is [ErrUnproven] for a caller's own
// function of an unlimited roll.
func (r *Roll) Mean(ctx context.Context) (Number, error) {
	return calculate(ctx, func(w *work) Number {
		if m := w.exactMoments(r); m != nil {
			return Exactly(m.mean)
		}
		mean, _ := w.boundedMoments(r, 1)
		return mean
	})
}

// Variance returns the mean squared distance from the mean.
func (r *Roll) Variance(ctx context.Context) (Number, error) {
	return calculate(ctx, func(w *work) Number {
		if m := w.exactMoments(r); m != nil {
			return Exactly(m.variance())
		}
		mean, square := w.boundedMoments(r, 2)
		low, high := square.Sub(mean.Mul(mean)).Bounds()
		if low.Sign() < 0 {
			low.SetInt64(0)
		}
		return between(low, high)
	})
}

// boundedMoments makes the k-th moment narrower than 10⁻¹².
func (w *work) boundedMoments(r *Roll, k float64) (mean, square Number) {
	if math.IsInf(r.size, 1) {
		fail(ErrUnproven)
	}
	const wanted = 44 // bits, on either side
	for bits := max(chanceBits, (k*math.Log2(r.size)+wanted+1)/(1-k/8)); ; bits += 16 {
		t := w.near(r, bits)
		hidden := func(k float64) float64 {
			logError := max(k*math.Log2(r.size)-bits*(1-k/8), k*math.Log2(reach(t.lo(), t.hi()))-bits)
			return -logError - 1.001 // the sum of two terms, and rounding
		}
		if hidden(k) > wanted-1 {
			m := w.momentsOfTable(t)
			return around(m.mean, hidden(1)), around(m.square, hidden(2))
		}
	}
}

// around is x ± 2⁻ᵇⁱᵗˢ, rounded outward to short fractions.
func around(x *big.Rat, bits float64) Number {
	grid := uint(max(bits, 0)) + 2
	margin := new(big.Int).Lsh(one, uint(float64(grid)-math.Floor(bits)))
	steps := new(big.Int).Lsh(x.Num(), grid)
	steps.Div(steps, x.Denom())
	den := &denominator{value: new(big.Int).Lsh(one, grid)}
	low := new(big.Int).Sub(steps, margin)
	return Number{fraction{low, den}, &fraction{steps.Add(steps.Add(steps, one), margin), den}}
}

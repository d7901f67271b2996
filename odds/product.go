package odds

import (
	"context"
	"math/big"
	"slices"
)

// Mul returns a × b: one roll of each, multiplied. For the sum of several dice see [Repeat].
func Mul(ctx context.Context, a, b *Roll) (*Roll, error) { return binaryOp(ctx, a, b, (*work).mul) }

// Div returns a / b, rounded. It is [ErrDivisionByZero] if b can be 0.
func Div(ctx context.Context, a, b *Roll, mode Rounding) (*Roll, error) {
	return binaryOp(ctx, a, b, func(w *work, a, b *Roll) *Roll {
		w.forbid(b, Only(0), ErrDivisionByZero)
		return w.div(a, b, mode)
	})
}

// Abs returns the distance of r from 0.
func Abs(ctx context.Context, r *Roll) (*Roll, error) { return unaryOp(ctx, r, (*work).abs) }

// forbid fails unless r is sure to stay out of s.
func (w *work) forbid(r *Roll, s Set, err error) {
	switch p := w.chance(r, s); {
	case p.low.sign() > 0:
		fail(err)
	case !p.IsExact():
		fail(ErrUnproven)
	}
}

func productRange(a, b *Roll) (lo, hi int64) {
	corners := []int64{boundProduct(a.lo, b.lo), boundProduct(a.lo, b.hi), boundProduct(a.hi, b.lo), boundProduct(a.hi, b.hi)}
	return slices.Min(corners), slices.Max(corners)
}

func (w *work) mul(a, b *Roll) *Roll {
	if a.shape == finite && (b.shape != finite || a.sure()) {
		a, b = b, a
	}
	switch {
	case b.sure() && b.lo == 0:
		return b
	case b.sure() && b.lo == 1:
		return a
	case a.shape == finite && b.sure() && b.lo > 0:
		return finiteRoll(a.table.moved(0, b.lo))
	case a.shape == finite:
		return finiteRoll(w.combineTables(a.table, b.table, productOf))
	case a.shape == falling:
		return w.neg(w.mul(w.neg(a), b))
	case b.shape == falling || b.shape == finite && b.hi <= 0:
		return w.neg(w.mul(a, w.neg(b)))
	}
	shape := loose
	if a.shape == rising && b.lo >= 0 && (b.shape == finite || b.shape == rising && a.lo >= 0) {
		shape = rising
	}
	lo, hi := productRange(a, b)
	product := unlimited(Roll{
		shape: shape, lo: lo, hi: hi, size: a.size * b.size,
		moments: momentsFrom(func(m []*moments) *moments {
			return &moments{times(m[0].mean, m[1].mean), times(m[0].square, m[1].square)}
		}, a, b),
		unresolved: &unresolved{byParts: true, build: func(w *work, q request) *table {
			factor := func(r, other *Roll) *table {
				if r.shape == finite {
					return r.table
				}
				return w.resolve(r, q.reaching(max(q.horizon, 0)/max(other.lo, 1)).finer(2))
			}
			return w.mulTables(factor(a, b), factor(b, a), q.horizon)
		}},
	})
	if b.shape == finite {
		product.fill = func(k *packer, from int64, each bag) bag {
			return k.byOutcome(b, func(n int64) bag {
				base := min(a.lo, Up.quotient(from, max(n, 1)))
				return k.both(k.several(differenceOf(productOf(base, n), from), each), k.asMany(a, base, k.several(n, each)))
			})
		}
	}
	return product
}

// mulTables skips the pairs past the horizon, which are nearly all of them.
func (w *work) mulTables(a, b *table, horizon int64) *table {
	if horizon == noCeiling {
		return w.combineTables(a, b, productOf)
	}
	sums := w.sparseTally(new(big.Int).Mul(a.total, b.total))
	for i, x := range a.outcomes {
		for j, y := range b.outcomes {
			w.spend(60 + productCost(a.words(), b.words()))
			if boundProduct(x, y) <= horizon {
				sums.add(productOf(x, y), a.weights[i].Bits(), b.weights[j].Bits())
			} else if x > 0 {
				break
			}
		}
	}
	return w.cut(sums.table(), horizon)
}

func (w *work) div(a, b *Roll, mode Rounding) *Roll {
	switch {
	case a.shape|b.shape == finite:
		return finiteRoll(w.combineTables(a.table, b.table, mode.quotient))
	case b.sure() && b.lo == 1:
		return a
	case b.shape == falling || b.hi < 0:
		return w.div(w.neg(a), w.neg(b), mode)
	case a.shape == falling:
		return w.neg(w.div(w.neg(a), b, mode.mirrored()))
	case a.shape == finite && b.shape == rising && a.size <= 10_000:
		// Once the divisor is over twice the dividend, the quotient changes no
		// more. For a larger dividend that is too far out, and bounds must do.
		settled := boundSum(boundProduct(2, max(boundNeg(a.lo), a.hi)), 1)
		return w.div(a, w.clamp(b, noFloor, settled), mode)
	}
	shape, lo, hi := loose, min(a.lo, 0), max(a.hi, 0)
	switch {
	case b.lo < 0:
		lo, hi = min(lo, boundNeg(hi)), max(hi, boundNeg(lo))
	case a.shape == rising && b.shape == finite:
		shape, lo = rising, min(mode.quotient(a.lo, b.lo), mode.quotient(a.lo, b.hi))
	}
	return unlimited(Roll{shape: shape, lo: lo, hi: hi, size: a.size, unresolved: &unresolved{
		byParts: true,
		build: func(w *work, q request) *table {
			dividend := w.resolve(a, q.reaching(boundProduct(max(boundSum(q.horizon, 1), 1), b.hi)).finer(2))
			// A table that stands in for b may hold a 0 that b itself cannot show.
			divisor := w.givenTable(w.near(b, q.bits+2), Only(0).Not())
			return w.cut(w.combineTables(dividend, divisor, mode.quotient), q.horizon)
		},
		fill: climbing(lo, func(l *ladder) bag {
			return l.byOutcome(b, func(n int64) bag {
				return l.both(l.several(differenceOf(mode.quotient(a.lo, n), lo), token), l.quotients(a, n, mode))
			})
		}),
	}})
}

func (w *work) abs(r *Roll) *Roll {
	distances := func(w *work, t *table) *table {
		return w.mapTable(t, func(x int64) int64 { return max(x, productOf(x, -1)) })
	}
	switch {
	case r.lo >= 0:
		return r
	case r.shape == finite:
		return finiteRoll(distances(w, r.table))
	case r.shape == falling:
		return w.abs(r.negative)
	case r.shape == loose:
		return looseImage(r, 0, max(r.hi, boundNeg(r.lo)), r.size, distances)
	}
	p, below, rest := w.split(r, AtMost(-1))
	if below == nil {
		return r
	}
	return w.either(p, w.neg(below), rest)
}

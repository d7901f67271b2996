package odds

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
)

const (
	chanceBits = 64      // to which a chance is bounded when it cannot be exact
	listedBits = 39.8632 // a table leaves less than 10⁻¹² unlisted
)

// P returns the chance of an outcome in s.
func (r *Roll) P(ctx context.Context, s Set) (Number, error) {
	return calculate(ctx, func(w *work) Number { return w.chance(r, s) })
}

func (w *work) chance(r *Roll, s Set) Number {
	if _, some := s.within(r.lo, r.hi); !some {
		return Number{}
	}
	if _, some := s.Not().within(r.lo, r.hi); !some {
		return Exactly(unity())
	}
	t := r.table
	switch r.shape {
	case falling:
		return w.chance(r.negative, s.negated())
	case loose:
		t = w.near(r, chanceBits)
		return nearChance(t.weightOf(s), t.total)
	case rising:
		t = w.asFarAs(r, s.edge())
	}
	return Number{low: fraction{t.weightOf(s), &denominator{value: t.total}}}
}

// asFarAs resolves r to a horizon that a question names, and blames the question if that is too far.
func (w *work) asFarAs(r *Roll, horizon int64) *table {
	t, err := catch(func() *table { return w.at(r, horizon) })
	if limit, ok := errors.AsType[*LimitError](err); ok {
		fail(&LimitError{limit.Limit, "to reach that far into an unlimited roll, " + limit.message})
	}
	return must(t, err)
}

// nearChance bounds a chance that was read from a table resolved to chanceBits.
func nearChance(weight, total *big.Int) Number {
	n := around(unreduced(weight, total), chanceBits)
	if n.low.sign() < 0 {
		n.low.num.SetInt64(0)
	}
	if n.high.num.Cmp(n.high.den.value) > 0 {
		n.high.num.Set(n.high.den.value)
	}
	return n
}

// Table lists the outcomes of r. An unlimited roll is listed until less than
// 10⁻¹² is left, or once it has thousands of rows, until more would be costly.
func (r *Roll) Table(ctx context.Context) (Table, error) {
	return calculate(ctx, func(w *work) Table { return w.list(r) })
}

func (w *work) list(r *Roll) Table {
	switch r.shape {
	case finite:
		return r.table.list(len(r.table.outcomes))
	case rising:
		s := w.deepen(r, listedBits, func(s resolution) bool {
			rest := log2(s.remainder()) - log2(s.table.total)
			large, slow := s.table.rows()*s.table.words() > 2e6, w.spent > 5e7
			return s.table.rows() > 2000 && (large && rest < math.Log2(0.99) || slow && rest < -10)
		})
		n := s.table.upTo(s.horizon)
		if s.remainder().Sign() == 0 {
			return s.table.list(n)
		}
		n = min(n, s.table.rowsLeaving(listedBits))
		return w.cut(s.table, s.table.outcomes[n-1]).list(n)
	case falling:
		t := w.list(r.negative)
		slices.Reverse(t.Rows)
		for i := range t.Rows {
			t.Rows[i].Outcome = productOf(t.Rows[i].Outcome, -1)
		}
		return Table{Rows: t.Rows, Below: t.Above}
	}
	return w.listLoose(r)
}

func (t *table) list(n int) Table {
	den := &denominator{value: t.total}
	rows := make([]Row, n)
	for i := range rows {
		rows[i] = Row{t.outcomes[i], Number{low: fraction{&t.weights[i], den}}}
	}
	return Table{Rows: rows, Above: Number{low: fraction{sumWeights(t.weights[n:]), den}}}
}

func (w *work) listLoose(r *Roll) Table {
	t := w.near(r, chanceBits)
	from, to := len(t.outcomes)-t.negated().rowsLeaving(listedBits+1.01), t.rowsLeaving(listedBits+1.01)
	w.spend(float64(to-from) * (500 + 10*t.words()))
	var list Table
	for i := from; i < to; i++ {
		// A row too faint to tell from 0 may not be possible at all.
		if p := nearChance(&t.weights[i], t.total); p.low.sign() > 0 {
			list.Rows = append(list.Rows, Row{t.outcomes[i], p})
		}
	}
	if list.Rows[0].Outcome > r.lo {
		list.Below = w.chance(r, AtMost(list.Rows[0].Outcome-1))
	}
	if last := list.Rows[len(list.Rows)-1].Outcome; last < r.hi {
		list.Above = w.chance(r, AtLeast(last+1))
	}
	return list
}

// Quantile returns the lowest outcome x for which the chance of at most x
// reaches p; the median is at 1/2. It is [ErrUnproven] if bounds cannot tell,
// or if no outcome is the answer, as for p = 1 on an exploding die.
func (r *Roll) Quantile(ctx context.Context, p *big.Rat) (int64, error) {
	return calculate(ctx, func(w *work) int64 {
		if p.Sign() < 0 || p.Cmp(unity()) > 0 {
			fail(errors.New("a quantile lies between 0 and 1"))
		}
		switch r.shape {
		case finite:
			return r.table.quantile(p, false)
		case rising:
			return w.risingQuantile(r, p, false)
		case falling:
			return productOf(w.risingQuantile(r.negative, complement(p), true), -1)
		}
		t := w.near(r, chanceBits)
		low, high := around(p, chanceBits).Bounds()
		x := t.quantile(low, false)
		if low.Sign() <= 0 || high.Cmp(unity()) > 0 || x != t.quantile(high, false) {
			fail(ErrUnproven)
		}
		return x
	})
}

func (w *work) risingQuantile(r *Roll, p *big.Rat, past bool) int64 {
	if certain(p) {
		fail(ErrUnproven)
	}
	s := w.deepen(r, math.MaxFloat32, func(s resolution) bool { return s.table.quantile(p, past) <= s.horizon })
	return s.table.quantile(p, past)
}

// quantile is the first outcome whose running chance reaches p, or goes past it.
func (t *table) quantile(p *big.Rat, past bool) int64 {
	needed, rest := new(big.Int).DivMod(new(big.Int).Mul(p.Num(), t.total), p.Denom(), new(big.Int))
	if past || rest.Sign() != 0 {
		needed.Add(needed, one)
	}
	for i, x := range t.outcomes {
		if needed.Sub(needed, &t.weights[i]).Sign() <= 0 {
			return x
		}
	}
	return t.hi()
}

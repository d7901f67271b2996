package odds

import (
	"math/big"
	"slices"
	"sort"
)

// A table is a finite distribution: positive weights that add up to total.
// Once built it never changes, so tables share their weights freely.
type table struct {
	outcomes []int64 // rising
	weights  []big.Int
	total    *big.Int
}

var unitWeights = []big.Int{*big.NewInt(1)}

func sureTable(x int64) *table { return &table{[]int64{x}, unitWeights, one} }

func (t *table) lo() int64      { return t.outcomes[0] }
func (t *table) hi() int64      { return t.outcomes[len(t.outcomes)-1] }
func (t *table) rows() float64  { return float64(len(t.outcomes)) }
func (t *table) words() float64 { return float64(len(t.total.Bits())) }

// upTo is the number of outcomes that do not pass x.
func (t *table) upTo(x int64) int {
	return sort.Search(len(t.outcomes), func(i int) bool { return t.outcomes[i] > x })
}

func sumWeights(weights []big.Int) *big.Int {
	sum := new(big.Int)
	for i := range weights {
		sum.Add(sum, &weights[i])
	}
	return sum
}

func (t *table) weightOf(s Set) *big.Int {
	sum := new(big.Int)
	for i, x := range t.outcomes {
		if s.Has(x) {
			sum.Add(sum, &t.weights[i])
		}
	}
	return sum
}

func (t *table) chance(weight *big.Int) *big.Rat {
	return fraction{weight, &denominator{value: t.total}}.rat()
}

// fair reports whether t is consecutive outcomes of equal weight.
func (t *table) fair() bool {
	for i, x := range t.outcomes {
		if x != t.lo()+int64(i) || t.weights[i].Cmp(&t.weights[0]) != 0 {
			return false
		}
	}
	return true
}

func (t *table) equal(u *table) bool {
	return t == u || slices.Equal(t.outcomes, u.outcomes) &&
		slices.EqualFunc(t.weights, u.weights, func(a, b big.Int) bool { return a.Cmp(&b) == 0 })
}

// moved puts each outcome x at offset + stride×x, for a positive stride.
func (t *table) moved(offset, stride int64) *table {
	if offset == 0 && stride == 1 {
		return t
	}
	outcomes := make([]int64, len(t.outcomes))
	for i, x := range t.outcomes {
		outcomes[i] = sumOf(offset, productOf(stride, x))
	}
	return &table{outcomes, t.weights, t.total}
}

// compact undoes moved.
func (t *table) compact(offset, stride int64) *table {
	outcomes := make([]int64, len(t.outcomes))
	for i, x := range t.outcomes {
		outcomes[i] = differenceOf(x, offset) / stride
	}
	return &table{outcomes, t.weights, t.total}
}

// stride is the widest step that reaches every outcome from origin; 0 if there is no other.
func (t *table) stride(origin int64) int64 {
	var stride int64
	for _, x := range t.outcomes {
		if stride = gcd(stride, differenceOf(x, origin)); stride == 1 {
			break
		}
	}
	return stride
}

func (t *table) negated() *table {
	u := &table{slices.Clone(t.outcomes), slices.Clone(t.weights), t.total}
	slices.Reverse(u.outcomes)
	slices.Reverse(u.weights)
	for i, x := range u.outcomes {
		u.outcomes[i] = productOf(x, -1)
	}
	return u
}

// given keeps the rows in s, or returns nil if there are none.
func (w *work) givenTable(t *table, s Set) *table {
	u := &table{}
	for i, x := range t.outcomes {
		if s.Has(x) {
			u.outcomes, u.weights = append(u.outcomes, x), append(u.weights, t.weights[i])
		}
	}
	if len(u.outcomes) == 0 {
		return nil
	}
	u.total = sumWeights(u.weights)
	return w.reduced(u)
}

// cut folds every outcome past the horizon into one row just past it. The
// weights of t may fall short of its total: what is missing lies out there too.
func (w *work) cut(t *table, horizon int64) *table {
	if horizon == noCeiling {
		return t
	}
	n := t.upTo(horizon)
	rest := new(big.Int).Sub(t.total, sumWeights(t.weights[:n]))
	if rest.Sign() == 0 {
		return t
	}
	return w.reduced(&table{append(t.outcomes[:n:n], horizon+1), append(t.weights[:n:n], *rest), t.total})
}

// reduced divides out the factor that all weights share.
func (w *work) reduced(t *table) *table {
	common, rest := new(big.Int).Set(t.total), new(big.Int)
	for i := range t.weights {
		// The ends of a table are its likeliest coprime rows, so take them in turn.
		weight := &t.weights[i/2]
		if i%2 == 1 {
			weight = &t.weights[len(t.weights)-1-i/2]
		}
		w.spend(2 * productCost(t.words(), float64(len(common.Bits()))))
		if rest.Rem(weight, common).Sign() != 0 {
			common.GCD(nil, nil, common, rest)
		}
		if common.Cmp(one) == 0 {
			return t
		}
	}
	u := &table{t.outcomes, make([]big.Int, len(t.weights)), new(big.Int).Quo(t.total, common)}
	for i := range t.weights {
		w.spend(2 * productCost(u.words(), float64(len(common.Bits()))))
		u.weights[i].Set(rest.Quo(&t.weights[i], common))
	}
	return u
}

// mapTable gives each outcome a new value.
func (w *work) mapTable(t *table, f func(int64) int64) *table {
	values := make([]int64, len(t.outcomes))
	for i, x := range t.outcomes {
		w.spend(50 + t.words())
		values[i] = f(x)
	}
	sums := w.newTally(t.total, slices.Min(values), slices.Max(values), t.rows())
	for i, x := range values {
		sums.add(x, t.weights[i].Bits(), one.Bits())
	}
	return w.reduced(sums.table())
}

// combineTables applies f to every pair of outcomes.
func (w *work) combineTables(a, b *table, f func(x, y int64) int64) *table {
	if len(b.outcomes) == 1 {
		return w.mapTable(a, func(x int64) int64 { return f(x, b.lo()) })
	}
	each := 60 + productCost(a.words(), b.words())
	w.expect(a.rows() * b.rows() * each)
	sums := w.sparseTally(new(big.Int).Mul(a.total, b.total))
	for i, x := range a.outcomes {
		w.spend(b.rows() * each)
		for j, y := range b.outcomes {
			sums.add(f(x, y), a.weights[i].Bits(), b.weights[j].Bits())
		}
	}
	return w.reduced(sums.table())
}

// mixTables picks one of the tables, with chances in proportion to the weights.
func (w *work) mixTables(weights []big.Int, tables []*table) *table {
	if len(tables) == 1 {
		return tables[0]
	}
	all := sumWeights(weights)
	weights, tables = slices.Clone(weights), slices.Clone(tables)
	for i, t := range tables {
		// A long weight is often its table's own total, which need not multiply every row.
		if words := t.words(); len(weights[i].Bits()) > 8 && t.rows() > words {
			w.spend(10 * words * words)
			shared := new(big.Int).GCD(nil, nil, &weights[i], t.total)
			weights[i], tables[i] = *new(big.Int).Quo(&weights[i], shared), &table{t.outcomes, t.weights, new(big.Int).Quo(t.total, shared)}
		}
	}
	common := w.commonTotal(tables)
	lo, hi, rows := tables[0].lo(), tables[0].hi(), 0.0
	for _, t := range tables {
		lo, hi, rows = min(lo, t.lo()), max(hi, t.hi()), rows+t.rows()
	}
	sums := w.newTally(all.Mul(all, common), lo, hi, rows)
	scale := new(big.Int)
	for i, t := range tables {
		scale.Mul(scale.Quo(common, t.total), &weights[i])
		w.spend((t.rows() + 2) * (20 + 2*productCost(t.words(), float64(len(scale.Bits())))))
		for j, x := range t.outcomes {
			sums.add(x, scale.Bits(), t.weights[j].Bits())
		}
	}
	return w.reduced(sums.table())
}

// commonTotal is the least common multiple of the totals.
func (w *work) commonTotal(tables []*table) *big.Int {
	common := big.NewInt(1)
	for _, t := range slices.Backward(tables) {
		w.spend(2 * productCost(t.words(), float64(len(common.Bits()))))
		raiseToMultiple(common, t.total)
	}
	return common
}

// raiseToMultiple sets z to the least common multiple of z and x.
func raiseToMultiple(z, x *big.Int) {
	var factor big.Int
	if factor.Rem(z, x).Sign() != 0 {
		factor.GCD(nil, nil, x, &factor)
		z.Mul(z, factor.Quo(x, &factor))
	}
}

// weightsOf returns whole numbers in the same proportions as the chances.
func (w *work) weightsOf(chances ...*big.Rat) []big.Int {
	common := big.NewInt(1)
	pay := func(p *big.Rat) {
		w.spend(3 * productCost(float64(len(common.Bits())), float64(len(p.Denom().Bits()))))
	}
	for _, p := range chances {
		pay(p)
		raiseToMultiple(common, p.Denom())
	}
	w.hold(tableBytes(float64(len(chances)), float64(len(common.Bits()))))
	weights := make([]big.Int, len(chances))
	for i, p := range chances {
		pay(p)
		weights[i].Mul(weights[i].Quo(common, p.Denom()), p.Num())
	}
	return weights
}

package odds

import (
	"context"
	"math/big"
	"slices"
)

// Repeat returns the sum of count rolls of die. The count is rolled once.
func Repeat(ctx context.Context, count, die *Roll) (*Roll, error) {
	return PoolOf(count, die).Sum(ctx)
}

// repeat takes a count that cannot be negative.
func (w *work) repeat(count, die *Roll) *Roll {
	switch {
	case die.sure() || count.hi <= 1 && count.sure():
		return w.mul(count, die)
	case count.shape|die.shape == finite:
		return finiteRoll(w.randomSum(count.table, die.table, noCeiling))
	case die.shape == falling || die.shape == finite && die.hi <= 0:
		return w.neg(w.repeat(count, w.neg(die)))
	case count.shape == rising && die.lo >= 0 && die.shape != loose:
		// Only a bag is exact for dice that can show 0. For others it is just faster.
		k := w.newPacker()
		k.quick = die.lo > 0
		if sum := w.exactly(func() *Roll { return w.totalOfBag(k.asMany(count, 0, die), summing) }); sum != nil {
			return sum
		}
	}
	shape := die.shape | count.shape
	if count.shape != finite && die.lo <= 0 {
		shape = loose
	}
	lo, hi := productRange(count, die)
	sum := unlimited(Roll{
		shape: shape, lo: lo, hi: hi, size: count.size * die.size,
		moments: momentsFrom(func(m []*moments) *moments { return momentsOfRepeat(m[0], m[1]) }, count, die),
		unresolved: &unresolved{build: func(w *work, q request) *table {
			if q.bits == 0 && count.sure() && die.links != nil {
				return w.repeatLinks(die.links, count.lo, q.horizon)
			}
			counts := count.table
			if counts == nil || q.bits == 0 && die.lo > 0 {
				counts = w.resolve(count, q.reaching(q.horizon/max(die.lo, 1)).finer(2))
			}
			others := min(boundProduct(max(counts.lo()-1, 0), die.lo), boundProduct(counts.hi()-1, die.lo))
			return w.randomSum(counts, w.resolve(die, q.part(2*float64(counts.hi()), others)), q.horizon)
		}},
	})
	sum.fill = func(k *packer, from int64, each bag) bag {
		if from == 0 && die.lo >= 0 {
			return k.asMany(count, 0, k.asMany(die, 0, each))
		}
		dice := func(n int64) bag {
			return k.both(k.several(differenceOf(productOf(n, die.lo), from), each), k.several(n, k.asMany(die, die.lo, each)))
		}
		if count.shape == finite {
			return k.byOutcome(count, dice)
		}
		return k.both(dice(count.lo), k.asMany(count, count.lo, k.asMany(die, 0, each)))
	}
	return sum
}

// randomSum is Σ P(n)·dieⁿ by Horner's rule: from the largest count down, sum
// is what the dice add once the next lower count has been passed.
func (w *work) randomSum(counts, die *table, horizon int64) *table {
	if len(counts.outcomes) > 1 {
		w.expectRandomSum(counts, die, horizon)
	}
	sum, passed := sureTable(0), new(big.Int)
	for i, n := range slices.Backward(counts.outcomes) {
		if passed.Sign() != 0 {
			sum = w.withZero(sum, passed, &counts.weights[i])
		}
		passed.Add(passed, &counts.weights[i])
		var lower int64
		if i > 0 {
			lower = counts.outcomes[i-1]
		}
		reach := horizonLess(horizon, boundProduct(lower, die.lo()))
		switch {
		case n == lower:
		case horizon == noCeiling:
			sum = w.addTables(sum, w.repeatTable(die, n-lower), reach)
		default:
			sum = w.addTables(sum, w.byDoubling(die, n-lower, horizonLess(reach, sum.lo())), reach)
		}
	}
	return w.cut(sum, horizon)
}

func (w *work) expectRandomSum(counts, die *table, horizon int64) {
	most := float64(counts.hi())
	rows := max(most*(die.rows()-1), counts.rows())
	if horizon != noCeiling {
		rows = min(rows, float64(horizon)-min(0, most*float64(die.lo())))
	}
	words := wordsOfPower(die.total, counts.hi()) + counts.words()
	w.holdTable(rows, words)
	w.expect(counts.rows() * rows * (30 + 2*words))
}

// withZero mixes t with a sure 0, in the ratio of the two weights.
func (w *work) withZero(t *table, weight, zeroWeight *big.Int) *table {
	added, rest := new(big.Int).QuoRem(new(big.Int).Mul(t.total, zeroWeight), weight, new(big.Int))
	if rest.Sign() != 0 {
		return w.mixTables([]big.Int{*weight, *zeroWeight}, []*table{t, sureTable(0)})
	}
	u := &table{slices.Clone(t.outcomes), slices.Clone(t.weights), new(big.Int).Add(t.total, added)}
	if i, found := slices.BinarySearch(u.outcomes, 0); found {
		u.weights[i] = *added.Add(added, &u.weights[i])
	} else {
		u.outcomes, u.weights = slices.Insert(u.outcomes, i, 0), slices.Insert(u.weights, i, *added)
	}
	return u
}

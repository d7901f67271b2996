package odds

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
)

// A Roll is the odds of a whole number. Only this package's functions make one.
type Roll struct {
	table *table // nil if the roll is unlimited
	shape shape
	lo    int64 // no outcome is below lo or above hi
	hi    int64
	// size is at least 1 and at least E[X⁸]^(1/8); +Inf if no bound is known.
	size float64
	// moments is nil, or returns nil, when they are not known exactly.
	moments func(*work) *moments
	cap     *capping
	*unresolved
}

// A shape says which way a roll is unlimited. The shape of a sum is the union
// of the shapes of its parts.
type shape uint8

const (
	finite  shape = 0
	rising  shape = 1 // exact up to any horizon
	falling shape = 2 // the negative of a rising roll
	loose   shape = 3 // known only within bounds
)

func finiteRoll(t *table) *Roll {
	return &Roll{
		table: t, lo: t.lo(), hi: t.hi(), size: reach(t.lo(), t.hi()),
		moments: lazily(func(w *work) *moments { return w.momentsOfTable(t) }),
	}
}

// reach is the size of anything that lies between lo and hi.
func reach(lo, hi int64) float64 { return max(1, math.Abs(float64(lo)), math.Abs(float64(hi))) }

// sure reports whether r has only one outcome, which is then r.lo.
func (r *Roll) sure() bool { return r.table != nil && r.lo == r.hi }

func (r *Roll) same(other *Roll) bool {
	return r == other || r.table != nil && other.table != nil && r.table.equal(other.table)
}

// Const returns the roll that is always x.
func Const(x int64) *Roll { return finiteRoll(sureTable(x)) }

// Die returns a fair die with faces from 1 to sides.
func Die(ctx context.Context, sides int64) (*Roll, error) {
	return calculate(ctx, func(w *work) *Roll {
		if sides < 1 {
			fail(fmt.Errorf("a die cannot have %d sides", sides))
		}
		return finiteRoll(w.fairTable(sides))
	})
}

func (w *work) fairTable(sides int64) *table {
	w.holdTable(float64(sides), 1)
	t := &table{make([]int64, sides), make([]big.Int, sides), big.NewInt(sides)}
	for i := range t.outcomes {
		t.outcomes[i], t.weights[i] = int64(i+1), unitWeights[0]
	}
	return t
}

// DieOf returns a die whose faces are equally likely, so a repeated face weighs more.
func DieOf(face int64, more ...int64) *Roll {
	copies := map[int64]int{face: 1}
	for _, x := range more {
		copies[x]++
	}
	var common int64
	for _, n := range copies {
		common = gcd(common, int64(n))
	}
	for x := range copies {
		copies[x] /= int(common)
	}
	return finiteRoll(tableOfCopies(copies))
}

func tableOfCopies(copies map[int64]int) *table {
	t := &table{}
	for _, x := range slices.Sorted(maps.Keys(copies)) {
		if copies[x] > 0 {
			t.outcomes, t.weights = append(t.outcomes, x), append(t.weights, *big.NewInt(int64(copies[x])))
		}
	}
	t.total = sumWeights(t.weights)
	return t
}

// Weighted returns the roll whose chances are in proportion to the weights.
func Weighted(ctx context.Context, weights map[int64]*big.Rat) (*Roll, error) {
	return calculate(ctx, func(w *work) *Roll {
		w.holdTable(float64(len(weights)), 1)
		t := &table{}
		var chances []*big.Rat
		for _, x := range slices.Sorted(maps.Keys(weights)) {
			switch weights[x].Sign() {
			case -1:
				fail(fmt.Errorf("the weight of %d is negative", x))
			case 1:
				t.outcomes, chances = append(t.outcomes, x), append(chances, weights[x])
			}
		}
		if len(chances) == 0 {
			fail(errors.New("a roll needs an outcome whose weight is above 0"))
		}
		t.weights = w.weightsOf(chances...)
		t.total = sumWeights(t.weights)
		return finiteRoll(w.reduced(t))
	})
}

// Finite reports whether r is a finite table of exact chances.
func (r *Roll) Finite() bool { return r.table != nil }

// Range returns limits that no outcome passes. A finite roll reaches both. An
// unlimited one may not, and a side with no limit is math.MinInt64 or math.MaxInt64.
func (r *Roll) Range() (lo, hi int64) { return r.lo, r.hi }

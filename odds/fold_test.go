package odds

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func poolOfHeaps(heaps []heap) Pool {
	return Join(each(heaps, func(h heap) Pool { return Pool{count: Const(int64(h.n)), die: finiteRoll(h.table), deck: h.deck} })...)
}

func TestFoldEqualsItsReference(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	step := func(state, face int64, counts []int) (int64, error) {
		return (state*7 + (face+9)*int64(counts[0]*counts[0]+3*counts[1]+1)) % 11, nil
	}
	for range 200 {
		heaps, _ := anyHeaps(random)
		split := random.IntN(len(heaps) + 1)
		first := 0
		for _, h := range heaps[:split] {
			first += h.n
		}
		count := func(dice []int64, face int64) int {
			return len(slices.DeleteFunc(slices.Clone(dice), func(x int64) bool { return x != face }))
		}
		folded, sets, straights := plainOdds{}, plainOdds{}, plainOdds{}
		everyHand(heaps, func(dice []int64, p *big.Rat) {
			var state, set, straight int64
			for _, face := range facesOf(heaps) {
				state, _ = step(state, face, []int{count(dice[:first], face), count(dice[first:], face)})
				run := int64(0)
				for slices.Contains(dice, face+run) {
					run++
				}
				set, straight = max(set, int64(count(dice, face))), max(straight, run)
			}
			folded.add(state, p)
			sets.add(set, p)
			straights.add(straight, p)
		})
		ctx := t.Context()
		expectTable(t, "fold", folded, func(*work) *table {
			return must(Fold(ctx, 0, step, poolOfHeaps(heaps[:split]), poolOfHeaps(heaps[split:]))).table
		})
		expectTable(t, "largest set", sets, func(*work) *table { return must(poolOfHeaps(heaps).LargestSet(ctx)).table })
		expectTable(t, "longest straight", straights, func(*work) *table { return must(poolOfHeaps(heaps).LongestStraight(ctx)).table })
	}
}

func TestFoldAfterOtherSteps(t *testing.T) {
	d2 := DieOf(1, 2)
	// The top two of three d2 are alike unless exactly one die shows 2.
	expectTable(t, "kept", plainOdds{1: big.NewRat(3, 8), 2: big.NewRat(5, 8)}, func(*work) *table {
		return must(PoolOf(Const(3), d2).KeepHighest(2).LargestSet(t.Context())).table
	})
	if _, err := PoolOf(Const(2), d2).Explode(Explosion{On: Only(2)}).LargestSet(t.Context()); !errors.Is(err, ErrUnproven) {
		t.Errorf("an unlimited pool: %v", err)
	}
}

// ruin is a walk between 0 and top, by the given steps.
func ruin(start, top int64, steps *Roll) Process {
	return Process{Const(start), func(ctx context.Context, at int64) (*Roll, error) {
		if at <= 0 || at >= top {
			return Const(at), nil
		}
		return Add(ctx, Const(at), steps)
	}}
}

func TestGamblersRuin(t *testing.T) {
	ctx := t.Context()
	// A fair walk from k ends at n with chance k/n, after k(n−k) moves; here a third of the steps stand still.
	fair := ruin(3, 10, DieOf(-1, 0, 1))
	expectTable(t, "fair", plainOdds{0: big.NewRat(7, 10), 10: big.NewRat(3, 10)}, func(*work) *table { return must(fair.Final(ctx)).table })
	if steps, err := fair.MeanSteps(ctx); err != nil || steps.String() != "63/2" {
		t.Errorf("mean steps %v, %v", steps, err)
	}
	// At odds of 2 to 1 against, it is (2ᵏ−1)/(2ⁿ−1).
	expectTable(t, "unfair", plainOdds{0: big.NewRat(24, 31), 5: big.NewRat(7, 31)}, func(*work) *table {
		return must(ruin(3, 5, DieOf(-1, -1, 1)).Final(ctx)).table
	})
	expectTable(t, "two steps", plainOdds{0: big.NewRat(1, 2), 1: big.NewRat(1, 4), 3: big.NewRat(1, 4)}, func(*work) *table {
		return must(ruin(1, 9, DieOf(-1, 1)).After(ctx, 2)).table
	})
	expectTable(t, "long over", plainOdds{0: unity()}, func(*work) *table { return must(ruin(3, 9, Const(-1)).After(ctx, 1<<30)).table })
}

func TestFinalIsWhereManyStepsLead(t *testing.T) {
	random, ctx := rand.New(rand.NewPCG(5, 5)), t.Context()
	for range 30 {
		steps := []*Roll{Const(0), Const(1)}
		for range 5 {
			steps = append(steps, DieOf(random.Int64N(2), random.Int64N(7), random.Int64N(7), random.Int64N(7)))
		}
		p := Process{DieOf(1, 5, 6), func(_ context.Context, at int64) (*Roll, error) { return steps[at], nil }}
		meanSteps := 0.0
		for n := range 100 {
			meanSteps += must(must(p.After(ctx, n)).P(ctx, AtLeast(2))).Float64()
		}
		gap := must(must(p.Final(ctx)).P(ctx, Only(0))).Sub(must(must(p.After(ctx, 100)).P(ctx, Only(0)))).Float64()
		if stepGap := must(p.MeanSteps(ctx)).Float64() - meanSteps; gap*gap+stepGap*stepGap > 1e-18 {
			t.Errorf("the chance is off by %v, and the steps by %v", gap, stepGap)
		}
	}
}

func TestATrappedProcess(t *testing.T) {
	steps := []*Roll{Const(0), DieOf(0, 2), Const(3), Const(4), Const(3)}
	_, err := Process{Const(1), func(_ context.Context, at int64) (*Roll, error) { return steps[at], nil }}.Final(t.Context())
	if trapped, _ := errors.AsType[*TrappedError](err); trapped == nil || trapped.State < 3 || !errors.Is(err, ErrEndless) {
		t.Errorf("got %v", err)
	}
}

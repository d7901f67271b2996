package odds_test

import (
	"context"
	"fmt"

	"github.com/pipsdice/pips/odds"
)

func Example() {
	ctx := context.Background()
	d6, _ := odds.Die(ctx, 6)
	score, _ := odds.PoolOf(odds.Const(4), d6).KeepHighest(3).Sum(ctx)
	best, _ := score.P(ctx, odds.Only(18))
	fmt.Println(best)
	// Output: 7/432
}

func ExampleExplosion() {
	ctx := context.Background()
	d6, _ := odds.Die(ctx, 6)
	rule := odds.Explosion{On: odds.Only(6), Capped: true, Cap: 1}
	capped, _ := odds.PoolOf(odds.Const(1), d6).Explode(rule).Sum(ctx)
	unlimited, _ := capped.Uncapped(ctx)

	mean, _ := capped.Mean(ctx)
	interrupted, _ := capped.Interrupted(ctx)
	unlimitedMean, _ := unlimited.Mean(ctx)
	fmt.Println(mean, interrupted, unlimitedMean)
	// Output: 49/12 1/36 21/5
}

func ExampleThen() {
	ctx := context.Background()
	d20, _ := odds.Die(ctx, 20)
	d8, _ := odds.Die(ctx, 8)
	damage, _ := odds.Then(ctx, d20, func(_ context.Context, attack int64) (*odds.Roll, error) {
		if attack >= 11 {
			return d8, nil
		}
		return odds.Const(0), nil
	})
	mean, _ := damage.Mean(ctx)
	fmt.Println(mean)
	// Output: 9/4
}

func ExampleRoll_Table() {
	table, _ := odds.DieOf(0, 0, 1, 3).Table(context.Background())
	for _, row := range table.Rows {
		fmt.Println(row.Outcome, row.P)
	}
	// Output:
	// 0 1/2
	// 1 1/4
	// 3 1/4
}

func ExampleFold() {
	ctx := context.Background()
	d6, _ := odds.Die(ctx, 6)
	pairs, _ := odds.Fold(ctx, 0, func(pairs, _ int64, counts []int) (int64, error) {
		return pairs + int64(counts[0]/2), nil
	}, odds.PoolOf(odds.Const(4), d6))
	two, _ := pairs.P(ctx, odds.Only(2))
	fmt.Println(two)
	// Output: 2/27
}

func ExampleProcess() {
	// Roll until two sixes come in a row. The state is the length of the streak.
	streak := odds.Process{Start: odds.Const(0), Step: func(_ context.Context, n int64) (*odds.Roll, error) {
		if n == 2 {
			return odds.Const(n), nil
		}
		return odds.DieOf(0, 0, 0, 0, 0, n+1), nil
	}}
	rolls, _ := streak.MeanSteps(context.Background())
	fmt.Println(rolls)
	// Output: 42
}

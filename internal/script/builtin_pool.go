package script

import (
	"maps"
	"math/big"
	"slices"

	"go.starlark.net/starlark"

	"github.com/pipsdice/pips/odds"
)

func askingPools() []Entry {
	count := func(c *call) starlark.Value { return c.roll(matches(c), nil) }
	keeping := func(keep func(odds.Pool, int) odds.Pool) func(*call) starlark.Value {
		return func(c *call) starlark.Value {
			return c.total(keep(c.poolArg().numbers(), c.within("n", 0, maxPool)))
		}
	}
	return []Entry{
		{"pool_of(count, roll)", "A pool of any die, even an unlimited one. The count may be 0.", "pool_of(3, d6!).mean()", "63/5",
			func(c *call) starlark.Value {
				if isRoll(c.arg("count")) {
					c.refuse("pool_of: count must be a whole number, not a roll", "roll it first: roll_map(lambda n: pool_of(n, d6).sum(), d4)")
				}
				return c.pool([]group{{n: c.whole("count"), die: c.anyRoll(c.arg("roll"))}})
			}},
		{"deal(count, cards)", "A pool drawn without replacement from a list of cards, or a dict of card to copies.",
			`deal(2, {"ace": 4, "other": 48}).count("ace").pmf(2)`, "1/221", deal},
		{"pool.sum()", "The total of the dice. Tuples add element by element.", "2d6.sum().remove(7).pmf(2)", "1/30",
			func(c *call) starlark.Value { return c.rollArg("pool") }},
		{"pool.highest(n)", "The total of the `n` highest dice.", "4d6.highest(3).pmf(18)", "7/432", keeping(odds.Pool.KeepHighest)},
		{"pool.lowest(n)", "The total of the `n` lowest dice.", "2d20.lowest(1).pmf(20)", "1/400", keeping(odds.Pool.KeepLowest)},
		{"pool.pick(ranks)", "The total of the dice of those ranks, 1 being the highest.", "3d6.pick([1, 3]).mean()", "7", pick},
		{"pool.count(spec)", "How many dice match.", "3d6.count(5..).mean()", "1", count},
		{"count(pool, spec)", "The same.", "count(200d6, 6).mean()", "100/3", count},
		{"pool.order_stat(k)", "The `k`-th highest die.", "3d6.order_stat(3).pmf(6)", "1/216", orderStat},
		{"order_stat(pool, k)", "The same.", "order_stat(2d20, 1).pmf(1)", "1/400", orderStat},
		{"pool.middle_of(keep)", "The total of the middle dice. If one more must go, it is a high one.", "3d20.middle_of(1).mean()", "21/2", middleOf},
		{"middle_of(pool, keep)", "The same.", "middle_of(2d6, 1).pmf(6)", "1/36", middleOf},
		{"pool.p_any(spec=None)", "The chance that at least one die matches. With no `spec`, every die does.", "2d6.p_any(6)", "11/36",
			func(c *call) starlark.Value { return c.chance(matches(c).P(c.ctx, odds.AtLeast(1))) }},
		{"pool.p_none(spec=None)", "The chance that no die matches.", "2d6.p_none([1, 2])", "4/9",
			func(c *call) starlark.Value { return c.chance(matches(c).P(c.ctx, odds.Only(0))) }},
		{"pool.p_at_least(k, spec=None)", "The chance that `k` or more dice match.", "3d6.p_at_least(2, 4..)", "1/2",
			func(c *call) starlark.Value { return c.chance(matches(c).P(c.ctx, odds.AtLeast(c.whole("k")))) }},
		{"pool_map(pool, map_fn)", "The roll of `map_fn(faces)`, where `faces` lists the dice in pool order. It goes through every combination.",
			"pool_map(2d6, lambda faces: faces[0] - faces[1]).pmf(0)", "1/6", poolMap},
	}
}

func deal(c *call) starlark.Value {
	deck, size := map[int64]int{}, int64(0)
	for card, weight := range c.weights("cards") {
		if !weight.IsInt() || weight.Num().BitLen() > 31 {
			c.wrong("each number of copies", "a whole number below two billion", c.number(odds.Exactly(weight), plainNumber))
		}
		deck[card], size = int(weight.Num().Int64()), size+weight.Num().Int64()
	}
	return c.pool([]group{{n: int64(c.within("count", 0, size)), die: c.topCard(deck), deck: deck}})
}

func (in *interpreter) topCard(deck map[int64]int) *roll {
	weights := map[int64]*big.Rat{}
	for card, copies := range deck {
		weights[card] = big.NewRat(int64(copies), 1)
	}
	return in.coded(odds.Weighted(in.ctx, weights))
}

func pick(c *call) starlark.Value {
	p, list := c.poolArg(), []starlark.Value{c.arg("ranks")}
	if b, ok := list[0].(band); ok {
		list[0] = c.call(starlark.Universe["range"], starlark.MakeInt64(max(b.lo, 1)), starlark.MakeInt64(min(b.hi, p.size())+1))
	}
	var ranks []int
	for _, v := range flattened(c, list) {
		rank := c.wholeOf("a rank", v)
		if rank < 1 || rank > p.size() || slices.Contains(ranks, int(rank)) {
			c.wrong("each rank", "given once, and from 1 to the number of dice", v)
		}
		ranks = append(ranks, int(rank))
	}
	return c.total(p.numbers().Pick(ranks...))
}

func orderStat(c *call) starlark.Value {
	p := c.poolArg()
	return c.total(p.numbers().Pick(c.within("k", 1, p.size())))
}

func middleOf(c *call) starlark.Value {
	p := c.poolArg()
	keep := c.within("keep", 1, p.size())
	return c.total(p.numbers().DropLowest((int(p.size()) - keep) / 2).KeepLowest(keep))
}

// matches is how many dice match the spec.
func matches(c *call) *odds.Roll {
	p, s := c.poolArg(), odds.Set{}.Not()
	const forTotal = "for the chance that a total is k or more, write roll.p_ge(k)"
	switch {
	case c.given("spec") || c.name == "count":
		s = c.spec("spec", p.kinds()...)
	case !isPool(c.self):
		c.refuse(c.name+" counts the dice that match, but is not told which faces do", "add them, as in "+c.Example+"; "+forTotal)
	case c.name == "p_at_least":
		c.noteOnce("p_at_least(k) with no faces asks only whether the pool has k dice; " + forTotal + ".")
	}
	return c.odds(p.dice().Count(c.ctx, s, odds.Set{}))
}

func poolMap(c *call) starlark.Value {
	var draws []draw
	for _, g := range c.poolArg().groups {
		first := len(draws)
		draws = append(draws, slices.Repeat([]draw{func(seen []starlark.Value) *roll {
			if g.deck == nil || len(seen) <= first {
				return g.die
			}
			left := maps.Clone(g.deck)
			for _, card := range seen[first:] {
				left[c.code(card)]--
			}
			return c.topCard(left)
		}}, int(g.n))...)
	}
	fn := c.callerFor(c.function("map_fn"), c.poolArg().kinds())
	return c.decideDraws(draws, func(faces []starlark.Value) starlark.Value { return fn(starlark.NewList(slices.Clone(faces))) })
}

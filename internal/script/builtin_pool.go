package script

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/pipsdice/pips/odds"
)

func askingPools() []Entry {
	count := func(c *call) starlark.Value {
		return c.roll(c.poolArg("pool").dice().Count(c.ctx, c.spec("spec"), odds.Set{}))
	}
	return []Entry{
		{"pool.sum()", "The total of the dice.", "2d6.sum().remove(7).pmf(2)", "1/30",
			func(c *call) starlark.Value { return c.rollArg("pool") }},
		{"pool.count(spec)", "How many dice match.", "3d6.count(5..).mean()", "1", count},
		{"count(pool, spec)", "The same.", "count(200d6, 6).mean()", "100/3", count},
		{"pool.order_stat(k)", "The `k`-th highest die.", "3d6.order_stat(3).pmf(6)", "1/216", orderStat},
		{"order_stat(pool, k)", "The same.", "order_stat(2d20, 1).pmf(1)", "1/400", orderStat},
		{"pool.middle_of(keep)", "The total of the middle dice. If one more must go, it is a high one.", "3d20.middle_of(1).mean()", "21/2", middleOf},
		{"middle_of(pool, keep)", "The same.", "middle_of(2d6, 1).pmf(6)", "1/36", middleOf},
		{"pool.p_any(spec=None)", "The chance that at least one die matches. With no `spec`, every die does.", "2d6.p_any(6)", "11/36",
			func(c *call) starlark.Value { return matching(c, odds.AtLeast(1)) }},
		{"pool.p_none(spec=None)", "The chance that no die matches.", "2d6.p_none([1, 2])", "4/9",
			func(c *call) starlark.Value { return matching(c, odds.Only(0)) }},
		{"pool.p_at_least(k, spec=None)", "The chance that `k` or more dice match.", "3d6.p_at_least(2, 4..)", "1/2",
			func(c *call) starlark.Value { return matching(c, odds.AtLeast(c.whole("k"))) }},
		{"pool_map(pool, map_fn)", "The roll of `map_fn(faces)`, where `faces` lists the dice in pool order. It goes through every combination.",
			"pool_map(2d6, lambda faces: faces[0] - faces[1]).pmf(0)", "1/6", poolMap},
	}
}

func orderStat(c *call) starlark.Value {
	p := c.poolArg("pool")
	return c.total(p.dice().Pick(c.within("k", 1, p.size())))
}

func middleOf(c *call) starlark.Value {
	p := c.poolArg("pool")
	keep := c.within("keep", 1, p.size())
	return c.total(p.dice().DropLowest((int(p.size()) - keep) / 2).KeepLowest(keep))
}

func matching(c *call, howMany odds.Set) starlark.Value {
	s := odds.Set{}.Not()
	if c.given("spec") {
		s = c.spec("spec")
	}
	return c.chance(c.odds(c.poolArg("pool").dice().Count(c.ctx, s, odds.Set{})).P(c.ctx, howMany))
}

func poolMap(c *call) starlark.Value {
	var dice []*roll
	for _, g := range c.poolArg("pool").groups {
		dice = append(dice, slices.Repeat([]*roll{g.die}, int(g.n))...)
	}
	fn := c.function("map_fn")
	return c.decide(dice, func(faces []starlark.Value) starlark.Value { return c.call(fn, starlark.NewList(slices.Clone(faces))) })
}

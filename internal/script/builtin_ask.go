package script

import (
	"errors"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/pipsdice/pips/odds"
)

func askingRolls() []Entry {
	comparing := func(op syntax.Token) func(*call) starlark.Value {
		return func(c *call) starlark.Value {
			if r := c.rollArg("roll"); r.symbolic && op == syntax.EQL {
				return c.chance(r.odds.P(c.ctx, odds.Only(c.sought(c.arg("value")))))
			}
			return c.chance(c.compareRolls(op, c.self, c.fraction("value")).odds.P(c.ctx, odds.Only(1)))
		}
	}
	at := func(num, den int64) func(*call) starlark.Value {
		return func(c *call) starlark.Value { return quantile(c, big.NewRat(num, den)) }
	}
	return []Entry{
		{"roll.p(spec=None)", "The chance of an event, or that the roll matches.", "(d20 + 5 >= 15).p()", "11/20", chanceOf},
		{"roll.pmf(value)", "The chance of exactly that outcome.", "2d6.pmf(7)", "1/6", comparing(syntax.EQL)},
		{"roll.cdf(value)", "The chance of that outcome or less.", "2d6.cdf(4)", "1/6", comparing(syntax.LE)},
		{"roll.p_ge(value)", "The chance of that outcome or more.", "d6!.p_ge(13)", "1/36", comparing(syntax.GE)},
		{"roll.mean(fn=None)", "The average outcome, or the average of `fn(outcome)`.", "4d6kh3.mean()", "15869/1296", mean},
		{"roll.variance()", "The mean squared distance from the mean.", "d6.variance()", "35/12",
			func(c *call) starlark.Value { return c.amount(c.numbers("roll").Variance(c.ctx)) }},
		{"roll.stddev()", "The square root of the variance.", `"%.3f" % d6.stddev()`, "1.708",
			func(c *call) starlark.Value { return c.amount(c.root(c.exact(c.numbers("roll").Variance(c.ctx))), nil) }},
		{"roll.median()", "The lowest outcome that half of the rolls do not pass.", "d6.median()", "3", at(1, 2)},
		{"roll.quantile(p)", "The lowest outcome that a share `p` of the rolls do not pass.", "d20.quantile(0.9)", "18",
			func(c *call) starlark.Value {
				p, exact := c.fraction("p").n.Exact()
				if !exact || p.Sign() < 0 || p.Cmp(big.NewRat(1, 1)) > 0 {
					c.wrong("p", "an exact number from 0 to 1", c.arg("p"))
				}
				return quantile(c, p)
			}},
		{"roll.min()", "The lowest possible outcome.", "3d6!.min()", "3", at(0, 1)},
		{"roll.max()", "The highest possible outcome.", "3d6.max()", "18", at(1, 1)},
		{"roll.support_size()", "The number of possible outcomes.", "2d6.support_size()", "11", func(c *call) starlark.Value {
			if !c.rollArg("roll").odds.Finite() {
				c.refuse("the outcomes of an unlimited roll cannot be counted", hintClamp)
			}
			return starlark.MakeInt(len(c.rows(c.rollArg("roll").odds)))
		}},
		{"roll.p_capped()", "The chance that a cap cuts an explosion short.", "explode(d6, 1).p_capped()", "1/36",
			func(c *call) starlark.Value { return c.chance(c.rollArg("roll").odds.Interrupted(c.ctx)) }},
	}
}

func chanceOf(c *call) starlark.Value {
	of := c.rollArg("roll")
	if fn, ok := c.arg("spec").(starlark.Callable); ok && !of.odds.Finite() {
		of = c.decide([]*roll{of}, func(seen []starlark.Value) starlark.Value { return starlark.Bool(c.passes(fn, seen[0])) })
		return c.chance(of.odds.P(c.ctx, odds.Only(1)))
	}
	if c.given("spec") {
		return c.chance(of.odds.P(c.ctx, c.spec("spec", of)))
	}
	r := of.odds
	if lo, hi := r.Range(); lo < 0 || hi > 1 {
		c.refuse("p() without an argument needs an event, but this roll is not just 0 or 1", "say which outcomes, as in (roll >= 4).p() or roll.p(4..)")
	}
	return c.chance(r.P(c.ctx, odds.Only(1)))
}

func mean(c *call) starlark.Value {
	if !c.given("fn") {
		return c.amount(c.numbers("roll").Mean(c.ctx))
	}
	r, fn := c.rollArg("roll"), c.function("fn")
	if !r.odds.Finite() {
		c.check(odds.ErrUnproven)
	}
	// Outcomes with one value are weighed together.
	var values []odds.Number
	index := map[starlark.Value]int64{}
	kinds := c.mapped(r.odds, func(x int64) int64 {
		v := c.call(fn, r.outcome(x))
		if !isRoll(v) && c.numeric(v) == nil {
			c.refuse("the function gave "+describe(v)+", which has no mean", "return a number on every path through it")
		}
		c.cappedFigure = c.cappedFigure || isCapped(v)
		if _, known := index[v]; !known {
			if index[v] = int64(len(values)); isRoll(v) {
				values = append(values, c.exact(c.asRoll(v).numbers().Mean(c.ctx)))
			} else {
				values = append(values, c.numeric(v).n)
			}
		}
		return index[v]
	})
	var sum odds.Number
	for _, row := range c.rows(kinds) {
		sum = sum.Add(row.P.Mul(values[row.Outcome]))
	}
	return c.amount(sum, nil)
}

func quantile(c *call, p *big.Rat) starlark.Value {
	x, err := c.numbers("roll").Quantile(c.ctx, p)
	if errors.Is(err, odds.ErrUnproven) {
		c.refuse("no "+c.name+" can be given for this unlimited roll", hintClamp)
	}
	c.check(err)
	return starlark.MakeInt64(x)
}

package script

import (
	"math/big"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/pipsdice/pips/odds"
)

func arithmetic() []Entry {
	rounding := func(round func(*big.Rat) *big.Int) func(*call) starlark.Value {
		return func(c *call) starlark.Value { return starlark.MakeBigInt(c.rounded(c.fraction("x").n, round)) }
	}
	return []Entry{
		{"sum(value, start=0)", "The total of a pool, or of a list of numbers and rolls.", "sum([d4, d6, 1]).mean()", "7", sum},
		{"max(*values, key=None)", "The highest of several numbers or rolls.", "max(0, d8 - 2).pmf(0)", "1/4",
			func(c *call) starlark.Value { return extreme(c, 1) }},
		{"min(*values, key=None)", "The lowest of several numbers or rolls.", "min(d20, d20).pmf(20)", "1/400",
			func(c *call) starlark.Value { return extreme(c, -1) }},
		{"abs(x)", "The distance of a number or roll from 0.", "abs(d6 - d6).pmf(5)", "1/18", absolute},
		{"round(x, digits=0)", "The nearest number with that many decimals. Halves go away from zero.", "round(2/3, 2)", "0.67", round},
		{"floor(x)", "A number rounded down.", "floor(-7/2)", "-4", rounding(floorOf)},
		{"ceil(x)", "A number rounded up.", "ceil(7/2)", "4", rounding(ceilOf)},
		{"int(x, base=None)", "A number without its fraction, or the number that a text spells.", "int(-7/2)", "-3", integer},
		{"float(x)", "The exact number that a text spells. A number stays as it is.", `float("0.1") * 3 == 0.3`, "True", exactFloat},
		{"sorted(values, key=None, reverse=False)", "A sorted list.", "sorted([1, 1/3, 0.5])", "[1/3, 0.5, 1]", sorted},
	}
}

func sum(c *call) starlark.Value {
	values, total := []starlark.Value{c.arg("value")}, c.arg("start")
	if !isRoll(values[0]) {
		values = c.list("value")
	}
	for _, v := range values {
		if isRoll(v) {
			v = c.asRoll(v)
		}
		total = c.binary(syntax.PLUS, total, v)
	}
	return total
}

func (c *call) key(v starlark.Value) starlark.Value {
	if !c.given("key") {
		return v
	}
	return c.call(c.function("key"), v)
}

func extreme(c *call, sign int) starlark.Value {
	values := []starlark.Value(c.rest("values"))
	if len(values) == 1 && isRoll(values[0]) {
		c.refuse(c.name+" of one roll could mean two things",
			"write 3d6kh1 or 3d6kl1 for the highest or lowest die, and roll."+c.name+"() for the furthest outcome")
	} else if len(values) == 1 {
		values = c.listOf("its one argument", values[0])
	}
	if len(values) == 0 {
		c.misuse("needs at least one value")
	}
	if slices.ContainsFunc(values, isRoll) && !c.given("key") {
		return extremeRoll(c, values, sign)
	}
	best, bestKey := values[0], c.key(values[0])
	for _, v := range values[1:] {
		if key := c.key(v); c.compare(key, bestKey, 0) == sign {
			best, bestKey = v, key
		}
	}
	return best
}

func extremeRoll(c *call, values []starlark.Value, sign int) *roll {
	rolls, event := make([]*odds.Roll, len(values)), true
	for i, v := range values {
		r := c.asRoll(v)
		if r == nil {
			c.wrong("each value", "a roll or a whole number", v)
		}
		rolls[i], event = r.numbers(), event && r.event
	}
	pick := odds.Max
	if sign < 0 {
		pick = odds.Min
	}
	result := c.roll(pick(c.ctx, rolls[0], rolls[1:]...))
	result.event = event
	return result
}

func absolute(c *call) starlark.Value {
	x := counted(c.arg("x"))
	switch n, whole := x.(starlark.Int); {
	case isRoll(x):
		return c.roll(odds.Abs(c.ctx, c.numbers("x")))
	case whole && n.Sign() >= 0:
		return n
	case whole:
		return c.unary(syntax.MINUS, n)
	}
	n := c.fraction("x")
	if _, known := n.n.Cmp(odds.Number{}); !known {
		// The bounds straddle 0, so their mirror image taken twice covers the distance.
		return c.number(n.n.Add(n.n.Sub(n.n)), amountNumber)
	}
	if c.order(n.n, odds.Number{}) < 0 {
		return c.unary(syntax.MINUS, n)
	}
	return n
}

func round(c *call) starlark.Value {
	x, digits := c.fraction("x"), c.within("digits", -100, 1000)
	unit := c.power(wholeNumber(big.NewInt(10)), wholeNumber(big.NewInt(int64(-digits))))
	rounded := wholeNumber(c.rounded(c.quotient(x.n, unit), roundOf)).Mul(unit)
	v := c.number(rounded, x.kind)
	if n, ok := v.(*number); ok {
		exact, _ := rounded.Exact()
		n.spelling = strings.TrimRight(exact.FloatString(digits), "0")
	}
	return v
}

func integer(c *call) starlark.Value {
	x := c.arg("x")
	switch n, fraction := x.(*number); {
	case fraction:
		return starlark.MakeBigInt(c.rounded(n.n, truncated))
	case isRoll(x):
		return c.asRoll(x)
	case c.given("base"):
		return c.call(starlark.Universe["int"], x, c.arg("base"))
	}
	return c.call(starlark.Universe["int"], x)
}

func exactFloat(c *call) starlark.Value {
	if text, ok := c.arg("x").(starlark.String); ok {
		x, ok := new(big.Rat).SetString(strings.TrimSpace(string(text)))
		if !ok {
			c.wrong("x", "a finite number", text)
		}
		return c.number(odds.Exactly(x), plainNumber)
	}
	c.fraction("x")
	return counted(c.arg("x"))
}

func sorted(c *call) starlark.Value {
	values, sign := c.list("values"), 1
	if c.flag("reverse") {
		sign = -1
	}
	keyed := make([][2]starlark.Value, len(values))
	for i, v := range values {
		keyed[i] = [2]starlark.Value{c.key(v), v}
	}
	slices.SortStableFunc(keyed, func(a, b [2]starlark.Value) int { return sign * c.compare(a[0], b[0], 0) })
	for i := range keyed {
		values[i] = keyed[i][1]
	}
	return starlark.NewList(values)
}

package script

// Adding rolls of tuples.
//
// Each place of the sum has a known range, so a tuple can be the digits of one
// number, in a base for each place that is wide enough never to carry. Adding
// tuples is then adding numbers, which the engine does fast.

import (
	"math/big"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/pipsdice/pips/odds"
)

// digitsOfTuple returns the places of an outcome that is to be added.
func (in *interpreter) digitsOfTuple(v starlark.Value, places int) []int64 {
	tuple, ok := v.(starlark.Tuple)
	digits := make([]int64, len(tuple))
	for i, part := range tuple {
		n, whole := part.(starlark.Int)
		if ok = ok && whole; whole {
			digits[i], _ = n.Int64()
		}
	}
	if !ok || places >= 0 && len(tuple) != places {
		in.refuse("cannot add a roll that can show "+v.String(), "only tuples of numbers, all of one length, add up; count labels with pool.count or pool_fold")
	}
	return digits
}

func (in *interpreter) tupleSum(p *pool) *roll {
	var least, span []*big.Int // of each place of the sum
	lows, places := make([][]int64, len(p.groups)), -1
	for i, g := range p.groups {
		var highs []int64
		for _, row := range in.finiteRows(g.die) {
			digits := in.digitsOfTuple(g.die.outcome(row.Outcome), places)
			if places = len(digits); highs == nil {
				lows[i], highs = digits, append([]int64{}, digits...)
			}
			for k, x := range digits {
				lows[i][k], highs[k] = min(lows[i][k], x), max(highs[k], x)
			}
		}
		for k := range places {
			if i == 0 {
				least, span = append(least, new(big.Int)), append(span, big.NewInt(1))
			}
			low, n := big.NewInt(lows[i][k]), big.NewInt(g.n)
			width := new(big.Int).Sub(big.NewInt(highs[k]), low)
			least[k].Add(least[k], low.Mul(low, n))
			span[k].Add(span[k], width.Mul(width, n))
		}
	}
	all := big.NewInt(1)
	for _, base := range span {
		if !all.Mul(all, base).IsInt64() {
			in.refuseLimit("the tuples are too long or too wide to add within the limit of 64 bits", "keep in them only what the question needs")
		}
	}
	packed := p.recoded(func(group int, v starlark.Value) (x int64) {
		for k, digit := range in.digitsOfTuple(v, places) {
			x = x*span[k].Int64() + (digit - lows[group][k])
		}
		return x
	})
	tuple, offsets := make(starlark.Tuple, places), make([]starlark.Int, places)
	for k := range offsets {
		offsets[k] = starlark.MakeBigInt(least[k])
	}
	return in.coded(in.mapped(in.odds(packed.Sum(in.ctx)), func(x int64) int64 {
		for k := places - 1; k >= 0; k-- {
			tuple[k], x = offsets[k].Add(starlark.MakeInt64(x%span[k].Int64())), x/span[k].Int64()
		}
		return in.code(tuple)
	}), nil)
}

func (in *interpreter) finiteRows(r *roll) []odds.Row {
	if !r.odds.Finite() {
		in.refuse("this needs every outcome of a roll, but an unlimited one has no last", hintClamp)
	}
	return in.rows(r.odds)
}

func isSymbolic(v starlark.Value) bool {
	switch v := v.(type) {
	case *roll:
		return v.symbolic
	case *pool:
		return slices.ContainsFunc(v.groups, func(g group) bool { return g.die.symbolic })
	}
	return false
}

func (in *interpreter) symbolOperation(op syntax.Token, x, y starlark.Value) *roll {
	a, b := in.anyRoll(x), in.anyRoll(y)
	isZero := func(r *roll) bool {
		lo, hi := r.odds.Range()
		return lo == 0 && hi == 0
	}
	switch {
	case isComparison(op):
		return in.decide([]*roll{a, b}, func(both []starlark.Value) starlark.Value { return in.binary(op, both[0], both[1]) })
	case op == syntax.MINUS:
		b = in.decide([]*roll{b}, func(seen []starlark.Value) starlark.Value {
			var opposite starlark.Tuple
			for _, digit := range in.digitsOfTuple(seen[0], -1) {
				opposite = append(opposite, starlark.MakeInt(0).Sub(starlark.MakeInt64(digit)))
			}
			return opposite
		})
	case op != syntax.PLUS:
		in.refuse(op.String()+" does not work on a roll of labels or tuples", "for several such dice write pool_of(count, roll); for anything else, roll_map")
	}
	switch {
	case isZero(a):
		return b
	case isZero(b):
		return a
	}
	return in.tupleSum(in.pool([]group{{n: 1, die: a}, {n: 1, die: b}}))
}

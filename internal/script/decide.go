package script

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/pipsdice/pips/odds"
)

const maxCombinations = 5_000_000

// decide rolls each roll once, and gives the roll of what f makes of the outcomes.
func (in *interpreter) decide(rolls []*roll, f func(outcomes []starlark.Value) starlark.Value) *roll {
	combinations := 1
	for _, r := range rolls {
		if combinations *= len(in.rows(r.odds)); combinations > maxCombinations {
			in.refuseLimit("the function would be called for more than the limit of 5,000,000 combinations",
				"use count, order_stat or a keep, which do not go through every combination")
		}
	}
	event := true
	var from func(seen []starlark.Value) *odds.Roll
	from = func(seen []starlark.Value) *odds.Roll {
		if len(seen) < len(rolls) {
			return in.then(rolls[len(seen)].odds, func(x int64) *odds.Roll {
				return from(append(slices.Clip(seen), starlark.MakeInt64(x)))
			})
		}
		v := f(seen)
		r := in.asRoll(v)
		if r == nil {
			in.refuse("the function gave "+describe(v)+", which cannot be an outcome", "return a whole number or a roll on every path")
		}
		_, isBool := v.(starlark.Bool)
		event = event && (isBool || r.event)
		return r.odds
	}
	result := in.roll(in.untraced(from(nil)), nil)
	result.event = event && result.odds.Finite()
	return result
}

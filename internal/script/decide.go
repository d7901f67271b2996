package script

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/pipsdice/pips/odds"
)

const maxCombinations = 5_000_000

// A draw gives the next roll to look at, knowing the outcomes seen so far.
type draw func(seen []starlark.Value) *roll

type decision struct {
	*interpreter
	draws []draw
	f     func(seen []starlark.Value) starlark.Value
	// What f has given. Once the roll is made, as an unlimited one is before f
	// has seen every outcome, neither can change.
	event, symbolic, made bool
}

// decide rolls each roll once, and gives the roll of what f makes of the outcomes.
func (in *interpreter) decide(rolls []*roll, f func(seen []starlark.Value) starlark.Value) *roll {
	draws := make([]draw, len(rolls))
	for i, r := range rolls {
		draws[i] = func([]starlark.Value) *roll { return r }
	}
	return in.decideDraws(draws, f)
}

func (in *interpreter) decideDraws(draws []draw, f func(seen []starlark.Value) starlark.Value) *roll {
	combinations := 1
	for i := 0; i < len(draws) && len(draws) > 1; i++ {
		if combinations *= len(in.rows(draws[i](nil).odds)); combinations > maxCombinations || i >= maxCalls {
			in.refuseLimit("the function would see more than the limit of 5,000,000 combinations or 1,000 dice",
				"use count, pick or pool_fold, which do not go through every combination")
		}
	}
	d := &decision{interpreter: in, draws: draws, f: f, event: true}
	result := in.roll(in.untraced(d.from(nil)), nil)
	if d.event && !result.odds.Finite() {
		in.rows(result.odds) // lets f see all but the rarest outcomes
		if d.event {
			result = in.roll(odds.Is(in.ctx, result.odds, odds.Only(1)))
		}
	}
	result.event, result.symbolic, d.made = d.event, d.symbolic, true
	return result
}

func (d *decision) from(seen []starlark.Value) *odds.Roll {
	if len(seen) == len(d.draws) {
		x, follows := d.result(seen)
		if follows == nil {
			return odds.Const(x)
		}
		return follows
	}
	r := d.draws[len(seen)](seen)
	with := func(x int64) []starlark.Value { return append(slices.Clip(seen), r.outcome(x)) }
	if len(seen)+1 < len(d.draws) || !r.odds.Finite() {
		return d.then(d.untraced(r.odds), func(x int64) *odds.Roll { return d.untraced(d.from(with(x))) })
	}
	// Most functions return plain values, which need no roll each.
	var outcomes, values []int64
	rolls := map[int64]*odds.Roll{}
	plain := d.mapped(r.odds, func(x int64) int64 {
		value, follows := d.result(with(x))
		if outcomes, values = append(outcomes, x), append(values, value); follows != nil {
			rolls[x] = follows
		}
		return value
	})
	if len(rolls) == 0 {
		return plain
	}
	return d.then(r.odds, func(x int64) *odds.Roll {
		if i, _ := slices.BinarySearch(outcomes, x); rolls[x] == nil {
			return odds.Const(values[i])
		}
		return rolls[x]
	})
}

// result is the code of what f gives, or else the roll.
func (d *decision) result(seen []starlark.Value) (x int64, follows *odds.Roll) {
	v := d.f(seen)
	_, event := v.(starlark.Bool)
	var symbolic bool
	switch {
	case v == starlark.None:
		d.refuse("the function gave None, which cannot be an outcome", "return a value on every path through it")
	case isRoll(v):
		r := d.asRoll(v)
		follows, event, symbolic = r.asCodes(), r.event, r.symbolic
	default:
		x = d.code(v)
		symbolic = x < firstNumber
	}
	if symbolic && d.made && !d.symbolic {
		d.refuse("a function of an unlimited roll cannot give both numbers and labels or tuples", hintClamp)
	}
	if !event && d.made && d.event {
		d.refuse("a function of an unlimited roll cannot give both numbers and True or False", hintClamp)
	}
	d.event, d.symbolic = d.event && event, d.symbolic || symbolic
	return x, follows
}

// mapped is odds.Map for a function that may give up.
func (in *interpreter) mapped(r *odds.Roll, f func(int64) int64) *odds.Roll {
	return in.odds(odds.Map(in.ctx, in.untraced(r), func(x int64) (y int64, err error) {
		err = in.guard(func() { y = f(x) })
		return y, err
	}))
}

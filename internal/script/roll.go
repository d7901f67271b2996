package script

import (
	"context"
	"fmt"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/pipsdice/pips/odds"
)

// A roll is a script's DieRoll.
type roll struct {
	opaque
	in       *interpreter
	odds     *odds.Roll
	event    bool // 0 or 1, and shown as one chance
	oneDie   bool // it may stand for a pool of one
	symbolic bool // its outcomes are codes (symbol.go)
}

func (in *interpreter) roll(r *odds.Roll, err error) *roll {
	return &roll{in: in, odds: in.odds(r, err)}
}

func (in *interpreter) event(r *odds.Roll, err error) *roll {
	return &roll{in: in, odds: in.odds(r, err), event: true}
}

func (in *interpreter) die(sides int64) *odds.Roll {
	if sides < 1 {
		in.refuse(fmt.Sprintf("a die cannot have %d sides", sides), "give it at least one side")
	}
	return in.odds(odds.Die(in.ctx, sides))
}

func isRoll(v starlark.Value) bool {
	switch v.(type) {
	case *roll, *pool:
		return true
	}
	return false
}

// asRoll totals a pool, and takes a whole number as a sure roll. It returns nil for anything else.
func (in *interpreter) asRoll(v starlark.Value) *roll {
	switch v := counted(v).(type) {
	case *roll:
		return v
	case *pool:
		return v.sum()
	case starlark.Int:
		return in.roll(odds.Const(in.outcome(v)), nil)
	}
	return nil
}

func (in *interpreter) outcome(n starlark.Int) int64 {
	x, fits := n.Int64()
	if !fits {
		in.check(odds.ErrOverflow)
	}
	return x
}

func (r *roll) Type() string { return "DieRoll" }

func (r *roll) String() string {
	if r.symbolic {
		return "DieRoll(labels or tuples)"
	}
	if lo, hi := r.odds.Range(); r.odds.Finite() {
		return fmt.Sprintf("DieRoll(%d..%d)", lo, hi)
	}
	return "DieRoll(unlimited)"
}

func (r *roll) Truth() starlark.Bool { return r.in.refuseCondition() }

func (r *roll) Cmp(starlark.Value, int) (int, error) {
	r.in.refuseCondition()
	return 0, nil
}

func (in *interpreter) refuseCondition() starlark.Bool {
	in.refuse("a roll is neither true nor false: it has many outcomes, each with a chance",
		"for the chance, write (roll >= 4).p(); to decide by the outcome, write roll_map(lambda x: 2 if x >= 4 else 0, roll)")
	return false
}

func (r *roll) Attr(name string) (starlark.Value, error) {
	return r.in.method(r, name, onRoll, onPool), nil
}
func (r *roll) AttrNames() []string { return methodNames(onRoll, onPool) }

// Get takes one place of a roll of tuples.
func (r *roll) Get(index starlark.Value) (starlark.Value, bool, error) {
	in := r.in
	return in.decide([]*roll{r}, func(seen []starlark.Value) starlark.Value {
		tuple, isTuple := seen[0].(starlark.Tuple)
		i, err := starlark.AsInt32(index)
		if !isTuple || err != nil || i >= len(tuple) || i < -len(tuple) {
			in.refuse(fmt.Sprintf("the outcome %v has no place %v", seen[0], describe(index)),
				"roll[0] is the first place of a roll of tuples; for one die of a pool, write pool.pick(1) or pool_map")
		}
		return tuple[(i+len(tuple))%len(tuple)]
	}), true, nil
}

func (r *roll) Unary(op syntax.Token) (starlark.Value, error) { return r.in.unary(op, r), nil }

func (r *roll) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	return r.in.sided(op, r, other, side), nil
}

func (in *interpreter) rollOperation(op syntax.Token, x, y starlark.Value) starlark.Value {
	if (x == starlark.None || y == starlark.None) && (op == syntax.EQL || op == syntax.NEQ) {
		return starlark.Bool(op == syntax.NEQ)
	}
	switch {
	case op == syntax.PLUS && isRoll(x) && isRoll(y) && (isPool(x) || isPool(y)):
		return in.joined(x, y)
	case isSymbolic(x) || isSymbolic(y):
		return in.symbolOperation(op, x, y)
	case isComparison(op):
		return in.compareRolls(op, x, y)
	}
	a, b := in.asRoll(x), in.asRoll(y)
	switch {
	case op == syntax.SLASH || (a == nil || b == nil) && (in.numeric(x) != nil || in.numeric(y) != nil):
		in.refuse("the outcomes of a roll are whole numbers", "divide with //, which rounds down: roll // 2, or roll * 3 // 2 for 1.5 times")
	case a == nil || b == nil:
		in.refuseOperands(op, x, y)
	}
	var result *roll
	switch op {
	case syntax.PLUS:
		result = in.roll(odds.Add(in.ctx, a.odds, b.odds))
	case syntax.MINUS:
		result = in.roll(odds.Sub(in.ctx, a.odds, b.odds))
		result.event = b.event && x == starlark.Value(starlark.MakeInt(1))
	case syntax.STAR:
		result = in.roll(odds.Mul(in.ctx, a.odds, b.odds))
		result.event = a.event && b.event
	case syntax.SLASHSLASH:
		result = in.roll(odds.Div(in.ctx, a.odds, b.odds, odds.Down))
	case syntax.PERCENT, syntax.STARSTAR:
		result = in.decide([]*roll{a, b}, func(both []starlark.Value) starlark.Value { return in.binary(op, both[0], both[1]) })
	default:
		in.refuse(fmt.Sprintf("%s does not work on rolls", op),
			"multiply separate events to ask for both; to ask two things of one roll, use roll_map")
	}
	return result
}

var mirroredComparison = map[syntax.Token]syntax.Token{
	syntax.LT: syntax.GT, syntax.GT: syntax.LT, syntax.LE: syntax.GE, syntax.GE: syntax.LE, syntax.EQL: syntax.EQL, syntax.NEQ: syntax.NEQ,
}

func (in *interpreter) compareRolls(op syntax.Token, x, y starlark.Value) *roll {
	if !isRoll(x) {
		op, x, y = mirroredComparison[op], y, x
	}
	r, limit := in.asRoll(x).numbers(), in.numeric(y)
	switch {
	case isRoll(y):
		r, limit = in.odds(odds.Sub(in.ctx, r, in.asRoll(y).odds)), &number{}
	case limit == nil:
		in.refuseOperands(op, x, y)
	}
	bound := func(round func(*big.Rat) *big.Int) int64 {
		return in.outcome(starlark.MakeBigInt(in.rounded(limit.n, round)))
	}
	atMost, atLeast := odds.AtMost(bound(floorOf)), odds.AtLeast(bound(ceilOf))
	return in.event(odds.Is(in.ctx, r, map[syntax.Token]odds.Set{
		syntax.LE: atMost, syntax.GT: atMost.Not(), syntax.GE: atLeast, syntax.LT: atLeast.Not(),
		syntax.EQL: atMost.And(atLeast), syntax.NEQ: atMost.And(atLeast).Not(),
	}[op]))
}

// then is odds.Then for a step that may give up.
func (in *interpreter) then(r *odds.Roll, next func(int64) *odds.Roll) *odds.Roll {
	return in.odds(odds.Then(in.ctx, r, func(_ context.Context, x int64) (follows *odds.Roll, err error) {
		err = in.guard(func() { follows = next(x) })
		return follows, err
	}))
}

// untraced leaves only the fact of a cap, so that its cost is never sought by
// running a script's function on outcomes that the script did not make.
func (in *interpreter) untraced(r *odds.Roll) *odds.Roll {
	if !r.Capped() {
		return r
	}
	return in.odds(odds.Given(in.ctx, r, odds.Set{}.Not()))
}

func (in *interpreter) rows(r *odds.Roll) []odds.Row {
	table, err := r.Table(in.ctx)
	in.check(err)
	return table.Rows
}

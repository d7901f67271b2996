package script

import (
	"context"
	"errors"
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/pipsdice/pips/internal/problem"
	"github.com/pipsdice/pips/odds"
)

// A fault ends a run.
type fault struct{ err error }

func (in *interpreter) guard(f func()) (err error) {
	pending := len(in.operands)
	defer func() {
		if caught := recover(); caught != nil {
			stop, ok := caught.(fault)
			if !ok {
				panic(caught)
			}
			err, in.operands = stop.err, in.operands[:pending]
		}
	}()
	f()
	return nil
}

func refuseAt(at syntax.Position, message, hint string) {
	panic(fault{&problem.Error{Message: message, Hint: hint, Line: int(at.Line), Column: int(at.Col)}})
}

// innermost is the place in the script, passing over builtins.
func innermost(stack starlark.CallStack) syntax.Position {
	for i := range stack {
		if at := stack.At(i).Pos; at.Line > 0 {
			return at
		}
	}
	return syntax.Position{}
}

func (in *interpreter) refuse(message, hint string) {
	refuseAt(innermost(in.thread.CallStack()), message, hint)
}

func (in *interpreter) refuseLimit(message, hint string) {
	refuseLimitAt(innermost(in.thread.CallStack()), message, hint)
}

func refuseLimitAt(at syntax.Position, message, hint string) {
	panic(fault{&problem.Error{Message: message, Hint: hint, Line: int(at.Line), Column: int(at.Col), Limit: true}})
}

const hintClamp = "clamp the roll first, as in roll.clamp(0, 50), or cap its explosions with max_depth"

var engineHints = []struct {
	err  error
	hint string
}{
	{odds.ErrUnproven, hintClamp},
	{odds.ErrOverflow, "keep every outcome within ±9,223,372,036,854,775,807"},
	{odds.ErrDivisionByZero, "keep the divisor away from 0, as in max(1, d4 - 1)"},
	{odds.ErrEndless, "leave an outcome that ends it, or set a limit with max_depth or times"},
	{odds.ErrImpossible, "keep at least one outcome that can happen"},
	{odds.ErrNegativeCount, "keep the count at 0 or more, as in max(0, d4 - 2)"},
	{odds.ErrUntraced, "ask before the roll is conditioned or goes through a function"},
}

var limitHints = map[string]string{
	"time":   "allow more with --timeout, or use fewer dice",
	"memory": "allow more with --memory, or use fewer dice",
	"size":   "use fewer or smaller dice",
}

// check places an error of Starlark or of the engine, and gives it a remedy.
func (in *interpreter) check(err error) {
	if err == nil {
		return
	}
	if placed, ok := errors.AsType[*problem.Error](err); ok {
		panic(fault{placed})
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		panic(fault{err})
	}
	if limit, ok := errors.AsType[*odds.LimitError](err); ok {
		in.refuseLimit(limit.Error(), limitHints[limit.Limit])
	}
	if failed, ok := errors.AsType[*starlark.EvalError](err); ok {
		refuseEval(failed)
	}
	for _, known := range engineHints {
		if errors.Is(err, known.err) {
			in.refuse(err.Error(), known.hint)
		}
	}
	refuseStockLimit(innermost(in.thread.CallStack()), err.Error())
	in.refuse(err.Error(), remedyFor(err.Error()))
}

func (in *interpreter) value(v starlark.Value, err error) starlark.Value {
	in.check(err)
	return v
}

func (in *interpreter) odds(r *odds.Roll, err error) *odds.Roll {
	in.check(err)
	return r
}

func (in *interpreter) exact(n odds.Number, err error) odds.Number {
	in.check(err)
	return n
}

// describe names a value in a message.
func describe(v starlark.Value) string {
	switch v := v.(type) {
	case starlark.Int, starlark.Bool, starlark.NoneType, starlark.String, *number, band:
		if text := []rune(v.String()); len(text) > 40 {
			return string(text[:39]) + "…"
		}
		return v.String()
	case *roll, *pool:
		return "a roll"
	case *starlark.Builtin:
		return "the function " + v.Name() + " (without its brackets)"
	case starlark.Callable:
		return "a function"
	}
	return fmt.Sprint("a value of type ", v.Type())
}

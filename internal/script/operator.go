package script

import (
	"cmp"
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

func isComparison(op syntax.Token) bool { return op >= syntax.LT && op <= syntax.NEQ }

func holds(op syntax.Token, order int) starlark.Bool {
	switch op {
	case syntax.LT:
		return order < 0
	case syntax.GT:
		return order > 0
	case syntax.LE:
		return order <= 0
	case syntax.GE:
		return order >= 0
	case syntax.EQL:
		return order == 0
	}
	return order != 0
}

func (in *interpreter) binary(op syntax.Token, x, y starlark.Value) starlark.Value {
	if a, ok := x.(starlark.Int); ok {
		if b, ok := y.(starlark.Int); ok {
			if v := wholeOperation(op, a, b); v != nil {
				return v
			}
		}
	}
	text, isText := x.(starlark.String)
	switch {
	case op == syntax.IN || op == syntax.NOT_IN:
		return starlark.Bool(in.contains(y, x) == (op == syntax.IN))
	case op == syntax.PERCENT && isText:
		return starlark.String(in.interpolate(string(text), y))
	case isRoll(x) || isRoll(y):
		return in.rollOperation(op, x, y)
	case op == syntax.EQL || op == syntax.NEQ:
		return starlark.Bool(in.equal(x, y, 0) == (op == syntax.EQL))
	case isComparison(op):
		return holds(op, in.compare(x, y, 0))
	}
	if a, b := in.numeric(x), in.numeric(y); a != nil && b != nil {
		if v := in.calculate(op, a, b); v != nil {
			return v
		}
	}
	_, leftFraction := x.(*number)
	if _, rightFraction := y.(*number); !leftFraction && !rightFraction && op != syntax.STARSTAR {
		v, err := starlark.Binary(op, counted(x), counted(y))
		if err == nil || err.Error() != fmt.Sprintf("unknown binary op: %s %s %s", counted(x).Type(), op, counted(y).Type()) {
			return in.value(v, err)
		}
	}
	in.refuseOperands(op, x, y)
	return nil
}

// wholeOperation is the short way for plain integers. It returns nil for the rest.
func wholeOperation(op syntax.Token, a, b starlark.Int) starlark.Value {
	switch {
	case op == syntax.PLUS:
		return a.Add(b)
	case op == syntax.MINUS:
		return a.Sub(b)
	case op == syntax.STAR:
		return a.Mul(b)
	case isComparison(op):
		order, _ := a.Cmp(b, 0)
		return holds(op, order)
	case op == syntax.SLASHSLASH && b.Sign() != 0:
		return a.Div(b)
	case op == syntax.PERCENT && b.Sign() != 0:
		return a.Mod(b)
	}
	return nil
}

func (in *interpreter) refuseOperands(op syntax.Token, x, y starlark.Value) {
	hint := "both sides must be numbers or rolls"
	_, leftText := x.(starlark.String)
	if _, rightText := y.(starlark.String); op == syntax.PLUS && (leftText || rightText) {
		hint = `to put a value in text, write str(x) or "{}".format(x)`
	}
	in.refuse(fmt.Sprintf("cannot work out %s %s %s", describe(x), op, describe(y)), hint)
}

// sided serves the operators that Starlark still runs itself: those like +=.
func (in *interpreter) sided(op syntax.Token, self, other starlark.Value, side starlark.Side) starlark.Value {
	if d, ok := other.(operand); ok {
		other = d.Value
	}
	if side == starlark.Right {
		return in.binary(op, other, self)
	}
	return in.binary(op, self, other)
}

// An operand brings an assignment such as /= here, where it makes no float and True is 1.
type operand struct {
	starlark.Value
	in *interpreter
}

func (d operand) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	return d.in.sided(op, d.Value, other, side), nil
}

// augment prepares the right side of an assignment such as +=.
func (in *interpreter) augment(op syntax.Token, v starlark.Value) starlark.Value {
	v = counted(v)
	if _, whole := v.(starlark.Int); op == syntax.SLASH || whole && op >= syntax.PLUS && op <= syntax.SLASHSLASH {
		return operand{v, in}
	}
	return v
}

func (in *interpreter) unary(op syntax.Token, v starlark.Value) starlark.Value {
	switch op {
	case syntax.PLUS:
		return v
	case syntax.MINUS:
		return in.binary(op, starlark.MakeInt(0), v)
	}
	return nil
}

// items returns those of a list or a tuple.
func items(v starlark.Value) (starlark.Indexable, bool) {
	switch v := v.(type) {
	case *starlark.List:
		return v, true
	case starlark.Tuple:
		return v, true
	}
	return nil, false
}

func (in *interpreter) comparable(x, y starlark.Value, depth int) {
	if isRoll(x) || isRoll(y) {
		in.refuseCondition()
	}
	if depth > 100 {
		in.refuseLimit("the values are nested more than the limit of 100 deep", "compare flatter values")
	}
}

func (in *interpreter) equal(x, y starlark.Value, depth int) bool {
	in.comparable(x, y, depth)
	if a, ok := items(x); ok && x.Type() == y.Type() {
		b, _ := items(y)
		for i := 0; a.Len() == b.Len() && i < a.Len(); i++ {
			if !in.equal(a.Index(i), b.Index(i), depth+1) {
				return false
			}
		}
		return a.Len() == b.Len()
	}
	if order, ok := in.compareNumbers(x, y); ok {
		return order == 0
	}
	same, err := starlark.Equal(x, y)
	in.check(err)
	return same
}

func (in *interpreter) compareNumbers(x, y starlark.Value) (int, bool) {
	if a, ok := counted(x).(starlark.Int); ok {
		if b, ok := counted(y).(starlark.Int); ok {
			order, _ := a.Cmp(b, 0)
			return order, true
		}
	}
	if a, b := in.numeric(x), in.numeric(y); a != nil && b != nil {
		return in.order(a.n, b.n), true
	}
	return 0, false
}

func (in *interpreter) compare(x, y starlark.Value, depth int) int {
	in.comparable(x, y, depth)
	if order, ok := in.compareNumbers(x, y); ok {
		return order
	}
	if a, ok := items(x); ok && x.Type() == y.Type() {
		b, _ := items(y)
		for i := range min(a.Len(), b.Len()) {
			if !in.equal(a.Index(i), b.Index(i), depth+1) {
				return in.compare(a.Index(i), b.Index(i), depth+1)
			}
		}
		return cmp.Compare(a.Len(), b.Len())
	}
	a, leftText := x.(starlark.String)
	b, rightText := y.(starlark.String)
	if !leftText || !rightText {
		in.refuse(fmt.Sprintf("cannot order %s and %s", describe(x), describe(y)), "compare numbers with numbers, and text with text")
	}
	return cmp.Compare(a, b)
}

func (in *interpreter) contains(container, v starlark.Value) bool {
	if isRoll(container) || isRoll(v) {
		in.refuse("`in` cannot test a roll, which has many outcomes", "for the chance of some outcomes, write roll.p([1, 2]) or roll.p(5..)")
	}
	if list, ok := items(container); ok {
		for i := range list.Len() {
			if in.equal(list.Index(i), v, 0) {
				return true
			}
		}
		return false
	}
	if b, ok := container.(band); ok {
		return in.numeric(v) != nil && in.compare(starlark.MakeInt64(b.lo), v, 0) <= 0 && in.compare(v, starlark.MakeInt64(b.hi), 0) <= 0
	}
	has := func(v starlark.Value) bool { return bool(in.value(starlark.Binary(syntax.IN, v, container)).Truth()) }
	n, whole := counted(v).(starlark.Int)
	switch container.Type() {
	case "range":
		return whole && has(n)
	case "dict", "set":
		if whole && (n == starlark.MakeInt(0) || n == starlark.MakeInt(1)) {
			return has(n) || has(n.Truth())
		}
	case "string", "bytes":
	default:
		in.refuse("`in` cannot look inside "+describe(container), "put a list, a band or a dict on its right, as in x in [1, 2]")
	}
	return has(v)
}

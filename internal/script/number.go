package script

import (
	"errors"
	"math"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/pipsdice/pips/odds"
)

// opaque completes an immutable value that cannot be a key.
type opaque struct{}

func (opaque) Freeze()              {}
func (opaque) Truth() starlark.Bool { return true }
func (opaque) Hash() (uint32, error) {
	return 0, errors.New("this value cannot be a key of a dict or set")
}

// A number is a fraction that is not whole, or a pair of bounds. It takes the
// place of Starlark's float, and answers to that name.
type number struct {
	opaque
	in       *interpreter
	n        odds.Number
	kind     numberKind
	spelling string // of a decimal as the script wrote it
}

// number returns an int if n is whole.
func (in *interpreter) number(n odds.Number, kind numberKind) starlark.Value {
	if x, exact := n.Exact(); exact {
		if x.IsInt() {
			return starlark.MakeBigInt(x.Num())
		}
		n = odds.Exactly(x)
	}
	return &number{in: in, n: n, kind: kind}
}

func (in *interpreter) chance(n odds.Number, err error) starlark.Value {
	return in.number(in.exact(n, err), chanceNumber)
}

func (in *interpreter) amount(n odds.Number, err error) starlark.Value {
	return in.number(in.exact(n, err), amountNumber)
}

func wholeNumber(n *big.Int) odds.Number { return odds.Exactly(new(big.Rat).SetInt(n)) }

// counted turns True and False into 1 and 0.
func counted(v starlark.Value) starlark.Value {
	switch v {
	case starlark.True:
		return starlark.MakeInt(1)
	case starlark.False:
		return starlark.MakeInt(0)
	}
	return v
}

// numeric returns nil if v is no number.
func (in *interpreter) numeric(v starlark.Value) *number {
	switch v := counted(v).(type) {
	case *number:
		return v
	case starlark.Int:
		return &number{in: in, n: wholeNumber(v.BigInt())}
	}
	return nil
}

func (n *number) Type() string { return "float" }

func (n *number) String() string {
	if n.spelling != "" {
		return n.spelling
	}
	return n.n.String()
}

func (n *number) Truth() starlark.Bool { return n.in.order(n.n, odds.Number{}) != 0 }

func (n *number) Hash() (uint32, error) {
	if !n.n.IsExact() {
		return n.opaque.Hash()
	}
	return starlark.String(n.n.String()).Hash()
}

func (n *number) Cmp(other starlark.Value, _ int) (int, error) {
	return n.in.order(n.n, other.(*number).n), nil
}

func (n *number) Unary(op syntax.Token) (starlark.Value, error) { return n.in.unary(op, n), nil }

func (n *number) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	return n.in.sided(op, n, other, side), nil
}

func (in *interpreter) order(x, y odds.Number) int {
	order, known := x.Cmp(y)
	if !known {
		in.refuseUndecided(x.String() + " and " + y.String())
	}
	return order
}

func (in *interpreter) refuseUndecided(what string) {
	in.refuse("the bounds cannot decide between "+what, "an unlimited roll leaves a tiny doubt: "+hintClamp)
}

func floorOf(x *big.Rat) *big.Int { return new(big.Int).Div(x.Num(), x.Denom()) }

func ceilOf(x *big.Rat) *big.Int {
	n := floorOf(new(big.Rat).Neg(x))
	return n.Neg(n)
}

func truncated(x *big.Rat) *big.Int { return new(big.Int).Quo(x.Num(), x.Denom()) }

// roundOf takes halves away from zero.
func roundOf(x *big.Rat) *big.Int {
	return truncated(new(big.Rat).Add(x, big.NewRat(int64(x.Sign()), 2)))
}

func (in *interpreter) rounded(n odds.Number, round func(*big.Rat) *big.Int) *big.Int {
	low, high := n.Bounds()
	a, b := round(low), round(high)
	if a.Cmp(b) != 0 {
		in.refuseUndecided(a.String() + " and " + b.String())
	}
	return a
}

func (in *interpreter) quotient(x, y odds.Number) odds.Number {
	q, ok := x.Div(y)
	if !ok {
		in.refuse("division by zero", "check that the divisor cannot be 0")
	}
	return q
}

// calculate returns nil for an operator that fractions lack.
func (in *interpreter) calculate(op syntax.Token, x, y *number) starlark.Value {
	var result odds.Number
	switch op {
	case syntax.PLUS:
		result = x.n.Add(y.n)
	case syntax.MINUS:
		result = x.n.Sub(y.n)
	case syntax.STAR:
		result = x.n.Mul(y.n)
	case syntax.SLASH:
		result = in.quotient(x.n, y.n)
	case syntax.SLASHSLASH:
		result = wholeNumber(in.rounded(in.quotient(x.n, y.n), floorOf))
	case syntax.PERCENT:
		result = x.n.Sub(y.n.Mul(wholeNumber(in.rounded(in.quotient(x.n, y.n), floorOf))))
	case syntax.STARSTAR:
		result = in.power(x.n, y.n)
		if x.kind == chanceNumber && !isFraction(result) {
			return in.number(result, amountNumber)
		}
		return in.number(result, x.kind)
	default:
		return nil
	}
	return in.number(result, kindOf(op, x, y, result))
}

// log2 is of the size of x, however long.
func log2(x *big.Int) float64 {
	shift := max(x.BitLen()-53, 0)
	top, _ := new(big.Int).Rsh(x, uint(shift)).Float64()
	return math.Log2(math.Abs(top)) + float64(shift)
}

func (in *interpreter) power(x, y odds.Number) odds.Number {
	const maxBits = 1_000_000
	exponent, exact := y.Exact()
	if exact && exponent.Cmp(big.NewRat(1, 2)) == 0 {
		return in.root(x)
	}
	if !exact || !exponent.IsInt() {
		in.refuse("a power must be a whole number or 1/2, not "+y.String(), "other powers have no exact value")
	}
	low, _ := x.Bounds()
	n := new(big.Int).Abs(exponent.Num())
	if n.BitLen() > 32 || float64(n.Int64())*max(log2(low.Num()), log2(low.Denom())) >= maxBits {
		in.refuseLimit("the power would pass the limit of a million bits", "use a smaller power")
	}
	result := wholeNumber(big.NewInt(1))
	for bit := n.BitLen() - 1; bit >= 0; bit-- {
		if result = result.Mul(result); n.Bit(bit) == 1 {
			result = result.Mul(x)
		}
	}
	if exponent.Sign() < 0 {
		return in.quotient(wholeNumber(big.NewInt(1)), result)
	}
	return result
}

func (in *interpreter) root(x odds.Number) odds.Number {
	root, ok := x.Sqrt()
	if !ok {
		in.refuse(x.String()+" has no square root", "take the root of a number that is 0 or more")
	}
	return root
}

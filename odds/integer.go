package odds

import (
	"math"
	"math/bits"
)

// Outcomes use checked arithmetic. Bounds and horizons saturate instead, with
// the extreme values standing for "none".
const (
	noFloor   = math.MinInt64
	noCeiling = math.MaxInt64
)

func sumOf(a, b int64) int64 {
	c := a + b
	if (c > a) != (b > 0) {
		fail(ErrOverflow)
	}
	return c
}

func differenceOf(a, b int64) int64 {
	c := a - b
	if (c < a) != (b > 0) {
		fail(ErrOverflow)
	}
	return c
}

func productOf(a, b int64) int64 {
	c, ok := multiplied(a, b)
	if !ok {
		fail(ErrOverflow)
	}
	return c
}

func multiplied(a, b int64) (int64, bool) {
	high, low := bits.Mul64(magnitude(a), magnitude(b))
	if (a < 0) != (b < 0) {
		return a * b, high == 0 && low <= 1<<63
	}
	return a * b, high == 0 && low < 1<<63
}

func magnitude(a int64) uint64 {
	if a < 0 {
		return -uint64(a)
	}
	return uint64(a)
}

func boundSum(a, b int64) int64 {
	c := a + b
	switch {
	case a == noFloor || a == noCeiling:
		return a
	case b == noFloor || b == noCeiling:
		return b
	case b > 0 && c < a:
		return noCeiling
	case b < 0 && c > a:
		return noFloor
	}
	return c
}

func boundProduct(a, b int64) int64 {
	if a == 0 || b == 0 {
		return 0
	}
	c, ok := multiplied(a, b)
	if ok && max(a, b) != noCeiling && min(a, b) != noFloor {
		return c
	}
	if (a < 0) != (b < 0) {
		return noFloor
	}
	return noCeiling
}

func boundNeg(a int64) int64 { return boundProduct(a, -1) }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// A Rounding says what division does with a fraction.
type Rounding int

// The ways to round a quotient.
const (
	TowardZero Rounding = iota
	Down
	Up
	HalfAwayFromZero
	HalfUp
	halfDown
)

// mirrored rounds -x to the negative of what mode rounds x to.
func (mode Rounding) mirrored() Rounding {
	return map[Rounding]Rounding{
		TowardZero: TowardZero, Down: Up, Up: Down, HalfAwayFromZero: HalfAwayFromZero, HalfUp: halfDown, halfDown: HalfUp,
	}[mode]
}

func (mode Rounding) quotient(a, b int64) int64 {
	if b == -1 {
		return productOf(a, b)
	}
	q, rest := a/b, magnitude(a%b)
	if rest == 0 {
		return q
	}
	negative := (a < 0) != (b < 0)
	beyond := magnitude(b) - rest
	var away bool
	switch mode {
	case Down:
		away = negative
	case Up:
		away = !negative
	case HalfAwayFromZero:
		away = rest >= beyond
	case HalfUp, halfDown:
		away = rest > beyond || rest == beyond && negative == (mode == halfDown)
	}
	switch {
	case !away:
		return q
	case negative:
		return q - 1
	}
	return q + 1
}

package odds

// Fractions that are reduced only when read.
//
// Every row of a table shares one denominator, and that is nearly always a
// product of small primes, since dice have few sides. Dividing a numerator by
// those primes takes linear time, where a general GCD takes quadratic time.

import (
	"math/big"
	"slices"
	"sync"
)

// A fraction is num/den, not in lowest terms. The zero fraction is 0.
type fraction struct {
	num *big.Int
	den *denominator
}

// A denominator is a positive integer, factored on first use.
type denominator struct {
	value   *big.Int
	once    sync.Once
	factors []primePower
	rough   *big.Int // what the small primes leave
}

type primePower struct {
	prime uint64
	power int
}

var one = big.NewInt(1)

func fractionOf(x *big.Rat) fraction {
	return fraction{new(big.Int).Set(x.Num()), &denominator{value: new(big.Int).Set(x.Denom())}}
}

// unreduced builds a Rat through the references that Num and Denom give,
// which skips the GCD of SetFrac.
func unreduced(num, den *big.Int) *big.Rat {
	x := big.NewRat(1, 2)
	x.Num().Set(num)
	x.Denom().Set(den)
	return x
}

func (f fraction) sign() int {
	if f.num == nil {
		return 0
	}
	return f.num.Sign()
}

func (f fraction) float() float64 {
	if f.sign() == 0 {
		return 0
	}
	if f.num.BitLen() <= 53 && f.den.value.BitLen() <= 53 {
		return float64(f.num.Int64()) / float64(f.den.value.Int64())
	}
	x, _ := unreduced(f.num, f.den.value).Float64()
	return x
}

func (f fraction) negated() fraction {
	if f.sign() == 0 {
		return f
	}
	return fraction{new(big.Int).Neg(f.num), f.den}
}

func (f fraction) plus(g fraction) fraction {
	switch {
	case f.sign() == 0:
		return g
	case g.sign() == 0:
		return f
	case f.den == g.den:
		return fraction{new(big.Int).Add(f.num, g.num), f.den}
	case g.den.value.Cmp(one) == 0:
		num := new(big.Int).Mul(g.num, f.den.value)
		return fraction{num.Add(num, f.num), f.den}
	case f.den.value.Cmp(one) == 0:
		return g.plus(f)
	}
	return fractionOf(plus(f.rat(), g.rat()))
}

// rat returns f in lowest terms.
func (f fraction) rat() *big.Rat {
	if f.sign() == 0 {
		return new(big.Rat)
	}
	if len(f.den.value.Bits()) <= 2 {
		return new(big.Rat).SetFrac(f.num, f.den.value)
	}
	f.den.once.Do(f.den.factor)
	x := unreduced(f.num, f.den.value)
	num, den := x.Num(), x.Denom()
	for _, factor := range f.den.factors {
		if n := strip(num, factor.prime, factor.power); n > 0 {
			den.Quo(den, power(new(big.Int).SetUint64(factor.prime), n))
		}
	}
	if f.den.rough.Cmp(one) > 0 {
		common := new(big.Int).GCD(nil, nil, num, f.den.rough)
		num.Quo(num, common)
		den.Quo(den, common)
	}
	return x
}

func (d *denominator) factor() {
	const smallPrimes = 128
	d.rough = new(big.Int).Set(d.value)
	for p := uint64(2); p < smallPrimes && d.rough.Cmp(one) > 0; p++ {
		if n := strip(d.rough, p, d.rough.BitLen()); n > 0 {
			d.factors = append(d.factors, primePower{p, n})
		}
	}
}

// strip divides x by p as often as it can, up to most times, and returns how often.
func strip(x *big.Int, p uint64, most int) int {
	if p == 2 {
		n := min(int(x.TrailingZeroBits()), most)
		x.Rsh(x, uint(n))
		return n
	}
	var quo, rem, prime big.Int
	prime.SetUint64(p)
	done := 0
	divide := func(divisor *big.Int, stride int) bool {
		if done+stride > most {
			return false
		}
		if quo.QuoRem(x, divisor, &rem); rem.Sign() != 0 {
			return false
		}
		x.Set(&quo)
		done += stride
		return true
	}
	// Seven-bit primes fit a word nine at a time. Strides double from there and
	// halve again, so a high power takes few divisions; single ones take the rest.
	const word = 9
	for range word {
		if !divide(&prime, 1) {
			return done
		}
	}
	var ladder []*big.Int
	for d := power(&prime, word); divide(d, word<<len(ladder)); d = new(big.Int).Mul(d, d) {
		ladder = append(ladder, d)
	}
	for i, d := range slices.Backward(ladder) {
		divide(d, word<<i)
	}
	for range word - 1 {
		if !divide(&prime, 1) {
			break
		}
	}
	return done
}

func unity() *big.Rat                { return big.NewRat(1, 1) }
func plus(a, b *big.Rat) *big.Rat    { return new(big.Rat).Add(a, b) }
func minus(a, b *big.Rat) *big.Rat   { return new(big.Rat).Sub(a, b) }
func times(a, b *big.Rat) *big.Rat   { return new(big.Rat).Mul(a, b) }
func over(a, b *big.Rat) *big.Rat    { return new(big.Rat).Quo(a, b) }
func complement(p *big.Rat) *big.Rat { return minus(unity(), p) }
func certain(p *big.Rat) bool        { return p.IsInt() && p.Sign() > 0 }

func power(x *big.Int, n int) *big.Int {
	return new(big.Int).Exp(x, big.NewInt(int64(n)), nil)
}

func ratPower(x *big.Rat, n int) *big.Rat {
	return unreduced(power(x.Num(), n), power(x.Denom(), n))
}

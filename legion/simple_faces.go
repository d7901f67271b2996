package legion

// The faces that simple rerolls leave.
//
// A die that ends up not blank shows a face in proportion to its other sides,
// whatever its history. Every color has one crit and one surge, so it is enough
// to count the specials, the dice that show either, and to split them by a fair
// coin at the end. Let x mark a hit and y a die that is no special, and count a
// special as one way. Then a blank is a factor y, a die that is not blank is
// (1 + hits·xy), and a die yet to be thrown is (1 + blanks·y + hits·xy).

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/pipsdice/pips/internal/packed"
)

// showings holds a sum of such products: a row for each power of y, of the powers of x.
type showings []wide

// showings also returns what the weights add up to, once the specials are split.
func (s simple) showings() (showings, *big.Int) {
	if len(s.rooms()) == 0 {
		return thrownOnce(s.dice())
	}
	r := s.blanks()
	return r.showings(), r.total
}

// thrownOnce multiplies dice that are never rerolled, a row at a time. Write a die
// as 1 + L·y, the product as P, and a color's share as S = L·P/(1 + L·y). Then P′ is
// the sum of the shares of all dice, and row k of a share is L·(Pₖ − Sₖ₋₁).
func thrownOnce(dice [3]int) (showings, *big.Int) {
	all := dice[0] + dice[1] + dice[2]
	total := power(attackSides, all)
	rows := newTriangle(all, widthFor(total))
	rows[0].words[0] = 1
	var forms, shares [3]big.Int // x is one width, so a row is one long number
	for color, d := range attackDice {
		forms[color].Lsh(big.NewInt(int64(d.sides[hit])), uint(rows[0].width*bits.UintSize))
		forms[color].Add(&forms[color], big.NewInt(int64(d.sides[blank])))
	}
	row, sum, term := big.NewInt(1), new(big.Int), new(big.Int)
	for k := range all {
		sum.SetInt64(0)
		for color, n := range dice {
			shares[color].Mul(term.Sub(row, &shares[color]), &forms[color])
			sum.Add(sum, term.Mul(&shares[color], big.NewInt(int64(n))))
		}
		copy(rows[k+1].words, row.Quo(sum, big.NewInt(int64(k+1))).Bits())
	}
	return rows, total
}

func (r *rerolling) showings() showings {
	all, thrown := r.dice[0]+r.dice[1]+r.dice[2], r.dice[0]
	sum, one := newTriangle(all, widthFor(r.total)), newWide(all+1, widthFor(power(attackSides, all)))
	one.words[0] = 1
	r.read(sum, &r.grids[0], 0, [3]int{}, one, 0)
	for color := 1; color < len(r.grids); color++ {
		// The grids read so far have yet to throw this color.
		sides := attackDice[color].sides
		for range r.dice[color] {
			for row := thrown; row >= 0 && !r.clock.stopped(); row-- {
				sum[row+1].addLinear(sum[row].words, sides[blank], sides[hit])
			}
			thrown++
		}
		r.read(sum, &r.grids[color], 0, [3]int{}, one, 0)
	}
	return sum
}

// read adds a grid to sum, going through the blanks of this color and the later ones.
// The earlier colors have n dice that are not blank, and ways is their product, by hits.
func (r *rerolling) read(sum showings, g *grid, color int, blanks [3]int, ways wide, n int) {
	ways.words = slices.Clone(ways.words)
	before := slices.Clone(ways.words)
	for blanks[color] = r.dice[color]; !r.clock.stopped(); blanks[color]-- {
		switch {
		case blanks[color] >= g.size[color]: // an earlier grid has these
		case color < g.last:
			r.read(sum, g, color+1, blanks, ways, n)
		case !isZero(g.at(blanks)):
			weight, row := trimmed(g.at(blanks)), blanks[0]+blanks[1]+blanks[2]
			for hits := range n + 1 {
				addProduct(sum[row+hits].at(hits), ways.at(hits), weight)
			}
		}
		if blanks[color] == 0 {
			return
		}
		n++
		packed.AddTimes(ways.run(1, n), before[:copy(before, ways.run(0, n))], attackDice[color].sides[hit])
	}
}

func (s simple) hands() *spread[hand] {
	shown, total := s.showings()
	all := len(shown) - 1
	// Surges convert alike whatever the hits, so a whole row converts at once.
	converted, coins := newTriangle(all, widthFor(total)), binomials(1, 1, all) // by dice that are no crit, then hits
	for specials := 0; specials <= all && !s.clock.stopped(); specials++ {
		for crits := range specials + 1 {
			f := s.convert(faces{surge: specials - crits, crit: crits})
			addProduct(converted[all-f[crit]].run(f[hit], all-specials+1), shown[all-specials].words, coins[specials].at(crits))
		}
	}
	hands, aims := newSpread[hand](total), s.aimsSetAside()
	hands.reserve((all + 1) * (all + 2) / 2)
	for others, row := range converted {
		for hits := range others + 1 {
			if !isZero(row.at(hits)) {
				hands.push(hand{faces{blank: others - hits, hit: hits + s.Hits, crit: all - others + s.Crits}, aims}, row.at(hits))
			}
		}
	}
	return hands
}

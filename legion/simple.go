package legion

// Simple rerolls: blanks only, red before black before white.
//
// The rerolls see only how many blanks each color has, so they run on those
// three numbers. A die that ends up not blank then shows a face in proportion
// to its other sides, whatever its history. Every color has one crit and one
// surge, so it is enough to count the dice that show either, and to split them
// by a fair coin at the end.

import (
	"math/big"
	"slices"
)

type simple struct {
	Attack
	clock *clock
}

func (s simple) aimsSetAside() int {
	if s.Marksman {
		return s.Aim
	}
	return min(s.lethal(), s.Aim)
}

func (s simple) improvement(h hand) improvement {
	left := s.improvements(h.aims - min(s.lethal(), h.aims))
	toHits := spend(&left, h.faces[blank])
	return improvement{toHits, min(left, h.faces[hit]+toHits)}
}

// picks is how many blanks of each color a token rerolls.
func picks(blanks [3]int, room int) (picked [3]int) {
	for color, n := range blanks {
		picked[color] = spend(&room, n)
	}
	return picked
}

func (s simple) reroll(dice [3]faces, aims, observations int) (picked [3]faces, aim, ok bool) {
	room := min(observations, 1)
	if aim = aims > s.aimsSetAside(); aim {
		room = s.aimed()
	}
	for color, n := range picks([3]int{dice[0][blank], dice[1][blank], dice[2][blank]}, room) {
		picked[color][blank], ok = n, ok || n > 0
	}
	return picked, aim, ok
}

// A grid has a weight for each number of blanks of each color.
type grid struct {
	weights []big.Int
	stride  [3]int
	thrown  int // the weights add up to 8 to this power
}

func (g *grid) at(blanks [3]int) *big.Int {
	return &g.weights[blanks[0]*g.stride[0]+blanks[1]*g.stride[1]+blanks[2]]
}

func (s simple) blanks() *grid {
	dice := s.dice()
	var landings [3][][]big.Int // by color, dice thrown and blanks among them
	for color, d := range attackDice {
		landings[color] = binomials(attackSides-d.sides[blank], d.sides[blank], dice[color])
	}
	g := &grid{stride: [3]int{(dice[1] + 1) * (dice[2] + 1), dice[2] + 1, 1}}
	g.weights = make([]big.Int, (dice[0]+1)*g.stride[0])
	g.at(dice).SetInt64(1)
	var scaled, term big.Int
	// A throw only lowers the blanks, so going upward it can be made in place. The
	// last color goes first, since its pick depends on the blanks of the others.
	throw := func(room int) {
		for color := 2; color >= 0; color-- {
			most := min(room, dice[color])
			g.thrown += most
			for i := 0; i < len(g.weights) && most > 0 && !s.clock.stopped(); i++ {
				if g.weights[i].Sign() == 0 {
					continue
				}
				n := picks([3]int{i / g.stride[0], i % g.stride[0] / g.stride[1], i % g.stride[1]}, room)[color]
				scaled.Lsh(&g.weights[i], uint(3*(most-n)))
				g.weights[i].Mul(&scaled, &landings[color][n][n])
				for k := range n {
					to := &g.weights[i-(n-k)*g.stride[color]]
					to.Add(to, term.Mul(&scaled, &landings[color][n][k]))
				}
			}
		}
	}
	throw(dice[0] + dice[1] + dice[2])
	for range s.Aim - s.aimsSetAside() {
		throw(s.aimed())
	}
	for range s.Observe {
		throw(1)
	}
	return g
}

// showings[n][k] is the weight of n dice that are not blank, k of them crits or surges.
type showings [][]big.Int

// A reader turns numbers of blanks into showings, one color at a time.
type reader struct {
	simple
	blanks *grid
	shown  [][]big.Int    // of the last color: the ways for n dice that are not blank
	spare  [3][][]big.Int // what b blanks would have had, so that all weights are on one scale
	term   big.Int
}

// read sums over the blanks of this color and the later ones, by Horner's rule.
func (r *reader) read(color int, state [3]int) showings {
	n := r.dice()[color]
	var sum showings
	for state[color] = 0; state[color] <= n && !r.clock.stopped(); state[color]++ {
		scale := &r.spare[color][state[color]][0]
		if color == 2 {
			row := make([]big.Int, n-state[color]+1)
			r.term.Mul(r.blanks.at(state), scale)
			for k := range row {
				row[k].Mul(&r.term, &r.shown[len(row)-1][k])
			}
			sum = slices.Insert(sum, 0, row)
			continue
		}
		inner := r.read(color+1, state)
		if sum == nil {
			sum = inner
			continue
		}
		sum = r.withOneMore(sum, attackDice[color])
		for i := range inner {
			for k := range inner[i] {
				sum[i][k].Add(&sum[i][k], r.term.Mul(&inner[i][k], scale))
			}
		}
	}
	return sum
}

func (r *reader) withOneMore(sum showings, d die) showings {
	hits, specials := big.NewInt(int64(d.sides[hit])), big.NewInt(int64(d.sides[surge]+d.sides[crit]))
	for i, row := range sum {
		row = append(row, big.Int{})
		for k := len(row) - 1; k >= 0; k-- {
			if row[k].Mul(&row[k], hits); k > 0 {
				row[k].Add(&row[k], r.term.Mul(&row[k-1], specials))
			}
		}
		sum[i] = row
	}
	return slices.Insert(sum, 0, make([]big.Int, 1))
}

func (s simple) hands() *spread[hand] {
	r, all := &reader{simple: s, blanks: s.blanks()}, s.Red+s.Black+s.White
	total := power(2, 3*r.blanks.thrown+all)
	for color, n := range s.dice() {
		r.spare[color] = binomials(attackSides-attackDice[color].sides[blank], 0, n)
		total.Mul(total, &r.spare[color][n][0])
	}
	last := attackDice[2].sides
	r.shown = binomials(last[hit], last[surge]+last[crit], s.White)

	coins, hands := binomials(1, 1, all), newSpread[hand](total)
	for n, row := range r.read(0, [3]int{}) {
		for specials := 0; specials < len(row) && !s.clock.stopped(); specials++ {
			r.term.Lsh(&row[specials], uint(all-specials))
			for crits := range coins[specials] {
				f := faces{blank: all - n, surge: specials - crits, hit: n - specials, crit: crits}
				hands.addProduct(s.hand(f, s.aimsSetAside()), &r.term, &coins[specials][crits])
			}
		}
	}
	return hands
}

package legion

// Simple rerolls: blanks only, red before black before white.
//
// The rerolls see only how many blanks each color has, so they run on those
// three numbers. A die that ends up not blank then shows a face in proportion
// to its other sides, whatever its history. Every color has one crit and one
// surge, so it is enough to count the dice that show either, and to split them
// by a fair coin at the end.

import "math/big"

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

func (s simple) blanks() *spread[[3]int] {
	dice := s.dice()
	var landings [3][][]big.Int // by color, dice thrown and blanks among them
	for color, d := range attackDice {
		landings[color] = binomials(attackSides-d.sides[blank], d.sides[blank], dice[color])
	}
	blanks := newSpread[[3]int](big.NewInt(1))
	blanks.add(dice, blanks.total)
	// The last color goes first, since its pick depends on the blanks of the others.
	throw := func(room int) {
		for color := 2; color >= 0; color-- {
			most := min(room, dice[color])
			if most == 0 {
				continue
			}
			next := newSpread[[3]int](new(big.Int).Lsh(blanks.total, uint(3*most)))
			var scaled big.Int
			for state, weight := range blanks.weights {
				if s.clock.stopped() {
					return
				}
				n := picks(state, room)[color]
				scaled.Lsh(weight, uint(3*(most-n)))
				state[color] -= n
				for k := range landings[color][n] {
					next.addProduct(state, &scaled, &landings[color][n][k])
					state[color]++
				}
			}
			blanks = next
		}
	}
	throw(dice[0] + dice[1] + dice[2])
	for range s.Aim - s.aimsSetAside() {
		throw(s.aimed())
	}
	for range s.Observe {
		throw(1)
	}
	return blanks
}

// A reading is the attack dice while the colors are being read, one by one.
type reading struct {
	unread         [3]int // blanks of the colors still to come
	hits, specials int    // a special is a crit or a surge
}

func (s simple) hands() *spread[hand] {
	dice, blanks := s.dice(), s.blanks()
	read := newSpread[reading](blanks.total)
	for state, weight := range blanks.weights {
		read.add(reading{unread: state}, weight)
	}
	var scaled big.Int
	for color, d := range attackDice {
		shown := binomials(d.sides[hit], d.sides[surge]+d.sides[crit], dice[color])
		unshown := binomials(attackSides-d.sides[blank], 0, dice[color])
		next := newSpread[reading](new(big.Int).Mul(read.total, &unshown[dice[color]][0]))
		for r, weight := range read.weights {
			if s.clock.stopped() {
				break
			}
			n := dice[color] - r.unread[color]
			scaled.Mul(weight, &unshown[r.unread[color]][0])
			r.unread[color] = 0
			for k := range shown[n] {
				next.addProduct(reading{r.unread, r.hits + n - k, r.specials + k}, &scaled, &shown[n][k])
			}
		}
		read = next
	}
	all := dice[0] + dice[1] + dice[2]
	coins, hands := binomials(1, 1, all), newSpread[hand](new(big.Int).Lsh(read.total, uint(all)))
	for r, weight := range read.weights {
		scaled.Lsh(weight, uint(all-r.specials))
		for crits := range coins[r.specials] {
			f := faces{blank: all - r.hits - r.specials, surge: r.specials - crits, hit: r.hits, crit: crits}
			hands.addProduct(s.hand(f, s.aimsSetAside()), &scaled, &coins[r.specials][crits])
		}
	}
	return hands
}

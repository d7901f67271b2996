package legion

// The blanks that simple rerolls leave.
//
// The rerolls see only how many blanks each color has, so they run on those
// three numbers. Blanks never grow, so while the earlier colors have enough to
// fill any token, no token has touched a later color, and it need not be thrown
// yet. That leaves three thin grids: red alone; black, beside a few red blanks;
// and white, beside a few of both.
//
// A die that ends up not blank counts as one way, since its face is chosen later.

import "math/big"

// A grid has a weight for each number of blanks of the colors up to last.
type grid struct {
	weights wide
	last    int
	size    [3]int
}

func (g *grid) at(blanks [3]int) []big.Word {
	return g.weights.at((blanks[0]*g.size[1]+blanks[1])*g.size[2] + blanks[2])
}

// each visits the weights above 0, fewest blanks first.
func (g *grid) each(c *clock, visit func(blanks [3]int, weight []big.Word)) {
	for red := range g.size[0] {
		for black := 0; black < g.size[1] && !c.stopped(); black++ {
			for white := range g.size[2] {
				if blanks := [3]int{red, black, white}; !isZero(g.at(blanks)) {
					visit(blanks, g.at(blanks))
				}
			}
		}
	}
}

// rooms lists how many dice each token can reroll, in the order of their use.
func (s simple) rooms() (rooms []int) {
	all := s.Red + s.Black + s.White
	for range s.Aim - s.aimsSetAside() {
		rooms = append(rooms, min(s.aimed(), all))
	}
	for range s.Observe {
		rooms = append(rooms, min(1, all))
	}
	return rooms
}

// A rerolling is the three grids, as the tokens are spent.
type rerolling struct {
	clock    *clock
	dice     [3]int
	grids    [3]grid
	total    *big.Int  // of the weights, once every face is chosen
	widest   int       // the room of the largest token
	landings [3][]wide // by color, dice thrown and blanks among them
	eights   wide
	taken    []big.Word // the weight of the dice in the air
}

func (s simple) blanks() *rerolling {
	r, rooms := &rerolling{clock: s.clock, dice: s.dice()}, s.rooms()
	thrown := s.Red + s.Black + s.White
	for _, room := range rooms {
		thrown, r.widest = thrown+room, max(r.widest, room)
	}
	r.total, r.eights = power(attackSides, thrown), powers(attackSides, r.widest)
	width, size := widthFor(r.total), [3]int{1, 1, 1}
	for color, n := range r.dice {
		r.landings[color] = binomials(1, attackDice[color].sides[blank], n)
		size[color] = n + 1
		r.grids[color] = grid{newWide(size[0]*size[1]*size[2], width), color, size}
		size[color] = min(r.widest, n+1)
	}
	r.taken = make([]big.Word, width)
	r.taken[0] = 1
	r.land(&r.grids[0], [3]int{}, 0, r.dice[0])
	r.throwReached()
	for _, room := range rooms {
		for i := range r.grids {
			r.reroll(&r.grids[i], room)
		}
		r.throwReached()
	}
	return r
}

// take lifts a weight off its grid, and scales it for the dice that a token has no use for.
func (r *rerolling) take(weight []big.Word, unused int) {
	clear(r.taken)
	addProduct(r.taken, weight, r.eights.at(unused))
	clear(weight)
}

// land throws n dice of a color, beside the blanks that stay.
func (r *rerolling) land(g *grid, blanks [3]int, color, n int) {
	for k := range n + 1 {
		addProduct(g.at(blanks), r.taken, r.landings[color][n].at(k))
		blanks[color]++
	}
}

// throwReached throws the next color wherever a token could now pick from it.
func (r *rerolling) throwReached() {
	for color := 1; color < len(r.grids); color++ {
		r.grids[color-1].each(r.clock, func(blanks [3]int, weight []big.Word) {
			if blanks[0]+blanks[1] < r.widest {
				r.take(weight, 0)
				r.land(&r.grids[color], blanks, color, r.dice[color])
			}
		})
	}
}

// reroll spends one token. That only lowers the blanks, so going upward it can be done
// in place. The last color goes first, since its pick depends on the blanks of the others.
func (r *rerolling) reroll(g *grid, room int) {
	for color := g.last; color >= 0; color-- {
		g.each(r.clock, func(blanks [3]int, weight []big.Word) {
			n, unused := picks(blanks, room)[color], 0
			if color == g.last {
				unused = max(0, room-blanks[0]-blanks[1]-blanks[2])
			}
			if n+unused > 0 {
				r.take(weight, unused)
				blanks[color] -= n
				r.land(g, blanks, color, n)
			}
		})
	}
}

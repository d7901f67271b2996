package legion

import (
	"math/big"

	"github.com/pipsdice/pips/internal/packed"
)

// follow plays the plan forward from the first throw, and reports whether it met a tie.
func (o *optimal) follow() (tied bool) {
	dice := o.Red + o.Black + o.White
	o.result = newSpread[hand](power(attackSides, dice+o.mostThrown()))
	if o.clock.err != nil {
		return false
	}
	width := widthFor(o.result.total)
	start := tokens{o.Aim, o.Observe}
	weights := map[tokens]wide{start: o.firstThrow(width)}
	held, stopped := newWide(o.size(), width), newWide((dice+1)*(dice+1)*(dice+1), width)
	for aims := o.Aim; aims >= 0; aims-- {
		for observations := o.Observe; observations >= 0; observations-- {
			t := tokens{aims, observations}
			if t != start {
				clear(held.words)
				for from, token := range map[tokens]move{{aims + 1, observations}: byAim, {aims, observations + 1}: 0} {
					source := weights[from]
					for roll, m := range o.moves[from] {
						if m != 0 && m&byAim == token && !isZero(source.at(roll)) {
							packed.AddTimes(held.at(m.position()), source.at(roll), 1)
							tied = tied || m&isTied != 0
						}
					}
				}
				delete(weights, tokens{aims + 1, observations})
				weights[t] = o.land(held)
			}
			here, moves := weights[t], o.moves[t]
			o.rolls(func(roll, _ int, l *[3]*layout) {
				if f := sumOf(l); moves[roll] == 0 {
					packed.AddTimes(stopped.at((f[surge]*(dice+1)+f[hit])*(dice+1)+f[crit]), here.at(roll), 1)
				}
			})
		}
		for i := range len(stopped.words) / width {
			if !isZero(stopped.at(i)) {
				f := faces{surge: i / (dice + 1) / (dice + 1), hit: i / (dice + 1) % (dice + 1), crit: i % (dice + 1)}
				f[blank] = dice - f[surge] - f[hit] - f[crit]
				packed.AddTimes(o.result.of(o.hand(f, aims)), stopped.at(i), 1)
			}
		}
		clear(stopped.words)
	}
	return tied
}

func (o *optimal) firstThrow(width int) wide {
	ways := map[*layout]*big.Int{}
	for color, count := range o.Attack.dice() {
		for i := range o.whole[color] {
			l, left := &o.layouts[color][i], count
			ways[l] = big.NewInt(1)
			for face, n := range l.faces {
				ways[l].Mul(ways[l], new(big.Int).Binomial(int64(left), int64(n)))
				ways[l].Mul(ways[l], power(o.table.dice[color].sides[face], n))
				left -= n
			}
		}
	}
	weights := newWide(o.rollCount(), width)
	var pair, all big.Int
	o.rolls(func(roll, _ int, l *[3]*layout) {
		if roll%o.whole[2] == 0 {
			pair.Lsh(pair.Mul(ways[l[0]], ways[l[1]]), uint(3*o.mostThrown()))
		}
		copy(weights.at(roll), all.Mul(&pair, ways[l[2]]).Bits())
	})
	return weights
}

// land throws the held dice, and returns the weight of each roll.
func (o *optimal) land(held wide) wide {
	o.visit(o.clock, false, func(position int, l *[3]*layout, n int) {
		weight := held.at(position)
		if n == 0 || isZero(weight) {
			return
		}
		eighth(weight)
		color := firstHeld(l)
		for face, sides := range o.table.dice[color].sides {
			if sides > 0 {
				packed.AddTimes(held.at(position+l[color].land[face]), weight, sides)
			}
		}
	})
	rolls := newWide(o.rollCount(), held.width)
	o.rolls(func(roll, position int, _ *[3]*layout) { copy(rolls.at(roll), held.at(position)) })
	return rolls
}

package legion

// Cover, thrown for every pool at once.
//
// Cover tells every number of hits apart, so no pools can be merged before it.
// If x marks a hit that gets through, each die is a factor (stop + pass·x), and
// the pools that throw n dice, of weight wₙ, become Σ wₙ·(stop + pass·x)ⁿ.
// Horner's rule throws one die for all of them at a time. A hit that gets through
// beyond the reach of the later steps joins the crits at once, or is dropped if
// they clear it, so only a few powers of x are kept, each a row of weights by crits.

import (
	"math/big"

	"github.com/pipsdice/pips/internal/packed"
)

// A kind is the pools that are the same, crits aside, if every die blocks.
type kind struct {
	blocked pool
	byDice  [][]int // their places in the spread
	size    int     // the most dice and crits in one
}

func (s *stage) kindsOf(pools *spread[pool]) map[pool]*kind {
	kinds := map[pool]*kind{}
	var blocked pool
	for i, p := range pools.states {
		n := s.count(p)
		blocked, blocked.crits = p, 0
		s.apply(&blocked, faces{block: n})
		k := kinds[blocked]
		if k == nil {
			k = &kind{blocked: blocked}
			kinds[blocked] = k
		}
		for len(k.byDice) <= n {
			k.byDice = append(k.byDice, nil)
		}
		k.byDice[n], k.size = append(k.byDice[n], i), max(k.size, n+p.crits)
	}
	return kinds
}

func (s *stage) thin(c *clock, pools *spread[pool]) *spread[pool] {
	most, after := s.start(pools)
	stop, sixes := s.die.reading(s.surgeAs).sides[block], powers(defenseSides, most)
	for _, k := range s.kindsOf(pools) {
		dice := len(k.byDice) - 1
		top := min(s.after.hits, dice)
		rows := make([]wide, top+1) // by hits, then crits
		for hits := range rows {
			rows[hits] = newWide(k.size-hits+1, after.weights.width)
		}
		passing := newWide(k.size+1, after.weights.width)
		for n := dice; n >= 0 && !c.stopped(); n-- {
			for hits := min(top, dice-n); hits >= 0; hits-- {
				// What reaches this row if the die passes: the row below, and the top row with a hit to spare.
				length := k.size - n - hits + 1
				row, from := rows[hits].run(0, length), passing.run(0, length)
				if hits > 0 {
					copy(from, rows[hits-1].words)
				} else {
					clear(from)
				}
				if hits == top {
					packed.AddTimes(passing.run(oneIf(!s.after.clears), length-1), rows[top].run(0, length-1), 1)
				}
				addBoth(row, row, stop-1, from, defenseSides-stop)
			}
			for _, i := range k.byDice[n] {
				addProduct(rows[0].at(pools.states[i].crits), pools.weights.at(i), sixes.at(most-n))
			}
		}
		after.reserve((top + 1) * (2*k.size - top + 2) / 2)
		for hits, row := range rows {
			for crits := range k.size - hits + 1 {
				if p := k.blocked; !isZero(row.at(crits)) {
					p.hits, p.crits = p.hits+hits, crits
					after.push(p, row.at(crits))
				}
			}
		}
	}
	return after
}

// meanThinned is the mean that the step leaves, with no hit dropped.
func (s *stage) meanThinned(pools *spread[pool]) *big.Rat {
	pass := defenseSides - s.die.reading(s.surgeAs).sides[block]
	var blocked pool
	sixfold := pools.mean(func(p pool) int {
		n := s.count(p)
		blocked = p
		s.apply(&blocked, faces{block: n})
		return defenseSides*blocked.left() + pass*n
	})
	return sixfold.Quo(sixfold, big.NewRat(defenseSides, 1))
}

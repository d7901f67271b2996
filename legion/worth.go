package legion

import "math/big"

// worth runs the steps backward: the mean wounds of a pool, times scale.
type worth struct {
	attack  Attack
	clock   *clock
	stages  []stage
	throws  []*throws
	known   []map[pool]*big.Int
	choices map[hand]choice
	scale   *big.Int
}

type choice struct {
	improvement
	worth *big.Int
}

func (a Attack) worth(c *clock) *worth {
	w := &worth{attack: a, clock: c, stages: stagesOf(a.steps()), choices: map[hand]choice{}}
	thrown := 0
	for _, s := range w.stages {
		most := s.count(pool{hits: a.Red + a.Black + a.White + a.Hits + a.Crits})
		w.throws, w.known, thrown = append(w.throws, s.throwsUpTo(most)), append(w.known, map[pool]*big.Int{}), thrown+most
	}
	w.scale = power(defenseSides, thrown)
	return w
}

func (w *worth) from(step int, p pool) *big.Int {
	if step == len(w.stages) || w.clock.stopped() {
		return big.NewInt(int64(p.left()))
	}
	s := &w.stages[step]
	p = s.before.plainest(p)
	sum := w.known[step][p]
	if sum == nil {
		var term, factor big.Int
		var next pool
		n := s.count(p)
		sum = new(big.Int)
		for thrown, ways := range w.throws[step].of(n) {
			next = p
			s.apply(&next, thrown)
			sum.Add(sum, term.Mul(factor.SetBits(ways), w.from(step+1, next)))
		}
		w.known[step][p] = sum.Mul(sum, factor.SetBits(w.throws[step].unthrown(n)))
	}
	return sum
}

// best prefers, in a tie, fewer improvements, and then more blanks turned to hits.
func (w *worth) best(h hand) choice {
	best, ok := w.choices[h]
	for n := 0; !ok && n <= w.attack.improvements(h.aims); n++ {
		for toHits := min(n, h.faces[blank]); toHits >= 0 && n-toHits <= h.faces[hit]+toHits; toHits-- {
			by := improvement{toHits, n - toHits}
			if worth := w.from(0, w.attack.improve(h.faces, h.aims, by)); best.worth == nil || worth.Cmp(best.worth) > 0 {
				best = choice{by, worth}
			}
		}
	}
	w.choices[h] = best
	return best
}

func (w *worth) improvement(h hand) improvement {
	if w.attack.improvements(h.aims) == 0 {
		return improvement{}
	}
	return w.best(h).improvement
}

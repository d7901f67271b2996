package legion

// The steps, run on every pool at once.
//
// The later steps can take only so many hits and blocks, and pools that differ
// only beyond that reach end alike. Merging them leaves a few pools for each
// number of wounds, however many dice there are.

import (
	"math/big"
	"slices"
)

// A stage is a step, and the reach of all that is still to come before and after it.
type stage struct {
	step
	before, after reach
}

func stagesOf(steps []step) []stage {
	stages := make([]stage, len(steps))
	var after reach
	for i, s := range slices.Backward(steps) {
		before := reach{after.hits + s.reach.hits, after.blocks + s.reach.blocks, after.clears || s.reach.clears}
		stages[i], after = stage{s, before, after}, before
	}
	return stages
}

// plainest is the one pool that stands for all that end as p does.
func (r reach) plainest(p pool) pool {
	if !r.clears {
		p.crits += spend(&p.hits, max(0, p.hits-r.hits))
	}
	// One crit stays, since a pool with none gets no dice from Danger Sense.
	p.crits -= spend(&p.blocks, max(0, min(p.blocks-r.blocks, p.crits-1)))
	return p
}

// defend runs every step, and notes the mean of what each leaves.
func (a Attack) defend(c *clock, pools *spread[pool], note func(step string, left *big.Rat)) *spread[pool] {
	var dropped big.Rat // the mean of the hits that thin leaves out, which count until they are cleared
	for _, s := range stagesOf(a.steps()) {
		before := pools
		pools = s.run(c, pools)
		left := pools.mean(pool.left)
		if s.after.clears {
			if s.thins {
				dropped.Sub(s.meanThinned(before), left)
			}
			left.Add(left, &dropped)
		}
		note(s.name, left)
	}
	return pools
}

func (s *stage) run(c *clock, pools *spread[pool]) *spread[pool] {
	switch {
	case s.thins:
		return s.thin(c, pools)
	case s.throws != nil:
		return s.throw(c, merged(pools, s.before.plainest))
	}
	var next pool
	return merged(pools, func(p pool) pool {
		next = p
		s.apply(&next, faces{})
		return s.after.plainest(next)
	})
}

// start gives the most dice that a pool throws, and an empty spread on the scale of that throw.
func (s *stage) start(pools *spread[pool]) (most int, after *spread[pool]) {
	for _, p := range pools.states {
		most = max(most, s.count(p))
	}
	return most, newSpread[pool](new(big.Int).Mul(pools.total, power(defenseSides, most)))
}

func (s *stage) throw(c *clock, pools *spread[pool]) *spread[pool] {
	most, after := s.start(pools)
	throws, scaled := s.throwsUpTo(most), make([]big.Word, after.weights.width)
	var next pool
	for i, p := range pools.states {
		if c.stopped() {
			break
		}
		n := s.count(p)
		clear(scaled)
		addProduct(scaled, pools.weights.at(i), throws.unthrown(n))
		for thrown, ways := range throws.of(n) {
			next = p
			s.apply(&next, thrown)
			addProduct(after.of(s.after.plainest(next)), scaled, ways)
		}
	}
	return after
}

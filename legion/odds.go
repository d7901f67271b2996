package legion

import (
	"context"
	"math/big"

	"github.com/pipsdice/pips/odds"
)

// A Result is the exact odds of an attack.
type Result struct {
	Wounds *odds.Roll
	Mean   odds.Number // of the wounds
	// Hits and Crits are the means of the attack results, before cover.
	Hits, Crits odds.Number
	Steps       []Step
}

// A Step is the mean of the hits and crits that are left after a step that applies.
type Step struct {
	Name string
	Left odds.Number
}

// A clock lets long loops notice a context that has ended. What they return
// after that means nothing.
type clock struct {
	ctx   context.Context
	ticks int
	err   error
}

func (c *clock) stopped() bool {
	if c.ticks++; c.err == nil && c.ticks%16 == 0 {
		c.err = c.ctx.Err()
	}
	return c.err != nil
}

// A hand is the attack dice once the rerolls are over, surges converted.
type hand struct {
	faces faces
	aims  int // unspent
}

// An attacker makes the choices.
type attacker interface {
	hands() *spread[hand]
	improvement(hand) improvement
	// reroll picks dice for one token, by color and face, or returns false to stop.
	reroll(dice [3]faces, aims, observations int) (picked [3]faces, aim, ok bool)
}

func (a Attack) attacker(c *clock) (attacker, error) {
	if a.Rerolls == "optimal" {
		return a.optimal(c)
	}
	return simple{a, c}, nil
}

// Odds returns the exact odds. Its error is an [*Error] or that of the context.
// An optimal search keeps to the context's [odds.Limits].
func (a Attack) Odds(ctx context.Context) (*Result, error) {
	a, err := a.checked()
	if err != nil {
		return nil, err
	}
	c := &clock{ctx: ctx}
	player, err := a.attacker(c)
	if err != nil {
		return nil, err
	}
	r := &Result{}
	note := func(name string, left *big.Rat) { r.Steps = append(r.Steps, Step{name, odds.Exactly(left)}) }
	successes := func(h hand) int { return h.faces[hit] + h.faces[crit] }

	hands := player.hands()
	if a.rerolls() {
		plain := a
		plain.Aim, plain.Observe = 0, 0
		note("Roll", simple{plain, c}.hands().mean(successes))
		note("Rerolls", hands.mean(successes))
	} else {
		note("Roll", hands.mean(successes))
	}
	pools := newSpread[pool](hands.total)
	for h, weight := range hands.weights {
		pools.add(a.improve(h.faces, h.aims, player.improvement(h)), weight)
	}
	if a.improvements(a.Aim) > 0 {
		note(a.improvers(), pools.mean(pool.left))
	}
	r.Hits = odds.Exactly(pools.mean(func(p pool) int { return p.hits }))
	r.Crits = odds.Exactly(pools.mean(func(p pool) int { return p.crits }))
	for _, t := range throwersOf(a.steps()) {
		pools = t.after(c, pools)
		note(t.name, pools.mean(pool.left))
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r.Mean = r.Steps[len(r.Steps)-1].Left
	r.Wounds, err = woundsOf(ctx, pools)
	return r, err
}

func woundsOf(ctx context.Context, pools *spread[pool]) (*odds.Roll, error) {
	wounds := newSpread[int](pools.total)
	for p, weight := range pools.weights {
		wounds.add(p.left(), weight)
	}
	weights := map[int64]*big.Rat{}
	for n, weight := range wounds.weights {
		weights[int64(n)] = new(big.Rat).SetInt(weight)
	}
	return odds.Weighted(ctx, weights)
}

// rerolls reports whether any token can be spent on one.
func (a Attack) rerolls() bool {
	aims := a.Aim
	if a.Rerolls != "optimal" {
		aims -= simple{Attack: a}.aimsSetAside()
	}
	return aims+a.Observe > 0 && a.Red+a.Black+a.White > 0
}

func (a Attack) improvers() string {
	switch {
	case a.jarKai() == 0:
		return "Marksman"
	case a.Marksman && a.Aim > 0:
		return "Marksman and Jar'Kai"
	}
	return "Jar'Kai"
}

// aimed is how many dice one aim rerolls.
func (a Attack) aimed() int { return 2 + a.Precise }

// hand converts the dice, along with any that were rolled beforehand.
func (a Attack) hand(f faces, aims int) hand {
	f[hit], f[crit] = f[hit]+a.Hits, f[crit]+a.Crits
	return hand{a.convert(f), aims}
}

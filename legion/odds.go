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

func (h hand) successes() int { return h.faces[hit] + h.faces[crit] }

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

	hands := player.hands()
	if a.rerolls() {
		note("Roll", a.meanOfRoll())
		note("Rerolls", hands.mean(hand.successes))
	} else {
		note("Roll", hands.mean(hand.successes))
	}
	pools := relabeled(hands, func(h hand) pool { return a.improve(h.faces, h.aims, player.improvement(h)) })
	if a.improvements(a.Aim) > 0 {
		note(a.improvers(), pools.mean(pool.left))
	}
	r.Hits = odds.Exactly(pools.mean(func(p pool) int { return p.hits }))
	r.Crits = odds.Exactly(pools.mean(func(p pool) int { return p.crits }))
	pools = a.defend(c, pools, note)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r.Mean = r.Steps[len(r.Steps)-1].Left
	r.Wounds, err = woundsOf(ctx, pools)
	return r, err
}

// meanOfRoll is the mean successes before any reroll. The hits and crits add up
// die by die, and the surges, one to a die of any color, are binomial.
func (a Attack) meanOfRoll() *big.Rat {
	all, sides := 0, 0
	for color, n := range a.dice() {
		all, sides = all+n, sides+n*(attackDice[color].sides[hit]+attackDice[color].sides[crit])
	}
	surges, ways := newSpread[hand](power(attackSides, all)), binomials(attackSides-1, 1, all)[all]
	for n := range all + 1 {
		surges.push(a.hand(faces{surge: n}, 0), ways.at(n))
	}
	mean := surges.mean(hand.successes)
	return mean.Add(mean, big.NewRat(int64(sides), attackSides))
}

func woundsOf(ctx context.Context, pools *spread[pool]) (*odds.Roll, error) {
	wounds, weights := merged(pools, pool.left), map[int64]*big.Rat{}
	for i, n := range wounds.states {
		weights[int64(n)] = new(big.Rat).SetInt(new(big.Int).SetBits(wounds.weights.at(i)))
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

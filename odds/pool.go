package odds

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// A Pool is a row of dice thrown together. Its methods each add a step, to run
// after the earlier ones on the dice still kept. Nothing is worked out, or
// found wrong, until the pool is summed or counted. The zero Pool has no dice.
type Pool struct {
	count, die *Roll
	deck       bool // the weights of die are copies of cards
	parts      []Pool
	steps      []step
}

// A step is a cut, Reroll, Explosion, uncut, limits, discard or unique.
type step any

type limits struct{ lo, hi int64 }

type discard struct{ on Set }

type unique struct {
	once bool
	die  *Roll
}

// PoolOf returns a pool of like dice. The count is rolled once.
func PoolOf(count, die *Roll) Pool { return Pool{count: count, die: die} }

// Deal returns count cards drawn without replacement. The deck says how many
// copies of each card there are.
func Deal(count int, deck map[int64]int) (Pool, error) {
	size := 0
	for card, copies := range deck {
		if size += copies; copies < 0 || size < 0 {
			return Pool{}, fmt.Errorf("a deck cannot hold %d copies of %d", copies, card)
		}
	}
	if count < 0 || count > size {
		return Pool{}, fmt.Errorf("cannot deal %d cards from %d", count, size)
	}
	if size == 0 {
		return Pool{}, nil
	}
	return Pool{count: Const(int64(count)), die: finiteRoll(tableOfCopies(deck)), deck: true}, nil
}

// Join returns the kept dice of all the pools, in order, as one pool.
func Join(pools ...Pool) Pool { return Pool{parts: append([]Pool{}, pools...)} }

func (p Pool) then(s step) Pool {
	p.steps = append(slices.Clip(p.steps), s)
	return p
}

// KeepHighest keeps the n highest dice, or all if there are fewer. In this and
// every other tie, the earlier die stays.
func (p Pool) KeepHighest(n int) Pool { return p.then(cut{n: n, highest: true}) }

// KeepLowest keeps the n lowest dice.
func (p Pool) KeepLowest(n int) Pool { return p.then(cut{n: n}) }

// DropHighest drops the n highest dice.
func (p Pool) DropHighest(n int) Pool { return p.then(cut{n: n, highest: true, drop: true}) }

// DropLowest drops the n lowest dice.
func (p Pool) DropLowest(n int) Pool { return p.then(cut{n: n, drop: true}) }

// Pick keeps the dice of the given ranks, 1 being the highest. A rank that no
// die has is passed over.
func (p Pool) Pick(ranks ...int) Pool {
	ranks = slices.Compact(slices.Sorted(slices.Values(ranks)))
	if len(ranks) == 0 {
		return p.KeepHighest(0)
	}
	return p.then(cut{n: max(ranks[len(ranks)-1], 0), highest: true, ranks: ranks})
}

// Discard drops each die whose value is in s.
func (p Pool) Discard(s Set) Pool { return p.then(discard{s}) }

// Clamp pulls each die in between lo and hi.
func (p Pool) Clamp(lo, hi int64) Pool { return p.then(limits{lo, hi}) }

// Reroll applies the rule to each die.
func (p Pool) Reroll(rule Reroll) Pool {
	if rule.Die == nil {
		rule.Die = p.die
	}
	return p.then(rule)
}

// Explode applies the rule to each die.
func (p Pool) Explode(rule Explosion) Pool {
	if rule.Die == nil {
		rule.Die = p.die
	}
	rule.Separate = rule.Separate || rule.Budget > 0
	return p.then(rule)
}

// Unique rerolls each die that equals an earlier one: once, or until it differs.
func (p Pool) Unique(once bool) Pool { return p.then(unique{once, p.die}) }

// Sum returns the total of the kept dice.
func (p Pool) Sum(ctx context.Context) (*Roll, error) { return p.score(ctx, summing) }

// Count returns the number of kept dice in success, less that of the others in failure.
func (p Pool) Count(ctx context.Context, success, failure Set) (*Roll, error) {
	counting := summing.after(success, func(w *work, die *Roll) *Roll { return w.successes(die, success, failure) })
	return p.score(ctx, counting.minding(failure))
}

func (p Pool) score(ctx context.Context, s scoring) (*Roll, error) {
	return calculate(ctx, func(w *work) *Roll {
		p := w.checked(p)
		result := w.total(p, s)
		if !p.capped() {
			return result
		}
		return result.withCap(&capping{
			lazily(func(w *work) *Roll { return w.poolCuts(p) }),
			lazily(func(w *work) *Roll { return w.total(w.checked(w.uncappedPool(p)), s).withCap(nil) }),
			lazily(func(w *work) *Roll { return w.uncutTotal(p, s) }),
		})
	})
}

// Max returns the highest of the rolls.
func Max(ctx context.Context, r *Roll, more ...*Roll) (*Roll, error) {
	return poolOfEach(r, more).KeepHighest(1).Sum(ctx)
}

// Min returns the lowest of the rolls.
func Min(ctx context.Context, r *Roll, more ...*Roll) (*Roll, error) {
	return poolOfEach(r, more).KeepLowest(1).Sum(ctx)
}

func poolOfEach(r *Roll, more []*Roll) Pool {
	return Join(each(append([]*Roll{r}, more...), func(r *Roll) Pool { return PoolOf(Const(1), r) })...)
}

// ErrNegativeCount refuses a pool that could have fewer than no dice.
var ErrNegativeCount = errors.New("the number of dice can be negative")

var errNoDie = errors.New("a joined pool needs the rule to name its Die")

// checked refuses what cannot be rolled, and tidies the counts.
func (w *work) checked(p Pool) Pool {
	if p.die == nil {
		p.parts = each(p.parts, w.checked)
	} else if p.count.lo < 0 {
		w.forbid(p.count, AtMost(-1), ErrNegativeCount)
		p.count = w.given(p.count, AtLeast(0)).withCap(p.count.cap)
	}
	for i, s := range p.steps {
		least, die := 0, Const(0)
		switch s := s.(type) {
		case cut:
			least = s.n
		case Reroll:
			least, die = min(s.Times, s.Budget), s.Die
		case Explosion:
			least, die = min(s.Cap, s.Budget), s.Die
		case unique:
			if die = s.die; i == 0 && !s.once && die != nil && die.table != nil && !p.deck && p.count.shape != loose {
				w.forbid(p.count, AtLeast(int64(len(die.table.outcomes))+1), ErrEndless)
			}
		}
		if least < 0 {
			fail(fmt.Errorf("a number of dice or rolls cannot be %d", least))
		}
		if die == nil {
			fail(errNoDie)
		}
	}
	if p.die != nil && p.count.hi == 0 && p.count.cap == nil {
		return Pool{}
	}
	return p
}

// freshDie is the die that a step rolls, if it rolls one.
func freshDie(s step) *Roll {
	switch s := s.(type) {
	case Reroll:
		return s.Die
	case Explosion:
		return s.Die
	case unique:
		return s.die
	}
	return nil
}

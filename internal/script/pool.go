package script

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/pipsdice/pips/odds"
)

const maxPool = 1_000_000

// A pool is a script's DicePool: a row of dice.
type pool struct {
	opaque
	in     *interpreter
	groups []group
	// total marks a literal that stands for its sum, unless only a pool makes sense.
	total  bool
	summed *roll
}

// A group is like dice, side by side.
type group struct {
	n    int64
	die  *roll
	deck map[int64]int // the copies of each card, if the dice are cards dealt from it
}

func (in *interpreter) poolOf(count int64, die *odds.Roll) *pool {
	return in.pool([]group{{n: count, die: in.roll(die, nil)}})
}

func (in *interpreter) pool(groups []group) *pool {
	p := &pool{in: in, groups: groups}
	for _, g := range groups {
		if g.n < 0 {
			in.refuse(fmt.Sprintf("cannot roll %d dice", g.n), "keep the count at 0 or more")
		}
		if g.n > maxPool {
			in.refuseLimit("a pool has more than the limit of 1,000,000 dice", "use fewer dice")
		}
	}
	return p
}

func isPool(v starlark.Value) bool {
	p, ok := v.(*pool)
	return ok && !p.total
}

// joined puts a lone roll last, whichever side it was on.
func (in *interpreter) joined(x, y starlark.Value) *pool {
	if !isPool(x) {
		x, y = y, x
	}
	if isPool(y) {
		return in.pool(slices.Concat(x.(*pool).groups, y.(*pool).groups))
	}
	return in.pool(append(slices.Clip(x.(*pool).groups), group{n: 1, die: in.asRoll(y)}))
}

func (p *pool) size() (n int64) {
	for _, g := range p.groups {
		n += g.n
	}
	return n
}

// kinds returns one die of each group.
func (p *pool) kinds() []*roll {
	dice := make([]*roll, len(p.groups))
	for i, g := range p.groups {
		dice[i] = g.die
	}
	return dice
}

func (p *pool) dice() odds.Pool { return p.recoded(nil) }

// numbers returns the dice of a pool that must be one of numbers.
func (p *pool) numbers() odds.Pool {
	for _, g := range p.groups {
		g.die.numbers()
	}
	return p.dice()
}

// recoded returns the dice with each face changed by f, unless that is nil.
func (p *pool) recoded(f func(group int, face starlark.Value) int64) odds.Pool {
	parts := make([]odds.Pool, len(p.groups))
	for i, g := range p.groups {
		die, deck := g.die.odds, g.deck
		if f != nil {
			change := func(x int64) int64 { return f(i, g.die.outcome(x)) }
			die, deck = p.in.mapped(die, change), map[int64]int{}
			for card, copies := range g.deck {
				if copies > 0 {
					deck[change(card)] += copies
				}
			}
		}
		if parts[i] = odds.PoolOf(odds.Const(g.n), die); g.deck != nil {
			var err error
			parts[i], err = odds.Deal(int(g.n), deck)
			p.in.check(err)
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return odds.Join(parts...)
}

func (in *interpreter) total(p odds.Pool) *roll { return in.roll(p.Sum(in.ctx)) }

func (p *pool) sum() *roll {
	switch {
	case p.summed != nil:
	case !isSymbolic(p):
		p.summed = p.in.total(p.dice())
	case p.size() == 1 && len(p.groups) == 1:
		p.summed = p.groups[0].die
	default:
		p.summed = p.in.tupleSum(p)
	}
	return p.summed
}

// kept takes kh, kl, dh or dl. A drop always leaves one die.
func (in *interpreter) kept(p *pool, how string, n int64) *roll {
	if n < 0 {
		in.refuse(fmt.Sprintf("cannot keep or drop %d dice", n), "give a number from 0 up")
	}
	keep, drop, dice := int(min(n, p.size())), int(min(n, max(p.size()-1, 0))), p.dice()
	switch how {
	case "kh":
		return in.total(dice.KeepHighest(keep))
	case "kl":
		return in.total(dice.KeepLowest(keep))
	case "dh":
		return in.total(dice.DropHighest(drop))
	}
	return in.total(dice.DropLowest(drop))
}

// eachDie changes a pool die by die, and anything else as one roll.
func (in *interpreter) eachDie(v starlark.Value, change func(*roll) *roll) starlark.Value {
	if !isPool(v) {
		r := in.asRoll(v)
		changed := change(r)
		changed.oneDie = r.oneDie
		return changed
	}
	groups := slices.Clone(v.(*pool).groups)
	for i, g := range groups {
		if g.deck != nil {
			in.refuse("dealt cards depend on each other, so they cannot be changed one by one", "change the cards before the deal, or use pool_fold")
		}
		groups[i].die = change(g.die)
	}
	return in.pool(groups)
}

func (p *pool) Type() string {
	if p.total {
		return "DieRoll"
	}
	return "DicePool"
}

func (p *pool) String() string {
	if p.total {
		return p.sum().String()
	}
	return fmt.Sprintf("DicePool(%d dice)", p.size())
}

func (p *pool) Truth() starlark.Bool { return p.in.refuseCondition() }

func (p *pool) Cmp(starlark.Value, int) (int, error) {
	p.in.refuseCondition()
	return 0, nil
}

func (p *pool) Attr(name string) (starlark.Value, error) {
	return p.in.method(p, name, onPool, onRoll), nil
}
func (p *pool) AttrNames() []string { return methodNames(onPool, onRoll) }

func (p *pool) Get(index starlark.Value) (starlark.Value, bool, error) { return p.sum().Get(index) }

func (p *pool) Unary(op syntax.Token) (starlark.Value, error) { return p.in.unary(op, p), nil }

func (p *pool) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	return p.in.sided(op, p, other, side), nil
}

package odds

import (
	"context"
	"errors"
	"math"
	"math/big"
)

// Given returns r on the condition that its outcome is in s. It is
// [ErrImpossible] if none is.
func Given(ctx context.Context, r *Roll, s Set) (*Roll, error) {
	return calculate(ctx, func(w *work) *Roll {
		kept := w.given(r, s)
		if kept == nil {
			fail(ErrImpossible)
		}
		if r.cap != nil {
			return kept.withCap(untraced)
		}
		return kept
	})
}

// Replace returns r with each outcome in s turned into x.
func Replace(ctx context.Context, r *Roll, s Set, x int64) (*Roll, error) {
	return unaryOp(ctx, r, func(w *work, r *Roll) *Roll { return w.replace(r, s, Const(x)) })
}

// Clamp pulls the outcomes of r in between lo and hi. Pass math.MinInt64 or
// math.MaxInt64 to leave a side open.
func Clamp(ctx context.Context, r *Roll, lo, hi int64) (*Roll, error) {
	return unaryOp(ctx, r, func(w *work, r *Roll) *Roll { return w.clamp(r, lo, hi) })
}

// Is returns the roll that is 1 when r is in s, and otherwise 0.
func Is(ctx context.Context, r *Roll, s Set) (*Roll, error) {
	return unaryOp(ctx, r, func(w *work, r *Roll) *Roll { return w.successes(r, s, Set{}) })
}

// given returns nil if no outcome is in s.
func (w *work) given(r *Roll, s Set) *Roll {
	inside, some := s.within(r.lo, r.hi)
	if !some {
		return nil
	}
	if _, others := s.Not().within(r.lo, r.hi); !others {
		return r
	}
	switch r.shape {
	case falling:
		if kept := w.given(r.negative, s.negated()); kept != nil {
			return w.neg(kept)
		}
		return nil
	case loose:
		least := w.chance(r, s).low.float()
		if least == 0 {
			fail(ErrUnproven)
		}
		return unlimited(Roll{shape: loose, lo: inside.lo, hi: inside.hi, size: r.size / least, unresolved: &unresolved{
			build: func(w *work, q request) *table { return w.givenTable(w.near(r, q.finer(4/least).bits), s) },
		}})
	}
	edge, head := s.edge(), r.table
	if head == nil {
		head = w.at(r, edge)
	}
	kept := w.givenTable(head, s)
	switch {
	case kept == nil:
		return nil
	case r.shape == finite || kept.hi() <= edge:
		return finiteRoll(kept)
	}
	p := head.chance(head.weightOf(s))
	size := r.size * math.Exp2((log2(p.Denom())-log2(p.Num()))/8+1e-9)
	return unlimited(Roll{
		shape: rising, lo: kept.lo(), hi: noCeiling, size: size,
		moments: lazily(func(w *work) *moments {
			all, left := w.exactMoments(r), w.givenTable(head, s.Not())
			if all == nil || left == nil {
				return all
			}
			out := w.momentsOfTable(left)
			rest := func(all, out *big.Rat) *big.Rat { return over(minus(all, times(complement(p), out)), p) }
			return &moments{rest(all.mean, out.mean), rest(all.square, out.square)}
		}),
		unresolved: &unresolved{
			build: func(w *work, q request) *table {
				return w.cut(w.givenTable(w.at(r, max(q.horizon, edge)), s), q.horizon)
			},
			fill: climbing(kept.lo(), func(l *ladder) bag {
				return l.byOutcome(finiteRoll(kept), func(x int64) bag {
					tokens := l.several(differenceOf(x, kept.lo()), token)
					if x > edge {
						return l.both(tokens, l.beyond(r, x))
					}
					return tokens
				})
			}),
		},
	})
}

// split returns the chance that r is in s, and r given that it is and is not.
// A part that cannot happen is nil.
func (w *work) split(r *Roll, s Set) (p *big.Rat, in, out *Roll) {
	p, exact := w.chance(r, s).Exact()
	if !exact {
		fail(ErrUnproven)
	}
	return p, w.given(r, s), w.given(r, s.Not())
}

func (w *work) replace(r *Roll, s Set, with *Roll) *Roll {
	if _, some := s.within(r.lo, r.hi); !some {
		return r
	}
	if r.shape != loose {
		p, _, out := w.split(r, s)
		return w.either(p, with, out)
	}
	left, some := s.Not().within(r.lo, r.hi)
	if !some {
		return with
	}
	return unlimited(Roll{
		shape: loose, lo: min(left.lo, with.lo), hi: max(left.hi, with.hi), size: r.size + with.size,
		unresolved: &unresolved{build: func(w *work, q request) *table {
			bits := q.finer(2).bits
			return w.replace(finiteRoll(w.near(r, bits)), s, finiteRoll(w.near(with, bits))).table
		}},
	})
}

func (w *work) clamp(r *Roll, lo, hi int64) *Roll {
	if lo > hi {
		fail(errors.New("the lower limit is above the upper one"))
	}
	if r.shape == finite && (r.lo < lo || r.hi > hi) {
		return finiteRoll(w.mapTable(r.table, func(x int64) int64 { return min(max(x, lo), hi) }))
	}
	return w.replace(w.replace(r, AtMost(hi).Not(), Const(hi)), AtLeast(lo).Not(), Const(lo))
}

// successes is 1 for an outcome in success, -1 for any other in failure, and else 0.
func (w *work) successes(r *Roll, success, failure Set) *Roll {
	failure = failure.And(success.Not())
	scored := func(w *work, t *table) *table {
		return w.mapTable(t, func(x int64) int64 {
			switch {
			case success.Has(x):
				return 1
			case failure.Has(x):
				return -1
			}
			return 0
		})
	}
	switch r.shape {
	case finite:
		return finiteRoll(scored(w, r.table))
	case rising:
		return finiteRoll(scored(w, w.asFarAs(r, max(success.edge(), failure.edge(), r.lo))))
	case falling:
		return w.successes(r.negative, success.negated(), failure.negated())
	}
	lo, hi := int64(1), int64(-1)
	for score, s := range map[int64]Set{1: success, -1: failure, 0: success.Or(failure).Not()} {
		if _, some := s.within(r.lo, r.hi); some {
			lo, hi = min(lo, score), max(hi, score)
		}
	}
	if lo == hi {
		return Const(lo)
	}
	return looseImage(r, lo, hi, 1, scored)
}

package odds

// Exploding and rerolling one die.
//
// Split a die into the faces that stop a chain and those that roll again, with
// chance q. A chain is then one stopping face plus G others, where
// P(G = g) = (1−q)·qᵍ, so E G = q/(1−q), Var G = q/(1−q)², and, since G is below
// an exponential of rate 1−q, E[G⁸]^(1/8) < 4/(1−q).

import "math/big"

// An Explosion rolls again, and adds, while the last face is in On.
type Explosion struct {
	On Set
	// Capped allows each die at most Cap extra rolls. The last one counts,
	// whatever it shows.
	Capped bool
	Cap    int
	// Penetrate makes each extra roll worth its face minus 1. The raw face
	// still decides whether the chain goes on.
	Penetrate bool
	// Separate makes each extra roll a die of its own in the pool, where
	// otherwise it is added to the die that exploded.
	Separate bool
	// Budget, if above 0, is the most extra dice for the whole pool, spent from
	// its first die on. It implies Separate.
	Budget int
	// Die is rolled for the extras. It defaults to the pool's own die.
	Die *Roll
}

// A Reroll replaces a die whose value is in On.
type Reroll struct {
	On Set
	// Times is how often one die may be replaced; 0 is until it leaves On.
	Times int
	// Budget and Die are as for an [Explosion].
	Budget int
	Die    *Roll
}

// links are the parts of a chain that never steps down.
type links struct {
	stop, again *Roll
	q           *big.Rat
}

func (w *work) chain(stop, again *Roll, q *big.Rat) *Roll {
	switch {
	case certain(q):
		fail(ErrEndless)
	case q.Sign() == 0 || again.sure() && again.lo == 0:
		return stop
	case again.hi <= 0 && again.shape != loose:
		return w.neg(w.chain(w.neg(stop), w.neg(again), q))
	case again.lo < 0 || again.shape == loose:
		return w.add(stop, w.repeat(w.chain(Const(0), Const(1), q), again))
	case stop.shape&falling != 0:
		return w.add(stop, w.chain(Const(0), again, q))
	}
	l, ends := &links{stop, again, q}, complement(q)
	count := withVariance(over(q, ends), over(q, times(ends, ends)))
	return unlimited(Roll{
		shape: rising, lo: stop.lo, hi: noCeiling, size: stop.size + chainLength(q)*again.size,
		moments: momentsFrom(func(m []*moments) *moments { return momentsOfSum(m[0], momentsOfRepeat(count, m[1])) }, stop, again),
		unresolved: &unresolved{
			links: l,
			build: func(w *work, q request) *table { return w.repeatLinks(l, 1, q.horizon) },
			fill: func(k *packer, from int64, each bag) bag {
				return k.streak(k.asMany(stop, from, each), k.asMany(again, 0, each), q)
			},
		},
	})
}

func chainLength(q *big.Rat) float64 {
	ends, _ := complement(q).Float64()
	return 4 / ends
}

// repeatLinks is the sum of n chains, exact up to the horizon.
func (w *work) repeatLinks(l *links, n, horizon int64) *table {
	room := differenceOf(horizon, productOf(n, l.stop.lo))
	if room < 0 {
		return sureTable(horizon + 1)
	}
	if l.stop.table != nil && l.again.table != nil {
		if c := w.newChain(l.stop.table, l.again.table, l.q); c != nil {
			return w.repeatChain(c, n, horizon)
		}
	}
	// A series suits neither sparse dice nor the long weights of unlimited ones.
	// First the links that add 0 are summed away.
	extras, again := sureTable(0), w.at(l.again, room)
	if moves := again.chance(again.weightOf(AtLeast(1))); moves.Sign() != 0 {
		q := over(times(l.q, moves), complement(times(l.q, complement(moves))))
		extras = w.linksByDoubling(w.givenTable(again, AtLeast(1)), q, room)
	}
	reach := sumOf(l.stop.lo, room)
	return w.byDoubling(w.addTables(w.at(l.stop, reach), extras, reach), n, horizon)
}

// linksByDoubling is the sum of G rolls of again, exact up to the horizon. G is
// odd with chance q/(1+q), and apart from that, half of it goes on with chance q².
func (w *work) linksByDoubling(again *table, q *big.Rat, horizon int64) *table {
	maybe := func(p *big.Rat) *table {
		return w.mixTables(w.weightsOf(p, complement(p)), []*table{again, sureTable(0)})
	}
	if again.lo() > horizon {
		return maybe(q)
	}
	w.spend(costOfAdding(q))
	pairs := w.linksByDoubling(w.addTables(again, again, horizon), times(q, q), horizon)
	return w.addTables(maybe(over(q, plus(unity(), q))), pairs, horizon)
}

// exploded is what die scores together with its extra rolls, each scored alone.
func (w *work) exploded(die *Roll, e Explosion, s scoring) *Roll {
	p, hit, miss := w.split(die, e.On)
	if hit == nil || e.Capped && e.Cap == 0 {
		return s.of(w, die)
	}
	q, again, stop := w.split(e.Die, e.On)
	extra := func(r *Roll) *Roll { return s.of(w, w.discounted(r, e)) }
	var tail *Roll
	switch {
	case again == nil || e.Capped && e.Cap == 1:
		tail = extra(e.Die)
	case e.Capped:
		var early *Roll
		if stop != nil {
			early = w.add(w.repeat(w.shortChains(q, e.Cap-1), extra(again)), extra(stop))
		}
		full := w.add(w.repeat(Const(int64(e.Cap-1)), extra(again)), extra(e.Die))
		tail = w.either(w.power(q, e.Cap-1), full, early)
	case stop == nil:
		fail(ErrEndless)
	case die.same(e.Die) && (!e.Penetrate || s.plain()):
		// In a sum, the first roll's full worth may as well go to the last.
		return w.chain(s.of(w, stop), extra(again), q)
	default:
		tail = w.chain(extra(stop), extra(again), q)
	}
	return w.either(p, w.add(s.of(w, hit), tail), s.of(w, miss))
}

func (w *work) discounted(r *Roll, e Explosion) *Roll {
	if e.Penetrate && r != nil {
		return w.add(r, Const(-1))
	}
	return r
}

// shortChains is G given that it is below n.
func (w *work) shortChains(q *big.Rat, n int) *Roll {
	words := wordsOfPower(q.Denom(), int64(n))
	w.holdTable(float64(n), words)
	w.spend(float64(n) * 4 * productCost(words, float64(len(q.Denom().Bits()))))
	t := &table{outcomes: make([]int64, n), weights: make([]big.Int, n)}
	weight := power(q.Denom(), n-1)
	for g := range n {
		t.outcomes[g] = int64(g)
		t.weights[g].Set(weight)
		weight.Quo(weight.Mul(weight, q.Num()), q.Denom())
	}
	t.total = sumWeights(t.weights)
	return finiteRoll(t)
}

func (w *work) power(q *big.Rat, n int) *big.Rat {
	words := wordsOfPower(q.Denom(), int64(n))
	w.spend(2 * words * words) // what reducing a fraction of that length takes
	return ratPower(q, n)
}

func (w *work) rerolled(die *Roll, r Reroll) *Roll {
	if w.chance(die, r.On).top().sign() == 0 {
		return die
	}
	fresh := r.Die
	switch {
	case r.Times == 0:
		if fresh = w.given(r.Die, r.On.Not()); fresh == nil {
			fail(ErrEndless)
		}
	case r.Times > 1:
		q, _, stands := w.split(r.Die, r.On)
		fresh = w.either(w.power(q, r.Times-1), r.Die, stands)
	}
	return w.replace(die, r.On, fresh)
}

// cutShort is 1 if the cap stops a chain that starts with die, and otherwise 0.
func (w *work) cutShort(die *Roll, e Explosion) *Roll {
	q, _, _ := w.split(e.Die, e.On)
	return w.mul(w.successes(die, e.On, Set{}), w.coin(w.power(q, e.Cap)))
}

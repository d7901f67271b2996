package legion

import "math/big"

// A spread is whole weights on states, which add up to total.
type spread[S comparable] struct {
	weights map[S]*big.Int
	total   *big.Int
	product big.Int
}

func newSpread[S comparable](total *big.Int) *spread[S] {
	return &spread[S]{weights: map[S]*big.Int{}, total: total}
}

func (s *spread[S]) add(state S, weight *big.Int) {
	if sum := s.weights[state]; sum != nil {
		sum.Add(sum, weight)
	} else if weight.Sign() != 0 {
		s.weights[state] = new(big.Int).Set(weight)
	}
}

func (s *spread[S]) addProduct(state S, a, b *big.Int) { s.add(state, s.product.Mul(a, b)) }

func (s *spread[S]) mean(of func(S) int) *big.Rat {
	var sum, n big.Int
	for state, weight := range s.weights {
		sum.Add(&sum, s.product.Mul(weight, n.SetInt64(int64(of(state)))))
	}
	return new(big.Rat).SetFrac(&sum, s.total)
}

func power(base, n int) *big.Int {
	return new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(n)), nil)
}

// binomials lists, for each n up to most, the coefficients of (no + yes·x)ⁿ.
func binomials(no, yes, most int) [][]big.Int {
	rows := make([][]big.Int, most+1)
	rows[0] = []big.Int{*big.NewInt(1)}
	a, b := big.NewInt(int64(no)), big.NewInt(int64(yes))
	var term big.Int
	for n := 1; n <= most; n++ {
		rows[n] = make([]big.Int, n+1)
		for k := range n {
			rows[n][k].Add(&rows[n][k], term.Mul(&rows[n-1][k], a))
			rows[n][k+1].Mul(&rows[n-1][k], b)
		}
	}
	return rows
}

// A throw is one way for some dice to land, and in how many ways they do.
type throw struct {
	faces faces
	ways  *big.Int
}

// A thrower lists the throws of a step's defense dice.
type thrower struct {
	step
	known map[int][]throw
}

func throwersOf(steps []step) []*thrower {
	throwers := make([]*thrower, len(steps))
	for i, s := range steps {
		throwers[i] = &thrower{s, map[int][]throw{0: {{ways: big.NewInt(1)}}}}
	}
	return throwers
}

func (t *thrower) count(p pool) int {
	if t.throws == nil {
		return 0
	}
	return t.throws(p)
}

// of lists the throws of n dice. Their ways add up to 6ⁿ.
func (t *thrower) of(n int) []throw {
	if t.known[n] == nil {
		sides := t.die.reading(t.surgeAs).sides
		others := binomials(sides[blank], sides[surge], n)
		for blocks, ways := range binomials(1, sides[block], n)[n] {
			for surges, more := range others[n-blocks] {
				if more.Sign() != 0 {
					t.known[n] = append(t.known[n], throw{faces{surge: surges, block: blocks}, new(big.Int).Mul(&ways, &more)})
				}
			}
		}
	}
	return t.known[n]
}

// after runs the step on every pool.
func (t *thrower) after(c *clock, before *spread[pool]) *spread[pool] {
	most := 0
	for p := range before.weights {
		most = max(most, t.count(p))
	}
	unthrown := binomials(defenseSides, 0, most)
	after := newSpread[pool](new(big.Int).Mul(before.total, &unthrown[most][0]))
	var scaled big.Int
	for p, weight := range before.weights {
		if c.stopped() {
			break
		}
		n := t.count(p)
		scaled.Mul(weight, &unthrown[most-n][0])
		for _, thrown := range t.of(n) {
			next := p
			t.apply(&next, thrown.faces)
			after.addProduct(next, &scaled, thrown.ways)
		}
	}
	return after
}

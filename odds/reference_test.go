package odds

// Each fast path against a plain reference that goes through every face.

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

type plainOdds map[int64]*big.Rat

func (p plainOdds) add(x int64, chance *big.Rat) {
	if p[x] == nil {
		p[x] = new(big.Rat)
	}
	p[x].Add(p[x], chance)
}

func plainOf(t *table) plainOdds {
	p := plainOdds{}
	for i, x := range t.outcomes {
		p.add(x, new(big.Rat).SetFrac(&t.weights[i], t.total))
	}
	return p
}

func (p plainOdds) plus(q plainOdds) plainOdds {
	sum := plainOdds{}
	for x, a := range p {
		for y, b := range q {
			sum.add(x+y, times(a, b))
		}
	}
	return sum
}

func (p plainOdds) cut(horizon int64) plainOdds {
	folded := plainOdds{}
	for x, chance := range p {
		folded.add(min(x-1, horizon)+1, chance)
	}
	return folded
}

func expectTable(t *testing.T, what string, want plainOdds, f func(*work) *table) {
	t.Helper()
	table, err := calculate(context.Background(), f)
	if err != nil {
		t.Fatalf("%s: %v", what, err)
	}
	got := plainOf(table)
	if len(got) != len(want) || !slices.IsSorted(table.outcomes) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
	for x, p := range want {
		if got[x] == nil || got[x].Cmp(p) != 0 {
			t.Fatalf("%s: P(%d) = %v, want %v", what, x, got[x], p)
		}
	}
}

// anyDie is fair, uneven, sparse or weighted with long numbers.
func anyDie(random *rand.Rand, most int) *table {
	kind, face := random.IntN(5), random.Int64N(7)-3
	t := &table{}
	for range 1 + random.IntN(most) {
		weight := big.NewInt(1)
		if kind > 0 {
			weight.SetInt64(1 + random.Int64N(3))
		}
		if kind == 4 {
			weight.Add(weight.Lsh(weight, uint(random.IntN(200))), one)
		}
		t.outcomes, t.weights = append(t.outcomes, face), append(t.weights, *weight)
		face += []int64{1, 1, 3, 1 + random.Int64N(2)*random.Int64N(9999), 1 + random.Int64N(2)}[kind]
	}
	t.total = sumWeights(t.weights)
	return t
}

func TestSumsEqualTheirReference(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 150 {
		a, b, n := anyDie(random, 5), anyDie(random, 30), 1+random.Int64N(7)
		horizon := random.Int64N(40)
		sum := plainOf(a).plus(plainOf(b))
		expectTable(t, "add", sum, func(w *work) *table { return w.addTables(a, b, noCeiling) })
		expectTable(t, "add to a horizon", sum.cut(horizon), func(w *work) *table { return w.addTables(a, b, horizon) })
		if b.hi()-b.lo()+a.hi()-a.lo() < 1000 {
			expectTable(t, "Kronecker", sum, func(w *work) *table {
				x, y := a.compact(a.lo(), 1), b.compact(b.lo(), 1)
				return w.kronecker(x, y, new(big.Int).Mul(a.total, b.total), x.hi()+y.hi()).moved(a.lo()+b.lo(), 1)
			})
		}
		many := plainOf(a)
		for range n - 1 {
			many = many.plus(plainOf(a))
		}
		expectTable(t, "repeat", many, func(w *work) *table { return w.repeatTable(a, n) })
		expectTable(t, "doubling", many.cut(horizon), func(w *work) *table { return w.byDoubling(a, n, horizon) })
	}
}

func TestLongSumsEqualAddingOneDieAtATime(t *testing.T) {
	for _, die := range []*Roll{DieOf(1, 2, 3, 4, 5, 6), DieOf(0, 0, 1, 3, 3, 3, 4), DieOf(-1, 0, 0, 1)} {
		ways := map[int64]*big.Int{0: one}
		for range 120 {
			next := map[int64]*big.Int{}
			for x, n := range ways {
				for i, face := range die.table.outcomes {
					if next[x+face] == nil {
						next[x+face] = new(big.Int)
					}
					next[x+face].Add(next[x+face], new(big.Int).Mul(n, &die.table.weights[i]))
				}
			}
			ways = next
		}
		want := plainOdds{}
		for x, n := range ways {
			want.add(x, new(big.Rat).SetFrac(n, power(die.table.total, 120)))
		}
		expectTable(t, "120 dice", want, func(w *work) *table { return w.repeatTable(die.table, 120) })
	}
}

func TestLongProductEqualsMul(t *testing.T) {
	x, y := power(big.NewInt(3), 2_000_000), power(big.NewInt(7), 900_000)
	got, err := calculate(t.Context(), func(w *work) *big.Int { return w.longProduct(x, y) })
	if err != nil || got.Cmp(x.Mul(x, y)) != 0 {
		t.Errorf("the products differ (%v)", err)
	}
}

// everyHand calls f with each ordered hand of the heaps.
func everyHand(heaps []heap, f func(faces []int64, p *big.Rat)) {
	var deal func(g int, faces []int64, p *big.Rat, drawn []int64)
	deal = func(g int, faces []int64, p *big.Rat, drawn []int64) {
		if g == len(heaps) {
			f(slices.Clone(faces), p)
			return
		}
		h := heaps[g]
		if len(drawn) == h.n {
			deal(g+1, slices.Concat(faces, drawn), p, nil)
			return
		}
		for i, x := range h.outcomes {
			weight, total := new(big.Int).Set(&h.weights[i]), new(big.Int).Set(h.total)
			for _, gone := range drawn {
				if h.deck {
					total.Sub(total, one)
				}
				if h.deck && gone == x {
					weight.Sub(weight, one)
				}
			}
			if weight.Sign() > 0 {
				deal(g, faces, times(p, new(big.Rat).SetFrac(weight, total)), append(slices.Clip(drawn), x))
			}
		}
	}
	deal(0, nil, unity(), nil)
}

func anyHeaps(random *rand.Rand) (heaps []heap, n int) {
	kinds := 1 + random.IntN(3)
	for range kinds {
		h := heap{table: anyDie(random, 4), n: 1 + random.IntN(5/kinds)}
		h.deck = random.IntN(3) == 0 && h.total.BitLen() < 8 && h.total.Int64() >= int64(h.n)
		heaps, n = append(heaps, h), n+h.n
	}
	return heaps, n
}

func TestKeepsEqualTheirReference(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 500 {
		heaps, n := anyHeaps(random)
		ranks := random.Perm(n)[:1+random.IntN(n)]
		slices.Sort(ranks)
		var score func(int64) *table
		if random.IntN(4) == 0 {
			score = func(x int64) *table { return DieOf(x%3, 2, x%2).table }
		}
		want := plainOdds{}
		everyHand(heaps, func(faces []int64, p *big.Rat) {
			slices.Sort(faces)
			total := plainOdds{0: p}
			for _, rank := range ranks {
				if face := faces[n-1-rank]; score == nil {
					total = total.plus(plainOdds{face: unity()})
				} else {
					total = total.plus(plainOf(score(face)))
				}
			}
			for x, p := range total {
				want.add(x, p)
			}
		})
		horizon := random.Int64N(12)
		expectTable(t, "keep", want, func(w *work) *table { return w.keepTable(heaps, ranks, score, noCeiling) })
		expectTable(t, "keep to a horizon", want.cut(horizon), func(w *work) *table { return w.keepTable(heaps, ranks, score, horizon) })
	}
}

func TestFairKeepsEqualTheGeneralMethod(t *testing.T) {
	for _, c := range [][3]int{{40, 10, 20}, {30, 2, 29}, {25, 20, 1}, {9, 1, 4}, {7, 3, 2}, {12, 5, 10}} {
		die, _ := Die(t.Context(), int64(c[1]))
		h := heap{table: die.table, n: c[0]}
		general, _ := calculate(t.Context(), func(w *work) *table {
			return w.keepTable([]heap{h}, w.ranksKept(nil, c[2]), sureTable, noCeiling)
		})
		expectTable(t, "fair keep", plainOf(general), func(w *work) *table { return w.keepFair(h, c[2], false) })
		for _, method := range []func(*work, int, int, int) *table{(*work).keepByHorner, (*work).keepByRecurrence} {
			expectTable(t, "one way to keep", plainOf(general), func(w *work) *table { return method(w, c[0], c[1], c[2]).moved(int64(c[2]), 1) })
		}
	}
}

func TestChainsEqualTheirReference(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 30 {
		stop, again := anyDie(random, 4), anyDie(random, 3)
		again = again.moved(1-again.lo(), 1)
		q, horizon := big.NewRat(1+random.Int64N(4), 5), 6+random.Int64N(12)
		chain, reached := plainOdds{}, plainOdds{0: unity()}
		for range horizon + 8 { // each link adds at least 1
			for x, p := range reached.plus(plainOf(stop)) {
				chain.add(x, times(p, complement(q)))
			}
			reached = reached.plus(plainOf(again)).plus(plainOdds{0: q}).cut(horizon + 8)
		}
		for _, p := range reached {
			chain.add(1000, p)
		}
		expectTable(t, "two chains", chain.plus(chain).cut(horizon), func(w *work) *table {
			return w.at(w.repeat(Const(2), w.chain(finiteRoll(stop), finiteRoll(again), q)), horizon)
		})
	}
}

func TestBothWaysToKeepFairDiceAgree(t *testing.T) {
	for n := 1; n < 9; n++ {
		for sides := 1; sides < 6; sides++ {
			for k := 1; k <= n; k++ {
				horner, _ := calculate(t.Context(), func(w *work) *table { return w.keepByHorner(n, sides, k) })
				expectTable(t, "recurrence", plainOf(horner), func(w *work) *table { return w.keepByRecurrence(n, sides, k) })
			}
		}
	}
}

func TestMixedKeepsEqualTheGeneralMethod(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for i := range 200 {
		var heaps []heap
		n := 0
		for range 1 + random.IntN(4) {
			die, _ := Die(t.Context(), 1+random.Int64N(8))
			h := heap{table: die.table.moved(random.Int64N(7)-3, 1), n: 1 + random.IntN(2+i%3*15)}
			heaps, n = append(heaps, h), n+h.n
		}
		k, lowest := 1+random.IntN(min(n, 7)), i%2 == 0
		general, _ := calculate(t.Context(), func(w *work) *table {
			return w.keepTable(heaps, w.ranksKept([]cut{{n: k, highest: !lowest}}, n), sureTable, noCeiling)
		})
		expectTable(t, "mixed keep", plainOf(general), func(w *work) *table { return w.keepMixed(heaps, k, lowest) })
	}
}

package odds

// A caller's rule over whole pools, face by face.
//
// Visit the faces from the highest down. A tray says how many dice of each kind
// have shown a face so far, and holds the weight of each of the rule's states.
// If c of the r dice left of a kind show this face, of weight w, that happens in
// C(r, c)·wᶜ ways. The rule sees only a state, a face and the counts, so it is
// asked once for each of those, however many trays they come up in.

import (
	"context"
	"encoding/binary"
	"math/big"
	"slices"
)

// A Step turns a state into the next, given how many dice of each pool show a
// face. What a state means is the caller's own affair. It must not keep counts.
type Step func(state, face int64, counts []int) (int64, error)

// Fold runs step from start over every face of any pool, from high to low, with
// counts of 0 too, and returns the roll of final states. It is [ErrUnproven] for
// an unlimited pool, which has no highest face.
func Fold(ctx context.Context, start int64, step Step, pools ...Pool) (*Roll, error) {
	return calculate(ctx, func(w *work) *Roll { return w.fold(start, pools, func([]int64) Step { return step }) })
}

// LargestSet returns the most dice that show one face.
func (p Pool) LargestSet(ctx context.Context) (*Roll, error) {
	return Fold(ctx, 0, func(most, _ int64, counts []int) (int64, error) { return max(most, int64(counts[0])), nil }, p)
}

// LongestStraight returns the length of the longest run of consecutive faces.
func (p Pool) LongestStraight(ctx context.Context) (*Roll, error) {
	const half = 32 // a state is the present run, then the longest
	return calculate(ctx, func(w *work) *Roll {
		states := w.fold(0, []Pool{p}, func(faces []int64) Step {
			present := Only(faces...)
			return func(state, face int64, counts []int) (int64, error) {
				run, longest := state>>half, state&(1<<half-1)
				if !present.Has(face + 1) {
					run = 0
				}
				if run++; counts[0] == 0 {
					run = 0
				}
				return run<<half | max(longest, run), nil
			}
		})
		return finiteRoll(w.mapTable(states.table, func(state int64) int64 { return state & (1<<half - 1) })).withCap(states.cap)
	})
}

func (p Pool) leaves() []heap {
	var heaps []heap
	if p.die != nil {
		if p.die.table == nil {
			fail(ErrUnproven)
		}
		heaps = []heap{{table: p.die.table}}
	}
	for _, part := range p.parts {
		heaps = append(heaps, part.leaves()...)
	}
	return heaps
}

func (w *work) fold(start int64, pools []Pool, stepOver func(faces []int64) Step) *Roll {
	type deal struct {
		p     *big.Rat
		heaps []heap
		pool  []int // of each heap
	}
	deals := []deal{{p: unity()}}
	var all []heap
	for i, p := range pools {
		all = append(all, p.leaves()...)
		var longer []deal
		for _, dealt := range w.newDealer().hands(w.checked(p), nil) {
			if slices.ContainsFunc(dealt.hand, func(g group) bool { return g.open != nil || g.die.table == nil }) {
				fail(ErrUnproven)
			}
			heaps := w.heapsOf(dealt.hand, request{})
			all = append(all, heaps...)
			w.hold(300 * float64(len(longer)+len(deals)))
			for _, d := range deals {
				w.spend(1000)
				longer = append(longer, deal{times(d.p, dealt.p), slices.Concat(d.heaps, heaps), slices.Concat(d.pool, slices.Repeat([]int{i}, len(heaps)))})
			}
		}
		deals = longer
	}
	faces := facesOf(all)
	step := stepOver(faces)
	result := w.mix(w.weightsOf(each(deals, func(d deal) *big.Rat { return d.p })...), each(deals, func(d deal) *Roll {
		f := &folding{w: w, step: step, pool: d.pool, counts: make([]int, len(pools))}
		return finiteRoll(f.run(start, d.heaps, faces))
	}))
	if slices.ContainsFunc(pools, Pool.capped) {
		return result.withCap(untraced)
	}
	return result
}

type tray struct {
	placed []int
	states *tally
}

type folding struct {
	w       *work
	step    Step
	sources []source
	pool    []int // of each source
	total   *big.Int

	// For the face in hand:
	face    int64
	trays   []*tray
	byDice  map[string]*tray
	answers map[string]map[int64]int64 // by counts and state
	placed  []int
	counts  []int
	ways    []big.Int // of the sources before each
	held    float64
}

func (f *folding) run(start int64, heaps []heap, faces []int64) *table {
	words, moves := 1.0, float64(len(faces))
	for _, h := range heaps {
		words += wordsOfPower(h.total, int64(h.n)) - 1
		if len(h.outcomes) > 2 {
			moves *= float64(h.n+1) * float64(h.n+2) / 2
		} else {
			moves *= float64(h.n + 1)
		}
	}
	f.w.expect(moves * (30 + words) / 4)
	f.total, f.sources = big.NewInt(1), make([]source, len(heaps))
	for g, h := range heaps {
		f.w.holdTable(float64(h.n), words)
		f.sources[g].heap = h
		f.sources[g].leave(h.total, h.n)
		f.total.Mul(f.total, &f.sources[g].rest[0])
	}
	f.placed, f.ways, f.byDice = make([]int, len(heaps)), make([]big.Int, len(heaps)+1), map[string]*tray{}
	f.ways[0].SetInt64(1)
	f.tray().states.add(start, one.Bits(), one.Bits())

	for _, f.face = range faces {
		for g := range f.sources {
			if s := &f.sources[g]; s.weightOf(f.face) != nil {
				s.leave(new(big.Int).Sub(s.unseen, s.weightOf(f.face)), s.n)
			}
		}
		before := f.trays
		f.trays, f.byDice, f.answers, f.held = nil, map[string]*tray{}, map[string]map[int64]int64{}, 0
		for _, from := range before {
			f.place(from, 0)
		}
	}
	return f.w.reduced(f.trays[0].states.table())
}

func keyOf(key []byte, numbers []int) []byte {
	for _, n := range numbers {
		key = binary.AppendUvarint(key, uint64(n))
	}
	return key
}

func (f *folding) tray() *tray {
	key := keyOf(make([]byte, 0, 32), f.placed)
	t := f.byDice[string(key)]
	if t == nil {
		t = &tray{slices.Clone(f.placed), f.w.sparseTally(f.total)}
		f.byDice[string(key)], f.trays, f.held = t, append(f.trays, t), f.held+500
	}
	return t
}

// place lets any number of the dice of source g, and of each later one, show the face.
func (f *folding) place(from *tray, g int) {
	if g == len(f.sources) {
		f.move(from, &f.ways[g])
		return
	}
	s, ways := &f.sources[g], f.ways[g+1].Set(&f.ways[g])
	weight, left := s.weightOf(f.face), s.n-from.placed[g]
	var scratch big.Int
	for c := 0; ways.Sign() != 0; c++ {
		if f.placed[g] = from.placed[g] + c; s.rest[f.placed[g]].Sign() != 0 {
			f.counts[f.pool[g]] += c
			f.place(from, g+1)
			f.counts[f.pool[g]] -= c
		}
		if weight == nil || c == left {
			return
		}
		s.oneMore(ways, weight, left, c, &scratch)
	}
}

func (f *folding) move(from *tray, ways *big.Int) {
	to, key := f.tray().states, keyOf(make([]byte, 0, 32), f.counts)
	answers := f.answers[string(key)]
	if answers == nil {
		answers = map[int64]int64{}
		f.answers[string(key)] = answers
	}
	had, asked := to.used(), len(answers)
	for i, state := range from.states.outcomes {
		next, known := answers[state]
		if !known {
			next = must(f.step(state, f.face, f.counts))
			answers[state] = next
		}
		to.add(next, from.states.slot(i), ways.Bits())
	}
	asked = len(answers) - asked
	f.held += tableBytes(float64(to.used()-had), float64(to.width)) + 40*float64(asked)
	f.w.hold(3 * f.held)
	f.w.spend(100 + 100*float64(asked) + float64(from.states.used())*(25+productCost(float64(to.width), float64(len(ways.Bits())))))
}

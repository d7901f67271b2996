package odds

// Where a process ends, and how long it takes.
//
// Pour the starting chances into the states, then take the states out one at a
// time. A state that comes back to itself with chance r is left, in the end, by
// each other edge with its chance over 1−r; its contents, and the edges that
// lead into it, are passed along those. Counting steps is one more edge of
// weight 1 from every state, into a sink of its own. This is Gaussian
// elimination. Taken in reverse postorder, a process without cycles needs no
// edge rerouted, so it costs only its edges.

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
)

const maxStates = 250_000

// A Process is a state that changes by chance, step after step.
type Process struct {
	Start *Roll
	// Step gives the finite roll of the next state. A state is final if that is
	// itself, for certain. What a state means is the caller's own affair.
	Step func(ctx context.Context, state int64) (*Roll, error)
}

// A TrappedError says that a process can reach a state from which it never ends.
type TrappedError struct{ State int64 }

func (e *TrappedError) Error() string {
	return fmt.Sprintf("%v: it is trapped at state %d", ErrEndless, e.State)
}

// Unwrap returns [ErrEndless].
func (e *TrappedError) Unwrap() error { return ErrEndless }

type explorer struct {
	*work
	Process
	steps  map[int64]*table
	capped bool
	held   float64
}

func (w *work) explore(p Process) *explorer {
	return &explorer{work: w, Process: p, steps: map[int64]*table{}}
}

func (e *explorer) tableOf(r *Roll) *table {
	if r.table == nil {
		fail(ErrUnproven)
	}
	e.capped = e.capped || r.cap != nil
	return r.table
}

func (e *explorer) step(state int64) *table {
	t := e.steps[state]
	if t == nil {
		if len(e.steps) == maxStates {
			failSize("the process has more than the limit of 250,000 states")
		}
		t = e.tableOf(must(e.Step(e.ctx, state)))
		e.steps[state], e.held = t, e.held+300+4*t.bytes()
		e.hold(e.held)
		e.spend(2000)
	}
	return t
}

func (e *explorer) isFinal(state int64) bool {
	t := e.step(state)
	return t.lo() == state && t.hi() == state
}

func (e *explorer) roll(t *table) *Roll {
	if e.capped {
		return finiteRoll(t).withCap(untraced)
	}
	return finiteRoll(t)
}

// After returns the state after n steps. A final state stays as it is.
func (p Process) After(ctx context.Context, n int) (*Roll, error) {
	return calculate(ctx, func(w *work) *Roll {
		if n < 0 {
			fail(fmt.Errorf("a number of steps cannot be %d", n))
		}
		e := w.explore(p)
		t := e.tableOf(p.Start)
		for done := 0; done < n && slices.ContainsFunc(t.outcomes, func(state int64) bool { return !e.isFinal(state) }); done++ {
			before := w.spent
			w.spend(200)
			if t = w.mixTables(t.weights, each(t.outcomes, e.step)); done > len(e.steps) {
				w.expect((w.spent - before) * float64(n-done-1)) // it is in a cycle, so no step will be spared
			}
		}
		return e.roll(t)
	})
}

// Final returns the state in which the process ends. It is a [*TrappedError] if it may not.
func (p Process) Final(ctx context.Context) (*Roll, error) {
	return calculate(ctx, func(w *work) *Roll {
		e := w.explore(p)
		nodes, _ := e.drain(false)
		t := &table{}
		var chances []*big.Rat
		slices.SortFunc(nodes, func(a, b *node) int { return cmp.Compare(a.state, b.state) })
		for _, n := range nodes {
			t.outcomes, chances = append(t.outcomes, n.state), append(chances, n.chance)
		}
		t.weights = w.weightsOf(chances...)
		t.total = sumWeights(t.weights)
		return e.roll(t)
	})
}

// MeanSteps returns the mean number of steps until a final state, as [Process.Final] does that state.
func (p Process) MeanSteps(ctx context.Context) (Number, error) {
	return calculate(ctx, func(w *work) Number {
		_, steps := w.explore(p).drain(true)
		return Exactly(steps)
	})
}

type node struct {
	state  int64
	chance *big.Rat // what has been poured into it
	out    map[*node]*big.Rat
	in     map[*node]bool
	ends   bool
}

// postorder finds every state that can be reached.
func (e *explorer) postorder() (order []*node) {
	nodes := map[int64]*node{}
	type visit struct {
		*node
		next *table
		done int
	}
	source := &node{out: map[*node]*big.Rat{}}
	for stack := []visit{{source, e.tableOf(e.Start), 0}}; ; {
		v := &stack[len(stack)-1]
		if v.ends || v.done == len(v.next.outcomes) {
			if stack = stack[:len(stack)-1]; len(stack) == 0 {
				return order
			}
			order = append(order, v.node)
			continue
		}
		from, state, p := v.node, v.next.outcomes[v.done], v.next.chance(&v.next.weights[v.done])
		v.done++
		to := nodes[state]
		if to == nil {
			to = &node{state, new(big.Rat), map[*node]*big.Rat{}, map[*node]bool{}, e.isFinal(state)}
			nodes[state], stack = to, append(stack, visit{to, e.step(state), 0})
		}
		if from == source {
			to.chance = p
		} else {
			from.out[to], to.in[from] = p, true
		}
	}
}

func refuseTrapped(order, finals []*node) {
	for queue := slices.Clone(finals); len(queue) > 0; queue = queue[1:] {
		for from := range queue[0].in {
			if !from.ends {
				from.ends, queue = true, append(queue, from)
			}
		}
	}
	if i := slices.IndexFunc(order, func(n *node) bool { return !n.ends }); i >= 0 {
		fail(&TrappedError{order[i].state})
	}
}

func (e *explorer) drain(counting bool) (finals []*node, steps *big.Rat) {
	order := e.postorder()
	finals = slices.DeleteFunc(slices.Clone(order), func(n *node) bool { return !n.ends })
	passing := slices.DeleteFunc(slices.Clone(order), func(n *node) bool { return n.ends })
	refuseTrapped(order, finals)

	sink := &node{chance: new(big.Rat), in: map[*node]bool{}}
	for _, n := range passing {
		if counting {
			n.out[sink] = unity()
		}
	}
	for _, n := range slices.Backward(passing) {
		if again := n.out[n]; again != nil {
			delete(n.out, n)
			delete(n.in, n)
			leaves := complement(again)
			for to, p := range n.out {
				n.out[to] = e.addProduct(nil, p, new(big.Rat).Inv(leaves))
			}
		}
		for to, p := range n.out {
			to.chance = e.addProduct(to.chance, n.chance, p)
			delete(to.in, n)
			for from := range n.in {
				from.out[to], to.in[from] = e.addProduct(from.out[to], from.out[n], p), true
			}
		}
		for from := range n.in {
			delete(from.out, n)
		}
		n.chance, n.out, n.in = nil, nil, nil
	}
	return finals, sink.chance
}

// addProduct returns sum + a × b, where a nil sum is a new 0.
func (e *explorer) addProduct(sum, a, b *big.Rat) *big.Rat {
	words := float64(len(a.Denom().Bits()) + len(b.Denom().Bits()))
	e.spend(600 + 300*words + 8*words*words)
	if sum == nil {
		e.held += 200 + 16*words
		e.hold(e.held)
		return times(a, b)
	}
	return plus(sum, times(a, b))
}

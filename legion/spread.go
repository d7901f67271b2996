package legion

import (
	"math/big"
	"slices"

	"github.com/pipsdice/pips/internal/packed"
)

// A spread is whole weights on states, which add up to total. A state may be listed twice.
type spread[S comparable] struct {
	states  []S
	weights wide
	total   *big.Int
	index   map[S]int // of the states that [spread.of] listed
}

func newSpread[S comparable](total *big.Int) *spread[S] {
	return &spread[S]{weights: wide{width: widthFor(total)}, total: total, index: map[S]int{}}
}

// reserve makes room for n more states.
func (s *spread[S]) reserve(n int) {
	s.states, s.weights.words = slices.Grow(s.states, n), slices.Grow(s.weights.words, n*s.weights.width)
}

// push lists a state without looking for it first.
func (s *spread[S]) push(state S, weight []big.Word) {
	s.states = append(s.states, state)
	s.weights.words = append(s.weights.words, make([]big.Word, s.weights.width)...)
	copy(s.weights.at(len(s.states)-1), weight)
}

// of is the weight of a state, to be added to before the next call.
func (s *spread[S]) of(state S) []big.Word {
	i, ok := s.index[state]
	if !ok {
		i = len(s.states)
		s.index[state] = i
		s.push(state, nil)
	}
	return s.weights.at(i)
}

// relabeled changes each state, and shares the weights.
func relabeled[S, T comparable](s *spread[S], to func(S) T) *spread[T] {
	states := make([]T, len(s.states))
	for i, state := range s.states {
		states[i] = to(state)
	}
	return &spread[T]{states: states, weights: s.weights, total: s.total}
}

// merged changes each state, and lists equal ones once.
func merged[S, T comparable](s *spread[S], to func(S) T) *spread[T] {
	sum := newSpread[T](s.total)
	for i, state := range s.states {
		packed.AddTimes(sum.of(to(state)), s.weights.at(i), 1)
	}
	return sum
}

func (s *spread[S]) mean(of func(S) int) *big.Rat {
	sum := make([]big.Word, s.weights.width+1)
	for i, state := range s.states {
		sum[s.weights.width] += big.Word(packed.AddTimes(sum, s.weights.at(i), of(state)))
	}
	return new(big.Rat).SetFrac(new(big.Int).SetBits(sum), s.total)
}

package legion

import (
	"iter"
	"math/big"

	"github.com/pipsdice/pips/internal/packed"
)

// throws holds the ways for a step's defense dice to land.
type throws struct {
	ways  [][]wide // by surges, dice and blocks; the last has that many surges or more
	sixes wide
	most  int
}

func (s *step) throwsUpTo(most int) *throws {
	t := &throws{ways: make([][]wide, min(s.surges, most)+1), sixes: powers(defenseSides, most), most: most}
	for surges := range t.ways {
		t.ways[surges] = newTriangle(most, t.sixes.width)
	}
	t.ways[0][0].words[0] = 1
	sides := s.die.reading(s.surgeAs).sides
	for n := range most {
		for surges, ways := range t.ways {
			ways[n+1].addLinear(ways[n].words, sides[blank], sides[block])
			packed.AddTimes(t.ways[min(surges+1, len(t.ways)-1)][n+1].words, ways[n].words, sides[surge])
		}
	}
	return t
}

// of lists the throws of n dice. Their ways add up to 6ⁿ.
func (t *throws) of(n int) iter.Seq2[faces, []big.Word] {
	return func(yield func(faces, []big.Word) bool) {
		for surges, ways := range t.ways {
			for blocks := range n - surges + 1 {
				if !yield(faces{surge: surges, block: blocks}, ways[n].at(blocks)) {
					return
				}
			}
		}
	}
}

// unthrown is the factor that puts a throw of n dice on the scale of the largest.
func (t *throws) unthrown(n int) []big.Word { return t.sixes.at(t.most - n) }

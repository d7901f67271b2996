package odds

import (
	"cmp"
	"slices"
	"sort"
)

// A Set is the outcomes that a rule or a question is about. The zero Set is empty.
type Set struct {
	spans []span // rising, neither overlapping nor touching
}

type span struct{ lo, hi int64 }

// Only is the set of the given outcomes.
func Only(outcomes ...int64) Set {
	spans := make([]span, len(outcomes))
	for i, x := range outcomes {
		spans[i] = span{x, x}
	}
	return merged(spans)
}

// Through is the set from lo to hi, both included.
func Through(lo, hi int64) Set {
	if lo > hi {
		return Set{}
	}
	return Set{[]span{{lo, hi}}}
}

// AtLeast is the set from lo upward.
func AtLeast(lo int64) Set { return Through(lo, noCeiling) }

// AtMost is the set from hi downward.
func AtMost(hi int64) Set { return Through(noFloor, hi) }

// Or is the outcomes in s, t or both.
func (s Set) Or(t Set) Set { return merged(slices.Concat(s.spans, t.spans)) }

// And is the outcomes in both s and t.
func (s Set) And(t Set) Set { return s.Not().Or(t.Not()).Not() }

// Not is every outcome outside s.
func (s Set) Not() Set {
	var gaps []span
	from := int64(noFloor)
	for _, in := range s.spans {
		if in.lo > from {
			gaps = append(gaps, span{from, in.lo - 1})
		}
		if in.hi == noCeiling {
			return Set{gaps}
		}
		from = in.hi + 1
	}
	return Set{append(gaps, span{from, noCeiling})}
}

// Has reports whether x is in s.
func (s Set) Has(x int64) bool {
	i := sort.Search(len(s.spans), func(i int) bool { return s.spans[i].hi >= x })
	return i < len(s.spans) && s.spans[i].lo <= x
}

func merged(spans []span) Set {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.lo, b.lo) })
	var s Set
	for _, next := range spans {
		if last := len(s.spans) - 1; last >= 0 && (next.lo <= s.spans[last].hi || next.lo-1 == s.spans[last].hi) {
			s.spans[last].hi = max(s.spans[last].hi, next.hi)
		} else {
			s.spans = append(s.spans, next)
		}
	}
	return s
}

func (s Set) negated() Set {
	spans := make([]span, len(s.spans))
	for i, in := range s.spans {
		spans[i] = span{boundNeg(in.hi), boundNeg(in.lo)}
	}
	return merged(spans)
}

// edge is the outcome above which s holds all outcomes or none.
func (s Set) edge() int64 {
	if len(s.spans) == 0 {
		return noFloor
	}
	last := s.spans[len(s.spans)-1]
	if last.hi == noCeiling {
		return boundSum(last.lo, -1)
	}
	return last.hi
}

// within narrows lo and hi to the outcomes of s between them, if there are any.
func (s Set) within(lo, hi int64) (span, bool) {
	spans := s.And(Through(lo, hi)).spans
	if len(spans) == 0 {
		return span{}, false
	}
	return span{spans[0].lo, spans[len(spans)-1].hi}, true
}

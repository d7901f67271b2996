package report

// Which rows of a long table people see.

import (
	"math"
	"slices"
)

const (
	shortTable = 40    // a finite roll with no more rows than this is never folded
	longTable  = 120   // past this many rows, neighbours are grouped
	mostGroups = 50    // into no more rows than this
	thinTail   = 0.001 // a folded tail is rarer than this in every roll
)

// A band is one row of a table: the steps from..to, both included.
type band struct {
	label    string
	from, to int
}

// core returns the first and last steps left when thin tails are cut off.
func (t *tally) core(all bool) (from, to int) {
	end := len(t.places) - 1
	if all {
		return 0, end
	}
	from, to = end, 0
	for _, s := range t.series {
		if s.last < s.first {
			continue
		}
		first, last := s.first, s.last
		if end >= shortTable || !isZero(s.below) {
			first += s.tail(s.first, 1)
		}
		if end >= shortTable || !isZero(s.above) {
			last -= s.tail(s.last, -1)
		}
		from, to = min(from, first), max(to, last)
	}
	return max(from, 0), min(to, end)
}

// tail counts the thin steps inward from one end. The end of a flat roll is
// as likely as its middle, and so is no tail, however rare.
func (s *series) tail(start, inward int) int {
	peak, sum, n := slices.Max(s.shares), 0.0, 0
	for step := start; s.shares[step] < peak/10 && sum+s.shares[step] < thinTail; step += inward {
		sum += s.shares[step]
		n++
	}
	return n
}

// bands returns the rows to show, and whether any stands for several listed outcomes.
func (t *tally) bands(all bool) (bands []band, folded bool) {
	end := len(t.places) - 1
	if end < 0 {
		return nil, false
	}
	openBelow := slices.ContainsFunc(t.series, func(s series) bool { return !isZero(s.below) })
	openAbove := slices.ContainsFunc(t.series, func(s series) bool { return !isZero(s.above) })
	from, to := t.core(all)
	group := func(step int) float64 { return float64(step) }
	if !all && to-from >= longTable {
		group, _ = t.grouping(from, to)
	}
	// Folding must not split a group, and folding one row saves nothing.
	for from > 0 && (group(from-1) == group(from) || from == 1 && !openBelow) {
		from--
	}
	for to < end && (group(to+1) == group(to) || to == end-1 && !openAbove) {
		to++
	}

	switch {
	case from > 0 && t.binWidth == 0:
		bands = append(bands, band{"≤" + t.label(from-1), -1, from - 1})
	case from > 0 || openBelow:
		bands = append(bands, band{"<" + t.label(from), -1, from - 1})
	}
	folded = from > 0 || to < end
	for start, step := from, from; step <= to; step++ {
		if step == to || group(step+1) != group(step) {
			bands = append(bands, band{t.rangeLabel(start, step), start, step})
			folded = folded || step > start
			start = step + 1
		}
	}
	switch {
	case to < end:
		bands = append(bands, band{"≥" + t.label(to+1), to + 1, end + 1})
	case openAbove:
		bands = append(bands, band{">" + t.label(end), end + 1, end + 1})
	}
	return bands, folded
}

// grouping numbers the steps by ranges of one round width (1..20, 21..40): the
// narrowest that leaves few enough rows. Empty ranges cost no row.
func (t *tally) grouping(from, to int) (group func(step int) float64, width float64) {
	places := t.places
	if !t.scaled && t.series[0].trials > 0 {
		places = t.hugeSamplePlaces()
	}
	for width := roundUp(leastGap(places[from : to+1])); ; width = roundUp(width * 1.5) {
		group, span := func(step int) float64 { return math.Ceil(places[step] / width) }, width
		if t.binWidth > 0 { // equal numbers of bins, or the bars would ripple
			bins := math.Ceil(width / t.binWidth)
			span = bins * t.binWidth
			group = func(step int) float64 { return math.Floor(math.Round(places[step]/t.binWidth) / bins) }
		}
		groups := 1
		for step := from; step < to && groups <= mostGroups; step++ {
			if group(step+1) != group(step) {
				groups++
			}
		}
		if groups <= mostGroups {
			return group, span
		}
	}
}

// groupMiddle is where the middle of a group lies, in widths from its number.
func (t *tally) groupMiddle() float64 {
	if t.binWidth > 0 {
		return 0.5
	}
	return -0.5
}

// hugeSamplePlaces measures a sample's outcomes from the first, since groups of
// equally many sparse totals would make any shape look flat.
func (t *tally) hugeSamplePlaces() []float64 {
	first := ratOf(t.label(0))
	places := make([]float64, len(t.places))
	for step := 1; step < len(places); step++ {
		x := ratOf(t.label(step))
		place, _ := x.Sub(x, first).Float64()
		places[step] = max(place, math.Nextafter(places[step-1], math.Inf(1)))
	}
	return places
}

// roundUp returns the least of …, 0.5, 1, 2, 5, 10, 20, … that is not under x.
func roundUp(x float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, digit := range []float64{1, 2, 5} {
		if digit*unit >= x*(1-1e-9) {
			return digit * unit
		}
	}
	return 10 * unit
}

// leastGap returns the shortest distance between rising places, or 1 if there is none.
func leastGap(places []float64) float64 {
	if len(places) < 2 {
		return 1
	}
	gap := math.Inf(1)
	for i, place := range places[1:] {
		gap = min(gap, place-places[i])
	}
	return gap
}

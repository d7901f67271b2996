package odds

import "math"

// estimate refuses a ranking that would cost too much, judging by a few of its faces.
func (r *ranking) estimate(heaps []heap, faces []int64, scores *scores, words float64) {
	r.w.holdTable(1, words)
	states := make([]float64, r.last) // at each level
	states[0] = 1
	dice := 0
	for _, h := range heaps {
		dice += h.n
		running := make([]float64, r.last+1)
		for p := range states {
			running[p+1] = running[p] + states[p]
			states[p] = running[p+1] - running[max(0, p-h.n)]
		}
	}
	bytes := 0.0
	for p, count := range states {
		slots := 1.0
		if r.dense {
			slots += min(float64(r.top), float64(r.kept[p])*float64(r.widest))
		}
		bytes += count * (200 + 16*float64(len(heaps)) + slots*words*wordBits/8)
	}
	r.w.hold(2 * bytes)

	every := len(faces)/32 + 1
	lo, hi, cost := math.Inf(1), 0.0, 0.0
	for i, face := range faces {
		least, most := scores.span(i)
		lo, hi = min(lo, least), max(hi, most)
		if i%every != every/2 {
			continue
		}
		for _, h := range heaps {
			weight := h.weightOf(face)
			if weight == nil {
				continue
			}
			for p, count := range states {
				kept := float64(r.kept[p])
				slots := min(kept*(hi-lo), float64(r.top)-kept*lo) + 1
				moves := min(float64(min(r.last-p, h.n)), float64(r.top)/(least+0.01)+float64(r.last-r.kept[r.last])+1)
				if h.deck {
					moves = min(moves, float64(weight.Int64()))
				}
				if !r.dense {
					slots = min(slots, float64(i+1))
				}
				// Most moves scale by the ways for a few dice; the last by those of all the rest.
				scale := min(words, 1+moves*(log2(weight)+math.Log2(float64(dice)/moves+1))/(2*wordBits))
				cost += float64(every) * count * max(0, slots) * words * (moves*scale*(1+moves*(most-least)/2) + words/2) / 2
			}
		}
	}
	r.w.expect(cost)
}

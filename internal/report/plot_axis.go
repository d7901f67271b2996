package report

import (
	"math"
	"strconv"
	"strings"
)

// A scale is an axis of values. It takes in 0, and ends on round ticks.
type scale struct{ low, high, step float64 }

func scaleOf(traces []trace) scale {
	const mostTicks = 5
	low, high := 0.0, 0.0
	for _, t := range traces {
		for _, value := range t.values {
			if !math.IsNaN(value) {
				low, high = min(low, value), max(high, value)
			}
		}
	}
	if high-low < 1e-290 {
		low, high = 0, 1
	}
	step := roundUp((high - low) / mostTicks)
	return scale{math.Floor(low/step+1e-9) * step, math.Ceil(high/step-1e-9) * step, step}
}

// at returns how far along the scale a value lies, from 0 to 1.
func (s scale) at(value float64) float64 { return (value - s.low) / (s.high - s.low) }

func (s scale) ticks() []float64 {
	var ticks []float64
	for n := math.Ceil(s.low/s.step - 1e-9); n <= s.high/s.step+1e-9; n++ {
		ticks = append(ticks, n*s.step+0) // adding 0 turns -0 into 0
	}
	return ticks
}

// tickText is short enough for the margin: "0.05", "2500", "2e6".
func tickText(value float64) string {
	if value == 0 {
		return "0"
	}
	if size := math.Abs(value); size >= 0.001 && size < 1e6 {
		return strconv.FormatFloat(value, 'g', 7, 64)
	}
	return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(value, 'g', 3, 64))
}

// A tick is a label at a place on the level axis.
type tick struct {
	place float64
	text  string
}

// ticks returns as many labels as fit in width pixels.
func (g *graph) ticks(width int) []tick {
	const longestLabel, space = 20, 12
	first, last := g.places[0], g.places[len(g.places)-1]
	labels := mapped(g.labels, func(label string) string { return clip(label, longestLabel) })
	room := func(texts ...string) float64 { return float64(max(width/(widest(texts...)*letterWidth+space), 1)) }
	gap := leastGap(g.places)
	slots := (last-first)/gap + 1

	var ticks []tick
	if g.scaled && slots > room(labels...) {
		step := roundUp((last - first + gap) / room(shortest(math.Round(first)), shortest(math.Round(last)), "00"))
		if step < 1 {
			step = roundUp((last - first + gap) / room(shortest(math.Round(last))+".000"))
		}
		places := max(0, -int(math.Floor(math.Log10(step))))
		for _, place := range (scale{first, last, step}).ticks() {
			ticks = append(ticks, tick{place, strconv.FormatFloat(place, 'f', places, 64)})
		}
		if len(ticks) > 0 {
			return ticks
		}
	}
	stride := int(math.Ceil(float64(len(labels)) / room(labels...)))
	for i := (stride - 1) / 2; i < len(labels); i += stride {
		ticks = append(ticks, tick{g.places[i], labels[i]})
	}
	return ticks
}

package report

import (
	"fmt"
	"math"
)

// A barList plots labelled rows as level bars, each under its own name and figure.
type barList struct {
	labels        []string
	measure, unit string
	traces        []trace
}

func (b *barList) draw(c *canvas) {
	const thickness = 12
	s := scaleOf(b.traces)
	if b.unit == "%" && len(b.labels) == 1 && s.low == 0 && s.high < 100 {
		s = scale{0, 100, 20} // a lone chance has only certainty to be compared with
	}
	for row, label := range b.labels {
		top := c.height
		for i, t := range b.traces {
			name := label
			if len(b.traces) > 1 {
				name += dot + t.name
			}
			c.write("legend", 0, wrap(name+": "+t.texts[row], c.letters())...)
			c.add(`<rect class="track" y="%d" width="100%%" height="%d" rx="2"/>`, c.height, thickness)
			if value := t.values[row]; !math.IsNaN(value) {
				c.add(`<rect class=%q x="%.2f%%" y="%d" width="%.2f%%" height="%d" rx="2"/>`,
					seriesClass(i), 100*s.at(min(value, 0)), c.height, 100*math.Abs(s.at(value)-s.at(0)), thickness)
			}
			c.height += thickness + 4
		}
		c.hover(fmt.Sprintf(`y="%d" width="100%%" height="%d"`, top, c.height-top), readout(label, b.traces, row))
		c.height += 4
	}
	c.add(`<line class="axis" x2="100%%" y1="%d" y2="%[1]d"/>`, c.height)
	for _, value := range s.ticks() {
		c.add(`<text class="quiet" x="%.2f%%" y="%d" text-anchor="middle">%s</text>`, 100*s.at(value), c.height+16, tickText(value)+b.unit)
	}
	c.height += 2*lineHeight + 4
	c.add(`<text class="quiet" x="50%%" y="%d" text-anchor="middle">%s</text>`, c.height-5, markup(clip(b.measure, c.letters())))
}

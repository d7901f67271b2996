package odds

// The k highest of fair dice of several sizes.
//
// For a threshold t, let Pₜ[a] be the polynomial of the total of the dice above
// t, when there are exactly a of them: the coefficient of yᵃ in the product,
// over the dice, of (faces up to t) + y·(faces above t). The k-th highest die is
// t when fewer than k are above t, but not fewer than k are above t − 1, so
//
//	F = Σₜ Σ_{a<k} Pₜ[a] · (x^((k−a)·t) − x^((k−a)·(t+1)))
//
// with no second term at the highest face. The work grows with the number of
// dice, and not with the ways to share the ranks among their kinds.

import (
	"math/big"
	"slices"

	"github.com/pipsdice/pips/internal/packed"
)

// suitsThresholds reports whether keepMixed can take the heaps, and has less to do than a ranking.
func suitsThresholds(heaps []heap, k int) bool {
	dice, states, sides := 0.0, 1.0, 0.0
	for g, h := range heaps {
		if h.deck || !h.fair() || h.weights[0].Cmp(one) != 0 {
			return false
		}
		dice, sides = dice+float64(h.n), sides+h.rows()
		states *= min(float64(h.n+1), float64(k+g)/float64(g+1))
	}
	lo, hi := endsOf(heaps)
	return dice < states && float64(hi)-float64(lo) < sides
}

func endsOf(heaps []heap) (lo, hi int64) {
	return slices.Min(each(heaps, heap.lo)), slices.Max(each(heaps, heap.hi))
}

func (w *work) keepMixed(heaps []heap, k int, lowest bool) *table {
	if lowest {
		mirror := each(heaps, func(h heap) heap { return heap{table: h.negated(), n: h.n} })
		return w.keepMixed(mirror, k, false).negated()
	}
	lo, hi := endsOf(heaps)
	span, dice, words := int(hi-lo), 0.0, 1.0
	for _, h := range heaps {
		dice, words = dice+float64(h.n), words+wordsOfPower(h.total, int64(h.n))-1
	}
	slots := float64(k-1)*float64(span) + 1
	w.hold(float64(k+5) * (slots + float64(span)) * words * wordBits / 8)
	w.expect(float64(span) * dice * float64(k) * (50 + slots*words))
	total := big.NewInt(1)
	for _, h := range heaps {
		total.Mul(total, power(h.total, h.n))
	}
	gains, losses := w.denseTally(total, 0, int64(k*span)), w.denseTally(total, 0, int64(k*span))
	p := newThreshold(k, span, gains.width)
	for t := range span + 1 {
		scale := p.at(w, heaps, lo+int64(t)).Bits()
		for a, above := range p.above {
			if len(above) == 0 {
				break
			}
			packed.AddProduct(gains.words[(k*t+a)*p.width:], above, scale)
			if t < span {
				packed.AddProduct(losses.words[k*(t+1)*p.width:], above, scale)
			}
		}
	}
	// A slot may have carried into the next, but the losses take that back.
	net := new(big.Int).Sub(new(big.Int).SetBits(gains.words), new(big.Int).SetBits(losses.words))
	clear(gains.words)
	copy(gains.words, net.Bits())
	gains.from, gains.to = 0, k*span+1
	return w.reduced(gains.table()).moved(productOf(int64(k), lo), 1)
}

// A threshold holds Pₜ, as slots of a tally, with each die counted from t + 1.
type threshold struct {
	above              [][]big.Word
	width              int
	next, run, scratch []big.Word
}

func newThreshold(k, span, width int) *threshold {
	room := func() []big.Word { return make([]big.Word, 0, (k*span+2)*width) }
	p := &threshold{above: make([][]big.Word, k), width: width, next: room(), run: room(), scratch: room()}
	for a := range p.above {
		p.above[a] = room()
	}
	return p
}

// at works out Pₜ but for the dice that cannot pass t, whose ways it returns.
func (p *threshold) at(w *work, heaps []heap, t int64) *big.Int {
	for a := range p.above {
		p.above[a] = p.above[a][:0]
	}
	p.above[0] = zeroed(p.above[0], p.width)
	p.above[0][0] = 1
	scale := big.NewInt(1)
	for _, h := range heaps {
		if h.hi() <= t {
			scale.Mul(scale, power(h.total, h.n))
			continue
		}
		first := max(h.lo(), t+1)
		for range h.n {
			w.spend(float64(len(p.above) * (50 + 3*len(p.above[len(p.above)-1]))))
			p.add([]big.Word{big.Word(first - h.lo())}, int(first-t-1)*p.width, int(h.hi()-first)+1)
		}
	}
	return scale
}

// add multiplies in a die with so many faces up to t, and a run of faces that starts so many words above.
func (p *threshold) add(upTo []big.Word, shift, faces int) {
	for a := len(p.above) - 1; a >= 0; a-- {
		p.run = p.run[:0]
		if a > 0 && len(p.above[a-1]) > 0 {
			p.run = zeroed(p.run, shift+len(p.above[a-1])+(faces-1)*p.width)
			copy(p.run[shift:], p.above[a-1])
			timesRun(p.run[shift:], p.scratch[:cap(p.scratch)], p.width, faces)
		}
		p.next = zeroed(p.next, max(len(p.run), len(p.above[a])))
		copy(p.next, p.run)
		packed.AddProduct(p.next, p.above[a], upTo)
		p.above[a], p.next = p.next, p.above[a]
	}
}

func zeroed(words []big.Word, n int) []big.Word {
	clear(words[:n])
	return words[:n]
}

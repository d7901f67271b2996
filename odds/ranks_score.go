package odds

import "math/big"

// scores is what a kept die adds for each face, counted from the lowest score
// in steps of stride. A score is itself a roll when kept dice are rerolled or explode.
type scores struct {
	tables                 []*table // nil when each face scores itself
	faces                  []int64
	lowest, stride, widest int64
	total                  *big.Int // shared by all the tables
	rows                   float64
}

func (w *work) scoresOf(faces []int64, score func(int64) *table) *scores {
	first, last := faces[0], faces[len(faces)-1]
	s := &scores{faces: faces, total: one, lowest: min(first, last), rows: float64(len(faces))}
	highest := max(first, last)
	if score == nil {
		s.stride = (&table{outcomes: faces}).stride(s.lowest)
	} else {
		s.lowest, highest = noCeiling, noFloor
		for _, face := range faces {
			w.spend(1000)
			t := score(face)
			s.tables, s.rows = append(s.tables, t), max(s.rows, t.rows())
			s.lowest, highest = min(s.lowest, t.lo()), max(highest, t.hi())
		}
		for _, t := range s.tables {
			s.stride = gcd(s.stride, t.stride(s.lowest))
		}
		s.total = w.commonTotal(s.tables)
	}
	s.stride = max(s.stride, 1)
	s.widest = differenceOf(highest, s.lowest) / s.stride
	return s
}

// span is the least and the most that face i scores.
func (s *scores) span(i int) (least, most float64) {
	lo, hi := s.faces[i], s.faces[i]
	if s.tables != nil {
		lo, hi = s.tables[i].lo(), s.tables[i].hi()
	}
	return float64((lo - s.lowest) / s.stride), float64((hi - s.lowest) / s.stride)
}

// scorePowers is what several kept dice of one face add.
type scorePowers struct {
	w          *work
	least, top int64
	die        *table   // from 0; nil if the score is sure and needs no scaling
	scale      *big.Int // brings die to the shared total
	powers     []*table
	product    big.Int
}

func (s *scores) powers(w *work, i int, top int64) *scorePowers {
	p := &scorePowers{w: w, top: top}
	if s.tables == nil {
		p.least = (s.faces[i] - s.lowest) / s.stride
		return p
	}
	t := s.tables[i]
	p.least = (t.lo() - s.lowest) / s.stride
	if s.total.Cmp(one) != 0 {
		p.die, p.scale = t.compact(t.lo(), s.stride), new(big.Int).Quo(s.total, t.total)
		p.powers = []*table{sureTable(0)}
	}
	return p
}

// fits reports whether that many dice can stay under the horizon.
func (p *scorePowers) fits(dice int) bool { return boundProduct(int64(dice), p.least) <= p.top }

// add adds to dst the totals of src, each raised by the score of that many dice.
func (p *scorePowers) add(dst, src *tally, dice int, ways *big.Int) {
	shift := int64(dice) * p.least
	if p.die == nil {
		dst.addAll(src, shift, ways.Bits())
		return
	}
	for len(p.powers) <= dice {
		last := p.powers[len(p.powers)-1]
		top := min(p.top, boundSum(last.hi(), p.die.hi()))
		p.powers = append(p.powers, p.w.convolve(last, p.die.head(top), top))
	}
	scale := power(p.scale, dice)
	scale.Mul(scale, ways)
	t := p.powers[dice].head(p.top - shift)
	for i, x := range t.outcomes {
		dst.addAll(src, shift+x, p.product.Mul(scale, &t.weights[i]).Bits())
	}
}

package odds

// The k best dice of an open group, exactly.
//
// Let t be the face of the k-th best die, and a < k the number of better dice.
// Thinning the count by a coin gives A, the number of dice better than t, and
// B, the number no worse. If a die that is no worse than t is better with
// chance r, then
//
//	P(t, a) = P(A = a) − Σ_{j<k−a} P(B = a+j)·C(a+j, j)·rᵃ·(1−r)ʲ
//
// and the a better dice are independent. So the group is as good as a finite
// mixture of hands, to which are added those that have fewer than k dice.

import (
	"math/big"
	"slices"
)

// closed returns finite hands whose k highest, or lowest, dice fall as those of the draws do.
func (d *dealer) closed(draws []draw, k int, highest bool) []draw {
	return d.regroup(draws, func(g group) []draw {
		switch {
		case g.open != nil:
			return d.best(g, k, highest)
		case g.die.sure():
			g.n = min(g.n, k)
		}
		return only(g)
	})
}

func (d *dealer) best(g group, k int, highest bool) []draw {
	if k == 0 {
		return only()
	}
	die := g.die.table
	if die == nil {
		fail(ErrUnproven)
	}
	d.expect(die.rows() * float64(k) * 1000 * min(float64(k), die.rows()*die.rows()))
	// thinned is the chance of each number below k of dice that each count with chance p.
	thinned := func(p *big.Rat) []*big.Rat {
		count := d.repeat(g.open, d.coin(p))
		if count.shape == loose {
			fail(ErrUnproven)
		}
		t := d.at(count, int64(k-1))
		chances := slices.Repeat([]*big.Rat{new(big.Rat)}, k)
		for i, n := range t.outcomes[:t.upTo(int64(k-1))] {
			chances[n] = t.chance(&t.weights[i])
		}
		return chances
	}
	faces := slices.Clone(die.outcomes)
	if highest {
		slices.Reverse(faces)
	}
	all := d.newPile()
	var betterFaces Set
	pBetter, better := new(big.Rat), thinned(new(big.Rat))
	for _, t := range faces {
		betterDie := d.given(g.die, betterFaces)
		betterFaces = betterFaces.Or(Only(t))
		pNoWorse := die.chance(die.weightOf(betterFaces))
		noWorse, r := thinned(pNoWorse), over(pBetter, pNoWorse)
		for a := 0; a < k && (a == 0 || betterDie != nil); a++ {
			p, ways := better[a], ratPower(r, a)
			for j := range k - a {
				words := float64(len(p.Denom().Bits()))
				d.spend(1000 + 10*words*words)
				p = minus(p, times(noWorse[a+j], ways))
				ways = times(times(ways, complement(r)), big.NewRat(int64(a+j+1), int64(j+1)))
			}
			all.put(draw{p: p, hand: hand{{n: a, die: betterDie}, {n: k - a, die: d.face(t)}}})
		}
		pBetter, better = pNoWorse, noWorse
	}
	for n, p := range better {
		all.put(draw{p: p, hand: hand{{n: n, die: g.die}}})
	}
	return all.draws
}

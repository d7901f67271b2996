package notation

// How the grammar of roll20, foundry and avrae differs, apart from their modifiers.

import (
	"strings"

	"github.com/pipsdice/pips/internal/plain"
)

func (p *parser) foreign() bool { return p.e.dialect != Standard }

// setTight says whether a space ends what is being read, and returns how to undo that.
func (p *parser) setTight(tight bool) (undo func()) {
	was := p.tight
	p.tight = tight
	return func() { p.tight = was }
}

// whole reads a sum, or in avrae a comparison of sums.
func (p *parser) whole() node {
	n := p.sum()
	for p.e.dialect == Avrae {
		at, r, ok := p.here(), equal, true
		switch {
		case p.accept("=="):
		case p.accept("!="):
			r = unequal
		case p.sees("=") || p.sees("<>"):
			p.fail(at, "avrae compares with == and !=", "= and <> are the tests of the standard dialect")
		default:
			r, ok = p.relation()
		}
		if !ok {
			break
		}
		n = &comparison{at, r, n, p.sum()}
	}
	return n
}

// roundGroup reads avrae's round brackets, which are a group if they hold a comma or take a modifier.
func (p *parser) roundGroup() node {
	g := &group{place: p.here(), round: true}
	g.members = p.list("(", ")", true)
	comma := len(g.members) > 1 || strings.HasSuffix(strings.TrimSpace(p.text[:p.pos-1]), ",")
	undo := p.setTight(true)
	counts := p.sees("d") && !p.sees("dl") && !p.sees("dh")
	if undo(); !counts {
		g.rules = p.modifiers(true, -1)
	}
	if comma || g.written != "" {
		return g
	}
	return g.members[0]
}

// countedTerms splits the one member of a roll20 count into its dice and its bonus.
func (p *parser) countedTerms(g *group, n node) []node {
	if sum, ok := n.(*arithmetic); ok && sum.op == add {
		return append(p.countedTerms(g, sum.left), p.countedTerms(g, sum.right)...)
	} else if ok && sum.op == subtract {
		return append(p.countedTerms(g, sum.left), p.countedTerms(g, &negation{sum.place, sum.right})...)
	}
	term, op := withoutLabels(n), add
	if minus, ok := term.(*negation); ok {
		term, op = withoutLabels(minus.operand), subtract
	}
	if x, ok := term.(*number); ok && x.den == 1 {
		if g.bonus, ok = combineWhole(g.bonus, op, x.num); !ok {
			panic(p.e.refuseOverflow(n))
		}
	} else if d, ok := term.(*dice); !ok || op != add || d.success != nil {
		p.fail(n, "roll20 tests each die of a one-member group, so it must be uncounted dice and whole numbers, added up",
			"to test the total, add a member that cannot pass, as in {3d6*2, 0}>15")
	}
	return []node{n}
}

// seesComment reports whether trailing words start here. What could be meant
// as more of the term is no comment.
func (p *parser) seesComment() bool {
	if p.e.dialect != Roll20 && p.e.dialect != Avrae || p.atEnd() || !strings.ContainsRune(" ])", rune(p.before(p.here()))) {
		return false
	}
	return (isLetter(p.peek()) || p.sees(otherSign)) && !p.seesPartOfTerm()
}

func (p *parser) seesPartOfTerm() bool {
	word, _, _ := strings.Cut(p.rest(), " ")
	letters := p.word()
	if anyModifier(letters) != letters && letters != "df" {
		return false
	}
	return len(word) > len(letters) && strings.ContainsAny(word[len(letters):][:1], "0123456789<>=%({") ||
		word == "d" || word == "df" || word == "kh" || word == "kl"
}

// failAfterInDialect explains what follows the complete sum n, if the dialect bears on that.
func (p *parser) failAfterInDialect(n node) {
	at, spaced := p.here(), p.before(p.here()) == ' '
	ahead := &scanner{e: p.e, text: p.text, pos: p.pos}
	r, isTest := ahead.relation()
	_, isDice := withoutLabels(n).(*dice)
	switch {
	case spaced && (p.seesPartOfTerm() && isLetter(p.peek()) || p.sees("!") || isTest && isDice):
		p.fail(at, string(p.e.dialect)+" allows no space within a term", "remove the space, or put an operator between the two")
	case isTest && p.e.dialect == Foundry:
		example := "{1d20+5}cs>=15"
		if target, ok := ahead.signedInteger(); ok && r != unequal && ahead.peek() == endOfText {
			example = plain.Line("{" + spell(n) + "}cs" + test{r, target}.spelled())
		}
		p.fail(at, "foundry tests a total through a group", "write it like "+example)
	case isTest && p.e.dialect == Roll20:
		p.fail(at, "a test needs dice or a group just before it", "write it like {1d20+5}>15, which adds 5 to the die and tests it")
	}
}

// inDialect returns what the sign of a modifier's condition means.
func (p *parser) inDialect(at place, r relation) relation {
	switch {
	case p.e.dialect == Avrae && r != above && r != below:
		p.fail(at, "an avrae condition is >N, <N or a bare N", "the other signs belong to the standard dialect; for >=4 write >3")
	case p.foreign() && r == unequal:
		p.fail(at, "<> belongs to the standard dialect", string(p.e.dialect)+" has no \"not equal\"; use --dialect standard")
	case p.e.dialect == Roll20 && r == above:
		return atLeast
	case p.e.dialect == Roll20 && r == below:
		return atMost
	}
	return r
}

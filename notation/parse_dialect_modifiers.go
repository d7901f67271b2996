package notation

// The modifiers of roll20, foundry and avrae.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

var rankActions = map[meaning]action{
	keepsHighest: keepHighest, keepsLowest: keepLowest, dropsHighest: dropHighest, dropsLowest: dropLowest,
}

var plainSigns = strings.NewReplacer(atLeastSign, ">=", atMostSign, "<=")

func (p *ruleParser) foreignModifiers() {
	defer p.setTight(true)()
	start, clamped, last := p.pos, false, ""
	for {
		at := p.here()
		word, m := p.foreignWord()
		if m == "" {
			break
		}
		if _, ranks := rankActions[m]; clamped && !ranks && p.e.dialect == Foundry {
			p.fail(at, "in foundry only a keep or drop may follow min or max", "Foundry hides the clamp from other modifiers; put it last")
		}
		if p.e.dialect == Avrae && firstByte(word) == 'k' && firstByte(last) == 'k' {
			p.fail(at, "two keeps in a row are not supported", "avrae keeps what either keeps; drop with p, ph or pl instead")
		}
		p.foreignModifier(at, word, m)
		clamped, last = clamped || m == raises || m == lowers, word
	}
	p.written = plainSigns.Replace(p.text[start:p.pos])
	if p.e.dialect == Roll20 {
		p.reorder()
	}
}

// foreignWord reads the word of a modifier, if one comes next.
func (p *ruleParser) foreignWord() (word string, m meaning) {
	at, d := p.here(), p.e.dialect
	if _, isTest := (&scanner{text: p.rest()}).relation(); isTest || d == Avrae && p.sees("!=") {
		switch d {
		case Foundry:
			p.fail(at, "a bare test counts successes in standard and roll20", "foundry writes cs before it, as in 5d10cs>=8")
		case Roll20:
			return "", countsSuccesses
		}
		return "", ""
	}
	if word = anyModifier(p.rest()); word == "sf" && d == Roll20 && p.success != nil {
		word = "s" // then f
	}
	if m = d.meaning(word); m != "" {
		p.accept(word)
		return word, m
	}
	if word != "" && (len(p.word()) <= len(word) || anyModifier(p.rest()[len(word):]) != "") {
		p.failBorrowed(at, word)
	}
	if isLetter(p.peek()) {
		p.fail(at, fmt.Sprintf("%q is not a modifier of %s", p.word(), d), "# starts a comment")
	}
	return "", ""
}

// failBorrowed names the dialects that a word belongs to, and this one's word for the same.
func (p *ruleParser) failBorrowed(at place, word string) {
	var owners []string
	var m meaning
	var besides string
	for _, d := range Dialects() {
		if theirs := d.meaning(word); theirs != "" && (m == "" || theirs == m) {
			m, owners = theirs, append(owners, string(d))
		} else if theirs != "" {
			besides = fmt.Sprintf(", and how %s would %s", d, theirs)
		}
	}
	if word == "!o" {
		p.fail(at, "!o does not exist", p.e.dialect.pick("", "explode with !, !! or !p", "xo explodes once, and x without limit", "e explodes, and ra adds one die"))
	}
	if m == "" {
		known := cmp.Or(foreignModifiers[word].message, word+" does not exist")
		p.fail(at, known, "see pips notation for the modifiers of "+string(p.e.dialect))
	}
	hint := fmt.Sprintf("%s has no way to %s; use --dialect %s", p.e.dialect, m, owners[0])
	if ours := p.e.dialect.spelling(m); ours != "" {
		hint = fmt.Sprintf("%s writes %s; or use --dialect %s", p.e.dialect, ours, owners[0])
	}
	p.fail(at, fmt.Sprintf("%s is how %s would %s", word, strings.Join(owners, " or "), m)+besides, hint)
}

func (p *ruleParser) foreignModifier(at place, word string, m meaning) {
	switch m {
	case keepsHighest, keepsLowest, dropsHighest, dropsLowest:
		if p.e.dialect == Roll20 {
			p.keepOrDrop(at, word)
			return
		}
		p.refuseComputedNumber()
		n, written := p.integer("")
		if !written {
			n = 1
		}
		p.steps = append(p.steps, step{place: at, action: rankActions[m], n: n})
	case keepsByValue:
		p.steps = append(p.steps, step{place: at, action: keepMatching, on: []test{p.needCondition(word)}})
	case dropsByValue:
		p.steps = append(p.steps, step{place: at, action: dropMatching, on: []test{p.needCondition(word)}})
	case countsSuccesses, countsFailures:
		if p.success != nil {
			p.fail(at, "a term can have only one count", "keep one; "+p.e.dialect.spelling(subtracts)+" subtracts failures")
		}
		p.success = new(p.needCondition(word))
	case subtracts:
		if p.e.dialect == Foundry {
			p.refuseOnGroup(at, word)
		}
		if p.failureWins = p.e.dialect == Foundry; p.failureWins && (p.success == nil || p.countsFailures) {
			p.fail(at, "df without cs before it is not supported", "count successes first, as in 6d10cs>=8df=1")
		}
		p.countFailures(at)
	case sorts:
		if p.order = 1; word == "sd" {
			p.order = -1
		}
	case marksCritical, marksFumble:
		p.diceOnly(at, word)
	case raises, lowers:
		p.refuseOnGroup(at, word)
		p.steps = append(p.steps, step{place: at, action: map[meaning]action{raises: raise, lowers: lower}[m], n: p.needNumber(word, word+"2")})
	default:
		p.refuseOnGroup(at, word)
		p.redrawing(at, word, m)
	}
	p.countsFailures = p.countsFailures || m == countsFailures
}

func (p *parser) needCondition(word string) test {
	t, ok := p.condition()
	if !ok {
		if letter := string(p.peek()); p.e.dialect == Avrae && (letter == "h" || letter == "l") {
			p.fail(p.here(), foreignModifiers[letter].message+" here", "choose dice by their value, as in "+word+"<3")
		}
		p.fail(p.here(), word+" needs a condition", "write it like "+word+"6 or "+word+">4")
	}
	return t
}

// redrawing reads the rest of a reroll or an explode.
func (p *ruleParser) redrawing(at place, word string, m meaning) {
	s := step{place: at, once: m == rerollOnce}
	usual := test{relation: highestFace}
	switch m {
	case rerollsToClear, rerollOnce:
		if s.action, usual = reroll, (test{relation: lowestFace}); p.e.dialect == Foundry {
			usual = test{equal, 1}
		}
	case compounds:
		s.action = compound
	case penetrates:
		s.action = penetrateApart
	case explodesOnce:
		s.action, s.capped, s.n = explode, true, 1
	case addsOneDie:
		s.action, s.budget = explode, 1
	default:
		s.action = explode
	}
	p.kept = -1
	bare := isDigit(p.peek())
	t, given := usual, false
	if p.e.dialect == Avrae {
		t = p.needCondition(word)
	} else if t, given = p.condition(); !given {
		t = usual
	}
	if p.e.dialect == Foundry && bare {
		if condition, ok := p.test(); ok {
			if t, s.budget = condition, t.n; s.budget == 0 {
				p.fail(at, "a cap of 0 allows no roll", "leave the modifier out")
			}
		}
	}
	s.on = []test{t}
	switch last := len(p.steps) - 1; {
	case last >= 0 && p.e.dialect != Foundry && p.steps[last].merges(s) && (s.action == reroll || p.e.dialect == Avrae):
		p.steps[last].on = append(p.steps[last].on, t)
	case s.action == reroll:
		p.steps = append(p.steps, s)
	case slices.ContainsFunc(p.steps, step.isExplosion):
		p.fail(at, "a term can have only one explode", "use one condition, as in "+word+">4")
	default:
		p.steps = append(p.steps, s)
	}
}

func (s step) merges(next step) bool {
	return s.action == next.action && s.once == next.once && s.budget+next.budget == 0
}

// reorder puts roll20's rerolls first and its explode next, however they were written.
func (p *ruleParser) reorder() {
	var rerolls, explosions, cuts []step
	for _, s := range p.steps {
		switch last := len(rerolls) - 1; {
		case s.isExplosion():
			explosions = append(explosions, s)
		case s.action != reroll:
			cuts = append(cuts, s)
		case last >= 0 && rerolls[last].merges(s):
			rerolls[last].on = slices.Concat(rerolls[last].on, s.on)
		default:
			rerolls = append(rerolls, s)
		}
	}
	for i := range explosions {
		explosions[i].redraws = rerolls
	}
	p.steps = slices.Concat(rerolls, explosions, cuts)
}

package learn_test

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pipsdice/pips/internal/report"
	"github.com/pipsdice/pips/odds"
)

// figures are what a report lets its prose quote.
type figures struct{ chances, numbers []odds.Number }

func (f *figures) add(output report.Output) {
	switch o := output.(type) {
	case *report.Distribution:
		atLeast := o.Above
		for _, row := range slices.Backward(o.Rows) {
			atLeast = atLeast.Add(row.P)
			f.chances = append(f.chances, row.P, atLeast)
		}
		f.addMeans(o.Mean)
		if o.Cap != nil {
			f.chances = append(f.chances, o.Cap.Interrupted)
			f.addMeans(o.Cap.UnlimitedMean, o.Cap.MeanError)
		}
	case *report.Comparison:
		for _, roll := range o.Rolls {
			f.add(roll)
		}
	case *report.Outcomes:
		var atLeast odds.Number
		for _, row := range slices.Backward(o.Rows) {
			f.chances = append(f.chances, row.P)
			if o.Ranked {
				atLeast = atLeast.Add(row.P)
				f.chances = append(f.chances, atLeast)
			}
		}
	case *report.Chance:
		f.chances = append(f.chances, o.P)
	case *report.Number:
		f.numbers = append(f.numbers, o.Value)
	case *report.Table:
		for _, row := range o.Rows {
			for i, cell := range row.Cells {
				if o.Columns[i].Chance {
					f.chances = append(f.chances, cell)
				} else {
					f.numbers = append(f.numbers, cell)
				}
			}
		}
	}
}

func (f *figures) addMeans(means ...*odds.Number) {
	for _, mean := range means {
		if mean != nil {
			f.numbers = append(f.numbers, *mean)
		}
	}
}

var (
	wholeFigure = regexp.MustCompile(`^≈?(-?\d+(?:/\d+|\.(\d+))?)(%?)$`)
	looseFigure = regexp.MustCompile(`\d+[./]\d+%?|\d+ ?(?:%|per ?cent)`)
)

// holds reports whether a figure is one of f. A percentage must be a chance,
// and a decimal or whole number must not. Only decimal places may be rounded, and never to 0.
func (f *figures) holds(figure string) bool {
	parts := wholeFigure.FindStringSubmatch(figure)
	quoted, ok := new(big.Rat).SetString(parts[1])
	if !ok {
		return false
	}
	places, scale, among := len(parts[2]), big.NewRat(1, 1), f.numbers
	if parts[3] == "%" {
		scale, among = big.NewRat(100, 1), f.chances
	} else if strings.Contains(figure, "/") {
		among = slices.Concat(f.chances, f.numbers)
	}
	return slices.ContainsFunc(among, func(n odds.Number) bool {
		low, high := n.Mul(odds.Exactly(scale)).Bounds()
		if places == 0 || quoted.Sign() == 0 {
			return low.Cmp(quoted) == 0 && high.Cmp(quoted) == 0
		}
		return low.FloatString(places) == parts[1] && high.FloatString(places) == parts[1]
	})
}

func checkFigures(text prose, r *report.Report) (faults []string) {
	var f figures
	for _, output := range r.Outputs {
		f.add(output)
	}
	unchecked, quoted := text.plain, 0
	for _, bold := range text.bold {
		figure := strings.ReplaceAll(bold, "−", "-")
		if !wholeFigure.MatchString(figure) {
			unchecked += "\n" + bold
		} else if quoted++; !f.holds(figure) {
			faults = append(faults, fmt.Sprintf("**%s** is not in the report (a percentage must be a chance, a decimal must not, and what has no point must be exact)", bold))
		}
	}
	for _, figure := range looseFigure.FindAllString(unchecked, -1) {
		faults = append(faults, figure+" should stand alone in bold if it is a result, or else in a code span")
	}
	if quoted == 0 {
		faults = append(faults, "the prose quotes no result")
	}
	return faults
}

var (
	equation   = regexp.MustCompile(`^[-+*/^() \d]+(=[-+*/^() \d]+)+$`)
	asStarlark = strings.NewReplacer("×", "*", "·", "*", "−", "-", "²", "**2", "³", "**3", "^", "**")
)

// checkWorking redoes each code span that is an equation in whole numbers and fractions.
func checkWorking(t *testing.T, text prose) (faults []string) {
	for _, span := range text.code {
		working := asStarlark.Replace(span)
		if !equation.MatchString(working) {
			continue
		}
		var script string
		for side := range strings.SplitSeq(working, "=") {
			script += "output(" + side + ")\n"
		}
		var sides []string
		for _, output := range run(t, script, nil).Outputs {
			sides = append(sides, output.(*report.Number).Value.String())
		}
		if len(slices.Compact(slices.Clone(sides))) > 1 {
			faults = append(faults, fmt.Sprintf("the sides of `%s` come to %v", span, sides))
		}
	}
	return faults
}

func TestChecksCanFail(t *testing.T) {
	r := run(t, `output(explode(d6, 1))`, nil)
	for text, wrong := range map[string]bool{
		"**1/36**, **2.78%**, **2.8%**, **50%**, **5/36**": false,
		"**4.083**, **49/12**, **21/5**, **7/60**":         false,
		"`1/6 × 1/6 = 1/36`, `0.5`, **bold words**":        false,
		"**1/35**":           true,
		"**1/0**":            true,
		"**2.77%**":          true,
		"**3%**":             true,
		"**4.084**":          true,
		"**4**":              true,
		"**408.3%**":         true, // the mean is no chance
		"**0.167**":          true, // nor a chance a mean
		"2.78%":              true,
		"*4.083*":            true,
		"1/36":               true,
		"3 per cent":         true,
		"**about 9%**":       true,
		"`1/6 + 1/6 = 1/36`": true,
		"`6^2 = 36 = 35`":    true,
	} {
		p := readProse("**1/6** and " + text)
		if faults := slices.Concat(checkFigures(p, r), checkWorking(t, p)); (len(faults) > 0) != wrong {
			t.Errorf("%s: got faults %q", text, faults)
		}
	}
	if len(checkFigures(readProse("No figures."), r)) == 0 {
		t.Error("prose that quotes nothing passed")
	}
	if len(checkFigures(readProse("**0.00%**"), run(t, `output(d6!)`, nil))) == 0 {
		t.Error("a small chance passed for 0")
	}
}

package report

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"github.com/pipsdice/pips/internal/plain"
	"github.com/pipsdice/pips/odds"
)

var csvHeader = []string{
	"output", "title", "kind", "series", "outcome", "value", "numerator", "denominator", "low", "high", "accuracy",
}

// A sheet writes the rows of one output.
type sheet struct {
	out                *csv.Writer
	index, title, kind string
}

func writeCSV(out *bufio.Writer, r *Report, _ Options) {
	rows := csv.NewWriter(out)
	defer rows.Flush()
	_ = rows.Write(csvHeader)
	for i, output := range r.Outputs {
		kind, title := identify(output)
		sheet{rows, strconv.Itoa(i + 1), inert(title), kind}.output(output)
	}
}

func (s sheet) output(output Output) {
	switch o := output.(type) {
	case *Distribution:
		s.roll("", o.Table)
	case *Comparison:
		for _, roll := range o.Rolls {
			s.roll(inert(roll.Title), roll.Table)
		}
	case *Outcomes:
		for _, row := range o.Rows {
			s.number("", inert(outcomeText(row.Value)), row.P)
		}
	case *Chance:
		s.number("", "", o.P)
	case *Number:
		s.number("", "", o.Value)
	case *Table:
		for _, row := range o.Rows {
			for i, c := range o.Columns {
				s.number(inert(c.Name), inert(row.Label), row.Cells[i])
			}
		}
	case *Sample:
		s.sample(o)
	}
}

// sample follows the rows with the figures, named as in JSON.
func (s sheet) sample(o *Sample) {
	for _, row := range o.Rows {
		share := csvFloat(float64(row.Count) / float64(o.Trials))
		s.row("", row.Outcome, share, whole(row.Count), whole(o.Trials), "", "", "estimate")
	}
	figure := func(name, value string, known bool) {
		if known {
			s.row(name, "", value, "", "", "", "", "estimate")
		}
	}
	figure("mean", csvFloat(o.Mean), true)
	figure("standard_error", csvFloat(o.StandardError), o.Trials > 1)
	figure("stddev", csvFloat(o.StdDev), o.Trials > 1)
	figure("median", o.Median, true)
	figure("mode", o.Mode, o.Mode != "")
	figure("min", o.Min, true)
	figure("max", o.Max, true)
	figure("bin_width", csvFloat(o.BinWidth), o.BinWidth > 0)
	figure("trials_wanted", whole(o.Wanted), o.Wanted > o.Trials)
	figure("seed", fmt.Sprint(o.Seed), true)
}

func (s sheet) roll(series string, t odds.Table) {
	for i, row := range t.Rows {
		outcome := whole(row.Outcome)
		if i == 0 && !isZero(t.Below) {
			s.number(series, "<"+outcome, t.Below)
		}
		s.number(series, outcome, row.P)
		if i == len(t.Rows)-1 && !isZero(t.Above) {
			s.number(series, ">"+outcome, t.Above)
		}
	}
}

func (s sheet) number(series, outcome string, n odds.Number) {
	value := csvFloat(n.Float64())
	if x, ok := n.Exact(); ok {
		s.row(series, outcome, value, x.Num().String(), x.Denom().String(), "", "", "exact")
		return
	}
	low, high := n.Bounds()
	s.row(series, outcome, value, "", "", outward(low, -1), outward(high, 1), "bounds")
}

func (s sheet) row(cells ...string) {
	_ = s.out.Write(append([]string{s.index, s.title, s.kind}, cells...))
}

// outward rounds a bound so that it is still one.
func outward(bound *big.Rat, direction int) string {
	x, exact := bound.Float64()
	if !exact {
		x = math.Nextafter(x, math.Inf(direction))
	}
	return csvFloat(x)
}

func csvFloat(x float64) string {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return ""
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

// inert puts an apostrophe before text that a spreadsheet would take for a
// formula or a date. Some spreadsheets also start a cell at each semicolon.
func inert(text string) string {
	return strings.Join(mapped(strings.Split(plain.Line(text), ";"), func(cell string) string {
		core := strings.TrimLeftFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || r == '"' || !unicode.IsGraphic(r) })
		_, notNumber := strconv.ParseFloat(core, 64)
		switch digits := strings.Trim(core, "0123456789./-: ") == ""; {
		case core == "", digits && notNumber == nil:
			return cell
		case digits, strings.ContainsRune("=+-@＝＋－＠", []rune(core)[0]):
			return "'" + cell
		}
		return cell
	}), ";")
}

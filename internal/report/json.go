package report

// JSON is written as it is made, so a long table is never held twice.

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/pipsdice/pips/internal/plain"
	"github.com/pipsdice/pips/odds"
)

// mostUnlimitedRows is how many rows of an unlimited roll are listed.
const mostUnlimitedRows = 2000

type jsonWriter struct {
	out   *bufio.Writer
	rolls []*Distribution // those written so far
	notes []string        // of the other outputs so far, each after its title
}

func (j *jsonWriter) note(title string, notes []string) {
	for _, note := range notes {
		j.notes = append(j.notes, title+": "+note)
	}
}

// put writes a template with each '@' replaced by the next value.
func (j *jsonWriter) put(template string, values ...any) {
	for _, value := range values {
		before, after, _ := strings.Cut(template, "@")
		_, _ = j.out.WriteString(before)
		j.value(value)
		template = after
	}
	_, _ = j.out.WriteString(template)
}

func (j *jsonWriter) value(value any) {
	var text []byte
	switch value := value.(type) {
	case func():
		value()
	case []any:
		j.value(each(j, value, j.value))
	case string:
		text = quote(value)
	case odds.Number:
		text, _ = value.MarshalJSON()
	default:
		var err error
		if text, err = json.Marshal(value); err != nil { // a float that is not finite
			text = []byte("null")
		}
	}
	_, _ = j.out.Write(text)
}

// each returns a value that writes an array.
func each[T any](j *jsonWriter, list []T, write func(T)) func() {
	return func() {
		j.put("[")
		for i, item := range list {
			if i > 0 {
				j.put(",")
			}
			write(item)
		}
		j.put("]")
	}
}

// quote also escapes what JSON allows but a terminal or a page would act on.
func quote(text string) []byte {
	quoted := []byte{'"'}
	for _, r := range text {
		switch s := string(r); {
		case r == '"' || r == '\\':
			quoted = append(quoted, '\\', byte(r))
		case r == '\n':
			quoted = append(quoted, `\n`...)
		case r < ' ' || r == '<' || r >= unicode.MaxASCII && plain.Line(s) != s:
			quoted = fmt.Appendf(quoted, `\u%04x`, r)
		default:
			quoted = append(quoted, s...)
		}
	}
	return append(quoted, '"')
}

func writeJSON(out *bufio.Writer, r *Report, _ Options) {
	j := &jsonWriter{out: out}
	j.put(`{"format":1,"outputs":@`, each(j, r.Outputs, j.output))
	notes := mapped(slices.Concat(r.Notes, j.notes), func(note string) any { return note })
	for _, roll := range j.rolls {
		for _, note := range roll.Notes {
			if len(j.rolls) > 1 {
				note = roll.Title + ": " + note
			}
			notes = append(notes, note)
		}
	}
	j.put(`,"notes":@}`+"\n", notes)
}

// identify returns an output's kind, as JSON and CSV name it, and its title.
func identify(output Output) (kind, title string) {
	switch o := output.(type) {
	case *Distribution:
		return "distribution", o.Title
	case *Outcomes:
		return "outcomes", o.Title
	case *Chance:
		return "chance", o.Title
	case *Number:
		return "number", o.Title
	case *Comparison:
		return "comparison", o.Title
	case *Sample:
		return "sample", o.Title
	case *Table:
		if o.Sweep {
			return "sweep", o.Title
		}
		return "table", o.Title
	}
	return "", ""
}

const jsonRow = `{"outcome":@,"p":@}`

func (j *jsonWriter) output(output Output) {
	kind, title := identify(output)
	j.put(`{"kind":@,"title":@`, kind, title)
	switch o := output.(type) {
	case *Distribution:
		j.distribution(o)
	case *Outcomes:
		j.note(title, o.Notes)
		j.put(`,"ranked":@,"rows":@`, o.Ranked, each(j, o.Rows, func(row Outcome) { j.put(jsonRow, row.Value, row.P) }))
	case *Chance:
		j.note(title, o.Notes)
		j.put(`,"p":@`, o.P)
	case *Number:
		j.put(`,"number":@`, o.Value)
	case *Comparison:
		j.put(`,"rolls":@`, each(j, o.Rolls, func(roll *Distribution) { j.output(roll) }))
	case *Sample:
		j.sample(o)
	case *Table:
		j.put(`,"heading":@,"columns":@,"chances":@,"rows":@`, o.Heading,
			mapped(o.Columns, func(c Column) any { return c.Name }),
			mapped(o.Columns, func(c Column) any { return c.Chance }),
			each(j, o.Rows, func(row TableRow) {
				j.put(`{"label":@,"cells":@}`, row.Label, each(j, row.Cells, func(n odds.Number) { j.value(n) }))
			}))
	}
	j.put("}")
}

// optional writes a field only if it has a value.
func optional[T any](j *jsonWriter, key string, value *T) {
	if value != nil {
		j.put(`,@:@`, key, *value)
	}
}

func (j *jsonWriter) distribution(d *Distribution) {
	j.rolls = append(j.rolls, d)
	j.put(`,"mean":@,"stddev":@`, d.Mean, d.StdDev)
	optional(j, "median", d.Median)
	optional(j, "min", d.Min)
	optional(j, "max", d.Max)
	if d.Cap != nil {
		j.put(`,"cap":{"interrupted":@`, d.Cap.Interrupted)
		optional(j, "unlimited_mean", d.Cap.UnlimitedMean)
		optional(j, "mean_error", d.Cap.MeanError)
		j.put("}")
	}
	table := d.Table
	if !isZero(table.Below) || !isZero(table.Above) {
		table = shortened(table)
		j.put(`,"remainder":{"p":@,"below":@,"above":@}`, table.Below.Add(table.Above), table.Below, table.Above)
	}
	j.put(`,"rows":@`, each(j, table.Rows, func(row odds.Row) { j.put(jsonRow, row.Outcome, row.P) }))
}

// shortened keeps the rows at an unlimited roll's bounded end, or with none the likeliest stretch.
func shortened(t odds.Table) odds.Table {
	extra := len(t.Rows) - mostUnlimitedRows
	if extra <= 0 {
		return t
	}
	start := 0
	switch {
	case isZero(t.Below):
	case isZero(t.Above):
		start = extra
	default:
		gain, best := 0.0, math.SmallestNonzeroFloat64
		for i := range extra {
			if gain += t.Rows[i+mostUnlimitedRows].P.Float64() - t.Rows[i].P.Float64(); gain > best {
				start, best = i+1, gain
			}
		}
	}
	sum := func(rows []odds.Row) (p odds.Number) {
		for _, row := range rows {
			p = p.Add(row.P)
		}
		return p
	}
	end := start + mostUnlimitedRows
	return odds.Table{Rows: t.Rows[start:end], Below: t.Below.Add(sum(t.Rows[:start])), Above: t.Above.Add(sum(t.Rows[end:]))}
}

func (j *jsonWriter) sample(s *Sample) {
	j.put(`,"estimate":true,"trials":@,"seed":@,"mean":@,"stddev":@,"standard_error":@,"median":@,"min":@,"max":@`,
		s.Trials, s.Seed, s.Mean, s.StdDev, s.StandardError, json.Number(s.Median), json.Number(s.Min), json.Number(s.Max))
	if s.Mode != "" {
		j.put(`,"mode":@`, json.Number(s.Mode))
	}
	if s.Wanted > s.Trials {
		j.put(`,"trials_wanted":@`, s.Wanted)
	}
	if s.BinWidth > 0 {
		j.put(`,"bin_width":@`, s.BinWidth)
	}
	j.put(`,"rows":@`, each(j, s.Rows, func(row SampleRow) {
		j.put(`{"outcome":@,"count":@}`, json.Number(row.Outcome), row.Count)
	}))
}

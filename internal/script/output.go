package script

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"github.com/pipsdice/pips/internal/report"
	"github.com/pipsdice/pips/odds"
)

// An exhibit is a value whose only use is to be output.
type exhibit struct {
	opaque
	kind   string
	titled func(title string) report.Output
}

func (e *exhibit) Type() string   { return e.kind }
func (e *exhibit) String() string { return e.kind }

func reporting() []Entry {
	return []Entry{
		{"output(*title_and_value)", "Show a roll, event, number, outcomes or table in the report. The title comes first, and may be left out.",
			`output("Doubles", d6 == d6)`, "Doubles · Prob", output},
		{"prob_table(rows)", "A table of chances, from a list of `(label, chance)` pairs. They need not add up to 1.",
			`output("Hit", prob_table([("AC 15", d20.p_ge(15))]))`, "3/10", probTable},
		{`print(*values, sep=None)`, "Add a line to the report's notes. Values are parted by a space unless `sep` says otherwise.",
			`print("mean", d6.mean())`, "mean 7/2", printNote},
	}
}

func output(c *call) starlark.Value {
	args, title := c.rest("title_and_value"), fmt.Sprint("output_", len(c.result.Outputs))
	switch {
	case len(args) == 2 && isRoll(args[0]):
		c.refuse("output takes its title first", "for example, "+c.Example)
	case len(args) == 2:
		title = textOf(args[0])
	case len(args) != 1:
		c.refuse("output takes a title and one value", "for example, "+c.Example)
	}
	if len(c.result.Outputs) == maxOutputs {
		c.refuseLimit("the script makes more than the limit of 2,000 outputs", "gather the figures in one table")
	}
	line := c.thread.CallFrame(c.thread.CallStackDepth() - 1).Pos.Line
	shown := c.shown(title, args[len(args)-1])
	c.result.Outputs = append(c.result.Outputs, Output{shown, int(line)})
	return starlark.None
}

func (in *interpreter) shown(title string, v starlark.Value) report.Output {
	switch v := v.(type) {
	case *exhibit:
		return v.titled(title)
	case *outcomes:
		shown := &report.Outcomes{Title: title, Ranked: true}
		for i, label := range v.scale.labels {
			shown.Rows = append(shown.Rows, report.Outcome{Value: label, P: v.chances[i]})
		}
		in.noteCap(title, v.capped)
		return shown
	case *roll, *pool:
		r := in.asRoll(v)
		if r.event {
			in.noteCap(title, r.odds.Capped())
			return &report.Chance{Title: title, P: in.exact(r.odds.P(in.ctx, odds.Only(1)))}
		}
		return in.distribution(title, r.odds)
	}
	n := in.numeric(v)
	switch {
	case n == nil:
		in.refuse("cannot output "+describe(v), "output takes a roll, a number, outcomes or a table; use print for anything else")
	case n.kind == chanceNumber:
		return &report.Chance{Title: title, P: n.n}
	}
	return &report.Number{Title: title, Value: n.n}
}

func (in *interpreter) noteCap(title string, capped bool) {
	if capped {
		in.noteOnce(title + ": an explosion cap is involved.")
	}
}

func (in *interpreter) distribution(title string, r *odds.Roll) *report.Distribution {
	d, err := report.Describe(in.ctx, title, r)
	in.check(err)
	return d
}

// cell reads a figure of a table. An event gives its chance.
func (c *call) cell(v starlark.Value) *number {
	if r, ok := v.(*roll); ok && r.event {
		return &number{n: c.exact(r.odds.P(c.ctx, odds.Only(1))), kind: chanceNumber}
	}
	n := c.numeric(v)
	if n == nil {
		c.refuse(c.name+" needs a number or an event, not "+describe(v), "ask a roll for one figure, as in roll.mean() or roll >= 10")
	}
	return n
}

func probTable(c *call) starlark.Value {
	table := report.Table{Columns: []report.Column{{Name: "p", Chance: true}}}
	for _, row := range c.list("rows") {
		pair, ok := items(row)
		if !ok || pair.Len() != 2 {
			c.wrong("each row", "a (label, chance) pair", row)
		}
		n := c.cell(pair.Index(1))
		if !isFraction(n.n) || n.kind == amountNumber {
			table.Columns[0] = report.Column{Name: "value"}
		}
		table.Rows = append(table.Rows, report.TableRow{Label: textOf(pair.Index(0)), Cells: []odds.Number{n.n}})
	}
	if len(table.Rows) == 0 {
		c.misuse("needs at least one row")
	}
	return tableExhibit("ProbTable", table)
}

func tableExhibit(kind string, table report.Table) *exhibit {
	return &exhibit{kind: kind, titled: func(title string) report.Output {
		titled := table
		titled.Title = title
		return &titled
	}}
}

func printNote(c *call) starlark.Value {
	var words []string
	for _, v := range c.rest("values") {
		words = append(words, textOf(v))
	}
	separator := " "
	if c.given("sep") {
		separator = c.text("sep")
	}
	c.note(strings.Join(words, separator))
	return starlark.None
}

func textOf(v starlark.Value) string {
	if text, ok := v.(starlark.String); ok {
		return string(text)
	}
	return v.String()
}

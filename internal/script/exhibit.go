package script

import (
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

func tableExhibit(kind string, table report.Table) *exhibit {
	return &exhibit{kind: kind, titled: func(title string) report.Output {
		titled := table
		titled.Title = title
		return &titled
	}}
}

// cell reads a figure of a table. An event gives its chance, and True and False are sure events.
func (c *call) cell(v starlark.Value) *number {
	if r, ok := v.(*roll); ok && r.event {
		c.cappedFigure = c.cappedFigure || r.odds.Capped()
		return &number{n: c.exact(r.odds.P(c.ctx, odds.Only(1))), kind: chanceNumber}
	}
	n := c.numeric(v)
	if n == nil {
		c.refuse(c.name+" needs a number or an event, not "+describe(v), "ask a roll for one figure, as in roll.mean() or roll >= 10")
	}
	if _, sure := v.(starlark.Bool); sure {
		n.kind = chanceNumber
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

const maxLines = 20 // in one chart

func compare(c *call) starlark.Value {
	rolls, ok := c.arg("rolls").(*starlark.Dict)
	if !ok || rolls.Len() == 0 {
		c.wrong("rolls", "a dict of at least one label and roll", c.arg("rolls"))
	}
	if rolls.Len() > maxLines {
		c.refuseLimit("compare takes no more than the limit of 20 rolls", "compare fewer, or sweep one figure of each")
	}
	var shown []*report.Distribution
	for label, v := range rolls.Entries() {
		r := c.asRoll(v)
		if r == nil {
			c.wrong("each value", "a roll", v)
		}
		shown = append(shown, c.distribution(textOf(label), r.numbers()))
	}
	return &exhibit{kind: "Comparison", titled: func(title string) report.Output { return &report.Comparison{Title: title, Rolls: shown} }}
}

func sweep(c *call) starlark.Value {
	fn, rows, columns := c.function("fn"), c.list("rows"), []starlark.Value{nil}
	if c.given("columns") {
		columns = c.list("columns")
	}
	if len(rows) == 0 || len(columns) == 0 {
		c.misuse("needs at least one row and column")
	}
	if len(rows) > 2000 || len(columns) > maxLines {
		c.refuseLimit("sweep takes no more than the limit of 2,000 rows and 20 columns", "take bigger steps")
	}
	table := report.Table{Sweep: true, Columns: make([]report.Column, len(columns))}
	table.Heading = parameterName(fn, 0)
	kinds, anyChance := make([]numberKind, len(columns)), false
	for _, row := range rows {
		line := report.TableRow{Label: textOf(row)}
		for i, column := range columns {
			args := []starlark.Value{row, column}
			if column == nil {
				args = args[:1]
			}
			n := c.cell(c.call(fn, args...))
			if kinds[i] = max(kinds[i], n.kind); !isFraction(n.n) {
				kinds[i] = amountNumber
			}
			line.Cells, anyChance = append(line.Cells, n.n), anyChance || n.kind == chanceNumber
		}
		table.Rows = append(table.Rows, line)
	}
	for i, column := range columns {
		// A column of only 0 and 1 is taken to be what its neighbours are.
		table.Columns[i] = report.Column{Name: "value", Chance: anyChance && kinds[i] != amountNumber}
		if column != nil {
			table.Columns[i].Name = textOf(column)
			if column.Type() != "string" { // text speaks for itself
				table.Columns[i].Input = parameterName(fn, 1)
			}
		} else if anyChance && kinds[i] != amountNumber {
			table.Columns[i].Name = "chance"
		}
	}
	return tableExhibit("Sweep", table)
}

// parameterName returns the name that fn gives its argument at that place, or "".
func parameterName(fn starlark.Value, place int) (name string) {
	if f, ok := fn.(*starlark.Function); ok && place < f.NumParams() {
		name, _ = f.Param(place)
	}
	return name
}

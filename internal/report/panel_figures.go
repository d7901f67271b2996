package report

// Panels for single figures, and for tables of them.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pipsdice/pips/odds"
)

func (o Options) chancePanel(c *Chance) *panel {
	labels, chances := []string{c.Title}, []odds.Number{c.P}
	p := &panel{
		title: c.Title, kind: "Prob", selfEvident: true, notes: c.Notes,
		columns: slices.Concat([]column{{name: "outcome", cells: labels}}, o.chanceColumns(chances), []column{barColumn(chances, 1)}),
		plots:   func() []plot { return []plot{chanceBars(labels, chances)} },
	}
	if text := rarity(c.P); text != "" {
		p.summaries = []summary{{facts: []string{text}}}
	}
	return p
}

func (o Options) numberPanel(n *Number) *panel {
	value := numberTexts([]odds.Number{n.Value})
	p := &panel{
		title: n.Title, kind: "Number", selfEvident: true,
		columns: []column{{name: "name", cells: []string{n.Title}}, {name: "value", role: mainRole, cells: value}},
	}
	if exact := o.fraction(n.Value); strings.Contains(exact, "/") {
		p.columns = append(p.columns, column{name: "frac", role: fractionRole, cells: []string{exact}})
	}
	p.plots = func() []plot { return []plot{headline(value[0])} }
	return p
}

// numberTexts gives a column three decimals, unless all of it is whole.
func numberTexts(numbers []odds.Number) []string {
	for _, n := range numbers {
		if x, ok := n.Exact(); !ok || !x.IsInt() {
			return mapped(numbers, decimal)
		}
	}
	return mapped(numbers, odds.Number.String)
}

// caption is the column's name for people.
func (c Column) caption() string {
	if c.Input == "" {
		return c.Name
	}
	return c.Input + "=" + c.Name
}

func (t *Table) labels() []string {
	return mapped(t.Rows, func(row TableRow) string { return row.Label })
}

func (t *Table) column(i int) []odds.Number {
	return mapped(t.Rows, func(row TableRow) odds.Number { return row.Cells[i] })
}

func (t *Table) texts(i int) []string {
	if t.Columns[i].Chance {
		return mapped(t.column(i), percent)
	}
	return numberTexts(t.column(i))
}

func (o Options) tablePanel(t *Table) *panel {
	p := &panel{title: t.Title, kind: "Table", selfEvident: !t.Sweep, plots: t.plots}
	if t.Sweep {
		p.kind = "Sweep"
	}
	p.columns = []column{{name: t.Heading, cells: t.labels()}}
	if len(t.Columns) == 1 && t.Columns[0].Chance {
		chances := t.column(0)
		p.columns[0].name = cmp.Or(t.Heading, "outcome")
		p.columns = slices.Concat(p.columns, o.chanceColumns(chances), []column{barColumn(chances, 1)})
		p.columns[1].name = percentHeading(t.Columns[0].caption())
		return p
	}
	for i, c := range t.Columns {
		figures := column{name: c.caption(), role: mainRole, cells: t.texts(i)}
		if c.Chance {
			figures.name = percentHeading(c.caption())
		}
		p.columns = append(p.columns, figures)
		if o.Fractions {
			p.columns = append(p.columns, without(o.fractionColumns(t.column(i)), countRole)...)
		}
	}
	return p
}

func percentHeading(name string) string {
	if slices.Contains([]string{"", "%", "p", "chance"}, name) {
		return "%"
	}
	return name + " (%)"
}

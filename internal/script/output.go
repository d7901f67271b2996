package script

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/pipsdice/pips/internal/report"
	"github.com/pipsdice/pips/odds"
)

func reporting() []Entry {
	return []Entry{
		{"output(*title_and_value)", "Show a roll, event, number, outcomes or table in the report. The title comes first, and may be left out.",
			`output("Doubles", d6 == d6)`, "Doubles · Prob", output},
		{"prob_table(rows)", "A table of chances, from a list of `(label, chance)` pairs. They need not add up to 1.",
			`output("Hit", prob_table([("AC 15", d20.p_ge(15))]))`, "3/10", probTable},
		{"compare(rolls)", "Several rolls in one table and chart, from a dict of label to roll.",
			`output("Axe or sword", compare({"axe": d12, "sword": 2d6}))`, "sword", compare},
		{"sweep(fn, rows, columns=None)", "A table and line chart of `fn(row)` or `fn(row, column)`, which gives a number or an event.",
			`output("A six", sweep(lambda n: dice_pool(n, 6).p_any(6), range(1, 4)))`, "42.1", sweep},
		{`print(*values, sep=None)`, "Add a line to the report's notes. Values are parted by a space unless `sep` says otherwise.",
			`print("mean", d6.mean())`, "mean 7/2", printNote},
	}
}

func output(c *call) starlark.Value {
	args, title := c.rest("title_and_value"), c.untitled()
	switch {
	case len(args) == 2 && isRoll(args[0]):
		c.refuse("output takes its title first", "for example, "+c.Example)
	case len(args) == 2:
		title = textOf(args[0])
	case len(args) != 1:
		c.refuse("output takes a title and one value", "for example, "+c.Example)
	}
	return c.show(title, args[len(args)-1])
}

func (in *interpreter) untitled() string { return fmt.Sprint("output_", len(in.result.Outputs)) }

func (in *interpreter) show(title string, v starlark.Value) starlark.Value {
	if len(in.result.Outputs) == maxOutputs {
		in.refuseLimit("the script makes more than the limit of 2,000 outputs", "gather the figures in one table")
	}
	line := in.thread.CallFrame(in.thread.CallStackDepth() - 1).Pos.Line
	shown := in.shown(title, v)
	in.result.Outputs = append(in.result.Outputs, Output{shown, int(line)})
	return starlark.None
}

// showExhibit outputs a comparison or sweep that stands alone as a statement.
func (in *interpreter) showExhibit(v starlark.Value) starlark.Value {
	if e, ok := v.(*exhibit); ok && e.kind != "ProbTable" {
		return in.show(in.untitled(), e)
	}
	return v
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
		shown.Notes = in.capNotes(v.capped)
		return shown
	case *roll, *pool:
		r := in.asRoll(v)
		if r.event {
			return &report.Chance{Title: title, P: in.exact(r.odds.P(in.ctx, odds.Only(1))), Notes: in.capNotes(r.odds.Capped())}
		}
		if r.symbolic {
			return in.listed(title, r)
		}
		return in.distribution(title, r.odds)
	}
	n := in.numeric(v)
	switch {
	case v.Type() == "Process":
		in.refuse("cannot output a process", "ask it for a roll or a number: .final(), .after(n) or .mean_steps()")
	case n == nil:
		in.refuse("cannot output "+describe(v), "output takes a roll, a number, outcomes or a table; use print for anything else")
	case n.kind == chanceNumber:
		return &report.Chance{Title: title, P: n.n}
	}
	return &report.Number{Title: title, Value: n.n}
}

func isCapped(v starlark.Value) bool {
	switch v := v.(type) {
	case *roll:
		return v.odds.Capped()
	case *pool:
		return slices.ContainsFunc(v.groups, func(g group) bool { return g.die.odds.Capped() })
	case *outcomes:
		return v.capped
	case *process:
		return v.capped
	}
	return false
}

func (in *interpreter) capNotes(capped bool) []string {
	if !capped {
		return nil
	}
	in.capShown = true
	return []string{"An explosion cap is involved."}
}

func (in *interpreter) distribution(title string, r *odds.Roll) *report.Distribution {
	d, err := report.Describe(in.ctx, title, r)
	in.check(err)
	in.capShown = in.capShown || r.Capped()
	return d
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

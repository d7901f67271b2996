// Package report is the result model, and its text, JSON, CSV, Markdown, HTML
// and SVG forms.
package report

import "github.com/pipsdice/pips/odds"

// A Report is everything that one request found.
type Report struct {
	Title   string // names a page or a chart; may be empty
	Outputs []Output
	Notes   []string
	// SideBySide shows people all the distributions, or all the samples, in
	// one table and one chart. JSON still gives one output each.
	SideBySide bool
	// SharedTitle names the distributions side by side, in place of their own titles joined by "vs".
	SharedTitle string
	// Blocks, if there are any, weave the outputs into a document.
	Blocks []Block
}

// A Block is a stretch of a document: prose, or code with the outputs it made.
type Block struct {
	Markdown string // as the author wrote it; for code, without the fences
	HTML     string // the same, already made safe: rendered prose or highlighted code
	// SafeMarkdown, if set, is the prose with its raw HTML and unsafe links escaped.
	SafeMarkdown string
	Code         bool
	Outputs      []Output // these also stand in Report.Outputs
}

// An Output is one result: a pointer to one of the types below.
type Output interface{ output() }

// A Distribution is the odds of a roll of whole numbers.
type Distribution struct {
	Title string
	odds.Table
	Mean     *odds.Number // nil where no bound can be proven
	StdDev   *float64     // likewise
	Median   *int64       // nil if it is not known
	Min, Max *int64       // nil on a side that has no limit
	Cap      *Cap         // nil unless the cost of an explosion cap is known
	Notes    []string     // shown under the table; in JSON they join the report's notes
}

// A Cap is what a cap on explosions costs.
type Cap struct {
	Interrupted              odds.Number
	UnlimitedMean, MeanError *odds.Number // both nil where undefined or too costly
}

// Outcomes is the odds of a roll of labels or tuples, in the order given.
type Outcomes struct {
	Title string
	Rows  []Outcome
	// Ranked says that later rows are better, so "at least" has a meaning.
	Ranked bool
	Notes  []string // as in a Distribution
}

// An Outcome is a string, an int64, or a tuple: a []any of these three.
type Outcome struct {
	Value any
	P     odds.Number
}

// A Chance is one probability.
type Chance struct {
	Title string
	P     odds.Number
	Notes []string // as in a Distribution
}

// A Number is one figure that is not a chance, such as a mean.
type Number struct {
	Title string
	Value odds.Number
}

// A Table is labelled rows of figures.
type Table struct {
	Title   string
	Heading string // over the labels; may be empty
	Columns []Column
	Rows    []TableRow
	// Sweep says that the rows are steps of one input, to be drawn as lines.
	Sweep bool
}

// A Column holds chances, shown as percentages, or plain numbers.
type Column struct {
	Name   string
	Input  string // if Name is a value that needs it, the name of what has that value
	Chance bool
}

// A TableRow has one cell for each column.
type TableRow struct {
	Label string
	Cells []odds.Number
}

// A Comparison is several rolls in one table and one chart.
type Comparison struct {
	Title string
	Rolls []*Distribution
}

// A Sample is an estimate made by rolling many times.
type Sample struct {
	Title  string
	Trials int64
	Wanted int64 // above Trials if the run was stopped early
	Seed   uint64
	Rows   []SampleRow // rising
	Mean   float64
	// These are NaN after a single trial.
	StdDev, StandardError float64
	// These are written like a row's Outcome. Mode is empty when the rows are bins.
	Min, Max, Median, Mode string
	// BinWidth is a power of ten if the rows are bins; the median is then approximate.
	BinWidth float64
}

// A SampleRow counts one total, or the bin that starts at it.
type SampleRow struct {
	Outcome string // a JSON number: some dialects end on fractions, and large totals must stay exact
	Count   int64
}

func (*Distribution) output() {}
func (*Outcomes) output()     {}
func (*Chance) output()       {}
func (*Number) output()       {}
func (*Table) output()        {}
func (*Comparison) output()   {}
func (*Sample) output()       {}

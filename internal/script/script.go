// Package script is the Starlark language of pips.
//
// Stock Starlark would be silently wrong about dice: roll == 6 would be False,
// and 1/3 a float. So a script goes through three stages before it runs.
// scan.go masks the dice literals that Starlark cannot read, rewrite.go turns
// those and the operators into lookups on values that no script can name, and
// operator.go gives the operators their exact meanings. The table in builtin.go
// holds every function and method, with its line of the reference.
package script

import (
	"context"
	"slices"
	"time"

	"go.starlark.net/starlark"

	"github.com/pipsdice/pips/internal/report"
)

const (
	maxOutputs = 2_000
	maxNotes   = 10_000
	maxCalls   = 1_000 // in progress at once
	maxNesting = 5_000 // of one expression
)

const capNote = "An explosion cap is involved in some figures. Output the roll itself to see what the cap costs."

// A Setting overrides the first top-level assignment to a name.
type Setting struct{ Name, Value string }

// An Output knows the line of the top-level statement that was running when it was made.
type Output struct {
	report.Output
	Line int
}

// A Result is what a script gave to output and print.
type Result struct {
	Outputs []Output
	Notes   []string
}

// An interpreter is one run. Its methods give up by panicking with a fault,
// which guard catches.
type interpreter struct {
	ctx      context.Context
	thread   *starlark.Thread
	result   Result
	operands []starlark.Value // left operands that await their right ones
	literals map[literal]starlark.Value
	symbols  symbols

	globalsRead map[place][]string // by each function

	cappedFigure, capShown bool // a figure was taken from a capped roll; an output tells of a cap
}

// Run runs source, whose lines end in \n. Its error is a [*problem.Error], or
// that of the context.
func Run(ctx context.Context, source string, settings []Setting) (*Result, error) {
	in := &interpreter{ctx: ctx, literals: map[literal]starlark.Value{}, symbols: symbols{codes: map[string]int64{}}, globalsRead: map[place][]string{}}
	in.thread = &starlark.Thread{OnMaxSteps: in.pause, Print: func(*starlark.Thread, string) {}}
	in.pause(in.thread)
	if err := in.guard(func() { in.execute(source, settings) }); err != nil {
		return nil, err
	}
	if in.cappedFigure && !in.capShown {
		in.result.Notes = append(in.result.Notes, capNote)
	}
	in.result.Notes = append(in.result.Notes, in.symbols.strayLabelNote()...)
	return &in.result, nil
}

// pause looks at the clock itself, since WebAssembly runs no timer meanwhile.
func (in *interpreter) pause(thread *starlark.Thread) {
	thread.SetMaxExecutionSteps(thread.Steps + 10_000)
	if err := in.ctx.Err(); err != nil && thread.Steps > 0 {
		panic(fault{err})
	}
	if deadline, ok := in.ctx.Deadline(); ok && thread.Steps > 0 && time.Since(deadline) > time.Second {
		panic(fault{context.DeadlineExceeded})
	}
}

func (in *interpreter) note(text string) {
	if len(in.result.Notes) == maxNotes {
		in.refuseLimit("the script prints more than the limit of 10,000 notes", "print less")
	}
	in.result.Notes = append(in.result.Notes, text)
}

func (in *interpreter) noteOnce(text string) {
	if !slices.Contains(in.result.Notes, text) {
		in.note(text)
	}
}

// call calls a function of the script.
func (in *interpreter) call(fn starlark.Value, args ...starlark.Value) starlark.Value {
	return in.value(starlark.Call(in.thread, fn, args, nil))
}

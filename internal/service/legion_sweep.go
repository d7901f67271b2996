package service

// One input of a Legion attack, tabulated over several values.

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/pipsdice/pips/internal/report"
	"github.com/pipsdice/pips/legion"
	"github.com/pipsdice/pips/odds"
)

const (
	maxSweepValues  = 101
	maxSweepChances = 5
	hintSweep       = "write an input and its values, as in pierce=0..3, aim=0,2,4 or cover=none,heavy"
)

// A sweep holds values that its input is known to take. The nil sweep has none.
type sweep struct {
	input  legion.Input
	values []string
	notes  []string
}

func parseSweep(text string) (*sweep, error) {
	if text == "" {
		return nil, nil
	}
	name, list, valued := strings.Cut(text, "=")
	in, err := legionInput(name)
	if err != nil {
		return nil, err
	}
	values := strings.Split(list, ",")
	switch {
	case !valued && in.Kind == legion.Word:
		values = in.Words
	case !valued && in.Kind == legion.Switch:
		values = []string{"false", "true"}
	case strings.Contains(list, ".."):
		if values, err = sweepRange(in, list); err != nil {
			return nil, err
		}
	}
	if len(values) > maxSweepValues {
		return nil, errLongSweep()
	}
	s := &sweep{input: in}
	for _, value := range values {
		if strings.TrimSpace(value) == "" {
			return nil, &legion.Error{Message: "a value of " + in.Key + " is missing", Hint: hintSweep}
		}
		var a legion.Attack
		note, err := a.Set(in.Key, value)
		if err != nil {
			return nil, err
		}
		if note != "" {
			s.notes = append(s.notes, note)
		}
		if !slices.Contains(s.values, in.Of(a)) {
			s.values = append(s.values, in.Of(a))
		}
	}
	return s, nil
}

func errLongSweep() error {
	return &legion.Error{
		Message: fmt.Sprint("there are more values than the limit of ", maxSweepValues), Hint: "sweep fewer", Limit: true,
	}
}

func sweepRange(in legion.Input, text string) ([]string, error) {
	first, last, _ := strings.Cut(text, "..")
	from, fromErr := strconv.Atoi(strings.TrimSpace(first))
	to, toErr := strconv.Atoi(strings.TrimSpace(last))
	switch {
	case in.Kind != legion.Number:
		return nil, &legion.Error{Message: in.Key + " is not a number, so it has no range", Hint: "name it alone to sweep all its values"}
	case fromErr != nil || toErr != nil || from < 0 || to < from:
		return nil, &legion.Error{Message: "a range must rise from one whole number, 0 or more, to another", Hint: hintSweep}
	case to-from >= maxSweepValues:
		return nil, errLongSweep()
	}
	var values []string
	for i := range to - from + 1 {
		values = append(values, strconv.Itoa(from+i))
	}
	return values, nil
}

func (w *sweep) readingNotes() []string {
	if w == nil {
		return nil
	}
	return w.notes
}

func (w *sweep) setups(base setup) []setup {
	if w == nil {
		return nil
	}
	setups := make([]setup, len(w.values))
	for i, value := range w.values {
		setups[i] = base
		setups[i].name = strings.TrimSpace(base.name + " " + w.input.Key + "=" + value)
		_, _ = setups[i].Attack.Set(w.input.Key, value) // parseSweep has tried it
	}
	return setups
}

// table gives the mean wounds, and a few at-least chances spread over the likely wounds.
func (w *sweep) table(ctx context.Context, base setup) (*report.Table, error) {
	setups := w.setups(base)
	results, likely := make([]*legion.Result, len(setups)), int64(1)
	// Backward, since the last value is the likeliest to be refused.
	for i, s := range slices.Backward(setups) {
		var (
			top int64
			err error
		)
		if results[i], err = s.Attack.Odds(ctx); err == nil {
			top, err = results[i].Wounds.Quantile(ctx, big.NewRat(19, 20))
		}
		if err != nil {
			return nil, refuseAttack(ctx, s, err)
		}
		likely = max(likely, top)
	}
	t := &report.Table{
		Title: base.titled("Wounds by " + w.input.Name), Heading: w.input.Key, Sweep: true,
		Columns: []report.Column{{Name: "mean wounds"}},
	}
	for i, result := range results {
		t.Rows = append(t.Rows, report.TableRow{Label: w.values[i], Cells: []odds.Number{result.Mean}})
	}
	stride := (likely + maxSweepChances - 1) / maxSweepChances
	for wounds := stride; wounds <= likely; wounds += stride {
		t.Columns = append(t.Columns, report.Column{Name: fmt.Sprint(wounds, "+"), Chance: true})
		for i, result := range results {
			p, err := result.Wounds.P(ctx, odds.AtLeast(wounds))
			if err != nil {
				return nil, refuseAttack(ctx, setups[i], err)
			}
			t.Rows[i].Cells = append(t.Rows[i].Cells, p)
		}
	}
	return t, nil
}

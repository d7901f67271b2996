package script

// Outcomes that are not numbers. The engine knows only whole numbers, so each
// label or tuple is given one, from a stretch at the very bottom of their range.

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"github.com/pipsdice/pips/internal/report"
	"github.com/pipsdice/pips/odds"
)

const (
	firstSymbol = math.MinInt64 + 1
	firstNumber = firstSymbol + 1<<40 // the lowest that can stand beside a symbol
	maxSymbol   = 1 << 16             // bytes in the key of one
)

type symbols struct {
	codes  map[string]int64
	values []starlark.Value
	made   []bool // for each value: a roll has it, and it was not only asked about
	key    []byte
}

// code returns the number that stands for an outcome.
func (in *interpreter) code(v starlark.Value) int64 {
	code := in.sought(v)
	if code < firstNumber {
		in.symbols.made[code-firstSymbol] = true
	}
	return code
}

// sought is code for an outcome that is only asked about.
func (in *interpreter) sought(v starlark.Value) int64 {
	if n, ok := counted(v).(starlark.Int); ok {
		x := in.outcome(n)
		if x < firstNumber {
			in.check(odds.ErrOverflow)
		}
		return x
	}
	s := &in.symbols
	s.key = in.appendKey(s.key[:0], v)
	in.checkKey(s.key)
	code, known := s.codes[string(s.key)]
	if !known {
		code = firstSymbol + int64(len(s.values))
		s.codes[string(s.key)], s.values, s.made = code, append(s.values, settled(v)), append(s.made, false)
	}
	return code
}

func (in *interpreter) checkKey(key []byte) {
	if len(key) > maxSymbol {
		in.refuseLimit("an outcome is larger than the limit of 64 KiB", "keep in it only what the question needs")
	}
}

func (in *interpreter) appendKey(key []byte, v starlark.Value) []byte {
	in.checkKey(key)
	switch v := counted(v).(type) {
	case starlark.Int:
		return binary.AppendVarint(append(key, 'i'), in.outcome(v))
	case starlark.String:
		return append(binary.AppendUvarint(append(key, 's'), uint64(len(v))), v...)
	case starlark.NoneType:
		return append(key, 'n')
	case *number:
		in.refuse(describe(v)+" cannot be an outcome, as it is not whole", "round it with //, floor, ceil or round")
	case *roll, *pool:
		in.refuse("a tuple that holds a roll cannot be an outcome", "make the roll of tuples, as in roll_map(lambda x: (x, 0), d6)")
	}
	list, ok := items(v)
	if !ok {
		in.refuse(describe(v)+" cannot be an outcome", "an outcome is a whole number, text, or a tuple of them")
	}
	key = append(key, '(')
	for i := range list.Len() {
		key = in.appendKey(key, list.Index(i))
	}
	return append(key, ')')
}

// settled turns lists into tuples, and True and False into 1 and 0.
func settled(v starlark.Value) starlark.Value {
	list, ok := items(v)
	if !ok {
		return counted(v)
	}
	tuple := make(starlark.Tuple, list.Len())
	for i := range tuple {
		tuple[i] = settled(list.Index(i))
	}
	return tuple
}

// decode undoes code.
func (in *interpreter) decode(x int64) starlark.Value {
	if x < firstNumber {
		return in.symbols.values[x-firstSymbol]
	}
	return starlark.MakeInt64(x)
}

func (r *roll) outcome(x int64) starlark.Value {
	if r.symbolic {
		return r.in.decode(x)
	}
	return starlark.MakeInt64(x)
}

// coded wraps a finite roll of codes.
func (in *interpreter) coded(r *odds.Roll, err error) *roll {
	lo, _ := in.odds(r, err).Range()
	return &roll{in: in, odds: r, symbolic: lo < firstNumber}
}

// like wraps a roll whose outcomes are among those of r.
func (r *roll) like(changed *odds.Roll, err error) *roll {
	if r.symbolic && r.in.odds(changed, err).Finite() {
		return r.in.coded(changed, nil)
	}
	return &roll{in: r.in, odds: r.in.odds(changed, err), symbolic: r.symbolic}
}

// anyRoll takes any outcome as a sure roll.
func (in *interpreter) anyRoll(v starlark.Value) *roll {
	if r := in.asRoll(v); r != nil {
		return r
	}
	return in.coded(odds.Const(in.code(v)), nil)
}

// asCodes is the odds of r where they may meet symbols.
func (r *roll) asCodes() *odds.Roll {
	if lo, _ := r.odds.Range(); !r.symbolic && r.odds.Finite() && lo < firstNumber {
		r.in.check(odds.ErrOverflow)
	}
	return r.odds
}

// numbers is the odds of a roll that must be one of numbers.
func (r *roll) numbers() *odds.Roll {
	if r.symbolic {
		r.in.refuse("this needs a roll of numbers, but the outcomes are labels or tuples",
			"make a number of each outcome, as in roll[0], roll.mean(lambda x: x[0]) or roll_map(fn, roll)")
	}
	return r.odds
}

// compareOutcomes puts None before numbers, those before text, and that before tuples.
func compareOutcomes(x, y starlark.Value) int {
	kinds := []string{"NoneType", "int", "string", "tuple"}
	if x.Type() != y.Type() {
		return slices.Index(kinds, x.Type()) - slices.Index(kinds, y.Type())
	}
	switch x := x.(type) {
	case starlark.Int:
		order, _ := x.Cmp(y, 0)
		return order
	case starlark.String:
		return cmp.Compare(x, y.(starlark.String))
	case starlark.Tuple:
		return slices.CompareFunc(x, y.(starlark.Tuple), compareOutcomes)
	}
	return 0
}

func (in *interpreter) listed(title string, r *roll) *report.Outcomes {
	table, err := r.odds.Table(in.ctx)
	if errors.Is(err, odds.ErrOverflow) {
		in.refuse("cannot list a roll that has both labels and unlimited numbers", hintClamp)
	}
	in.check(err)
	rows := table.Rows
	slices.SortFunc(rows, func(a, b odds.Row) int {
		x, y := r.outcome(a.Outcome), r.outcome(b.Outcome)
		if x.Type() == "string" && y.Type() == "string" {
			return cmp.Compare(a.Outcome, b.Outcome) // the order in which they were first made
		}
		return compareOutcomes(x, y)
	})
	shown := &report.Outcomes{Title: title}
	for _, row := range rows {
		shown.Rows = append(shown.Rows, report.Outcome{Value: plainOutcome(r.outcome(row.Outcome)), P: row.P})
	}
	if !r.odds.Finite() {
		shown.Notes = []string{"The roll is unlimited, so outcomes with a chance below 10⁻¹² in all may be left out."}
	}
	shown.Notes = append(shown.Notes, in.capNotes(r.odds.Capped())...)
	return shown
}

func plainOutcome(v starlark.Value) any {
	switch v := v.(type) {
	case starlark.Int:
		n, _ := v.Int64()
		return n
	case starlark.Tuple:
		parts := make([]any, len(v))
		for i, part := range v {
			parts[i] = plainOutcome(part)
		}
		return parts
	}
	return textOf(v)
}

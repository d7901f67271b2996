package service

// From a Legion request to the attacks that it asks about.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pipsdice/pips/internal/problem"
	"github.com/pipsdice/pips/legion"
)

const (
	maxVariants    = 6
	maxVariantText = 1 << 10
	hintVariant    = "write inputs and their values, as in pierce=2 aim=1"
)

// A LegionRequest asks about one attack of Star Wars: Legion. In JSON it is one
// object: the inputs themselves, beside "vs", "sweep", "link" and "seed".
type LegionRequest struct {
	// Link is a Legion Roller share link. Inputs override each of its setups.
	Link string
	// Inputs holds values by key, as [legion.Attack.Set] reads them.
	Inputs map[string]string
	// Vs lists variants to compare, each as its changes: "pierce=2 aim=1".
	Vs []string
	// Sweep is an input to tabulate: "pierce=0..3", "aim=0,2,4" or "cover".
	Sweep string
	// Seed is for [LegionRoll] alone.
	Seed *uint64
}

// A setup is one of the attacks in a report.
type setup struct {
	legion.Setup
	name string // empty for the first
}

func (r LegionRequest) setups() ([]setup, error) {
	if len(r.Vs) > maxVariants {
		return nil, &problem.Error{
			Message: fmt.Sprintf("%d variants are more than the limit of %d", len(r.Vs), maxVariants),
			Hint:    "compare fewer at a time, or sweep one input",
			Limit:   true,
		}
	}
	linked := []legion.Setup{{}}
	if r.Link != "" {
		var err error
		if linked, err = legion.ParseLink(r.Link); err != nil {
			return nil, legionProblem("", err)
		}
	}
	var setups []setup
	for i, from := range linked {
		s, err := setup{Setup: from}.with(r.Inputs)
		if err != nil {
			return nil, legionProblem("", err)
		}
		if i > 0 {
			s.name = "second setup"
		}
		setups = append(setups, s)
	}
	for _, text := range r.Vs {
		s, err := setups[0].variant(text)
		if err != nil {
			return nil, legionProblem("vs", err)
		}
		setups = append(setups, s)
	}
	return setups, nil
}

// with returns s changed. A value that is overridden takes its note with it.
func (s setup) with(changes map[string]string) (setup, error) {
	notes := map[string]string{}
	maps.Copy(notes, s.Notes)
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		note, err := s.Attack.Set(key, changes[key])
		if err != nil {
			return setup{}, err
		}
		if notes[key] = note; note == "" {
			delete(notes, key)
		}
	}
	s.Notes = notes
	return s, nil
}

var spacedEquals = regexp.MustCompile(`\s*=\s*`)

func (s setup) variant(text string) (setup, error) {
	if len(text) > maxVariantText {
		return setup{}, &legion.Error{Message: "the text is longer than the limit of 1 KiB", Hint: hintVariant, Limit: true}
	}
	fields := strings.Fields(strings.ReplaceAll(spacedEquals.ReplaceAllString(text, "="), ",", " "))
	if len(fields) == 0 {
		return setup{}, &legion.Error{Message: "nothing is changed", Hint: hintVariant}
	}
	changes := map[string]string{}
	for _, field := range fields {
		name, value, valued := strings.Cut(field, "=")
		in, err := legionInput(name)
		if err != nil {
			return setup{}, err
		}
		if _, twice := changes[in.Key]; twice {
			return setup{}, &legion.Error{Message: in.Key + " is given twice", Hint: "keep one of them"}
		}
		if !valued && in.Kind != legion.Switch {
			return setup{}, &legion.Error{Message: in.Key + " has no value", Hint: hintVariant}
		}
		if changes[in.Key] = value; !valued {
			changes[in.Key] = "true"
		}
	}
	s.name = strings.Join(fields, " ")
	return s.with(changes)
}

// legionInput takes an input's key, or the name of its flag.
func legionInput(name string) (legion.Input, error) {
	return legion.InputOf(strings.ReplaceAll(strings.TrimPrefix(strings.TrimSpace(name), "--"), "-", "_"))
}

func (s setup) readingNotes() []string {
	var notes []string
	for _, key := range slices.Sorted(maps.Keys(s.Notes)) {
		notes = append(notes, s.Notes[key])
	}
	return notes
}

// legionProblem words a refusal, naming the part of the request that it is in.
func legionProblem(part string, err error) *problem.Error {
	p := &problem.Error{Message: err.Error()}
	if refusal, ok := errors.AsType[*legion.Error](err); ok {
		p.Hint, p.Limit = refusal.Hint, refusal.Limit
	}
	if part != "" {
		p.Message = "in " + part + ": " + p.Message
	}
	return p
}

// refuseAttack says why s has no result.
func refuseAttack(ctx context.Context, s setup, err error) error {
	p := legionProblem("", err)
	switch {
	case timedOut(ctx, err):
		p.Message, p.Hint, p.Limit = context.Cause(ctx).Error(), "allow more with --timeout, or use fewer dice", true
		if s.Attack.Rerolls == "optimal" {
			p.Hint = "use --rerolls simple, or allow more with --timeout"
		}
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return err
	}
	if p.Hint = cmp.Or(p.Hint, "use fewer dice or tokens"); s.name != "" {
		p.Message = "with " + s.name + ": " + p.Message
	}
	return p
}

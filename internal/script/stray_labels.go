package script

// A label that a script asks about, but that none of its rolls has, is most
// likely misspelt. It is no error, since a rule may leave an outcome impossible.

import (
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"github.com/pipsdice/pips/internal/problem"
)

// strayLabelNote speaks of the first such label, if there is one. It waits for the end
// of the run, since one step of a sweep may lack an outcome that a later one has.
func (s *symbols) strayLabelNote() []string {
	if !slices.Contains(s.made, false) {
		return nil
	}
	known := map[string]bool{}
	var sought []string
	for i, v := range s.values {
		if s.made[i] {
			eachLabel(v, func(label string) { known[label] = true })
		} else {
			eachLabel(v, func(label string) { sought = append(sought, label) })
		}
	}
	at := slices.IndexFunc(sought, func(label string) bool { return !known[label] })
	if at < 0 {
		return nil
	}
	note := "No roll has the label " + describe(starlark.String(sought[at])) + ", so it matches nothing."
	if nearest := problem.Nearest(sought[at], slices.Collect(maps.Keys(known))); nearest != "" {
		note += " Did you mean " + describe(starlark.String(nearest)) + "?"
	}
	return []string{note}
}

func eachLabel(outcome starlark.Value, visit func(string)) {
	switch outcome := outcome.(type) {
	case starlark.String:
		visit(string(outcome))
	case starlark.Tuple:
		for _, part := range outcome {
			eachLabel(part, visit)
		}
	}
}

package problem

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// DidYouMean suggests the name that word is a slip for, or returns "" if none is close.
func DidYouMean(word string, names []string) string {
	const longestName = 64
	if len(word) > longestName {
		return ""
	}
	best, distance := "", (len(word)+2)/3+1
	for _, name := range names {
		d := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(name))
		if d == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(word))), slices.Sorted(slices.Values([]byte(name)))) {
			d = 1 // two letters swapped
		}
		if name != word && d < len(word) && (d < distance || d == distance && best != "" && name < best) {
			best, distance = name, d
		}
	}
	if best == "" {
		return ""
	}
	return "did you mean `" + best + "`?"
}

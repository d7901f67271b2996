package problem

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// DidYouMean is a hint that offers the Nearest name, or "" if there is none.
func DidYouMean(word string, names []string) string {
	if name := Nearest(word, names); name != "" && name != word {
		return "did you mean `" + name + "`?"
	}
	return ""
}

// Nearest returns the name that word is a slip for, or "" if none is close.
func Nearest(word string, names []string) string {
	const longestName = 64
	if len(word) > longestName {
		return ""
	}
	best, distance := "", min((len(word)+2)/3, 3)+1
	for _, name := range names {
		d := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(name))
		if d == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(word))), slices.Sorted(slices.Values([]byte(name)))) {
			d = 1 // two letters swapped
		}
		if d < len(word) && (d < distance || d == distance && best != "" && name < best) {
			best, distance = name, d
		}
	}
	return best
}

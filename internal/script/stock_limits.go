package script

// The limits that Starlark keeps itself, in the words that pips has for its own.

import (
	"regexp"

	"go.starlark.net/syntax"
)

// refuseStockLimit returns only if Starlark's message is about none of them.
func refuseStockLimit(at syntax.Position, message string) {
	for _, limit := range []struct{ cause, message, hint string }{
		{`^excessive nesting`, "brackets and blocks are nested more than the limit of about 75 deep", "give the inner parts names of their own"},
		{`^\d+ \w+ arguments in call, limit`, "the call has more than the limit of 255 arguments", "put them in a list or a dict, as in f(*values)"},
		{`^shift count too large`, "the shift is longer than the limit of 511 bits", "multiply by a power, as in x * 2 ** 600"},
		{`^(excessive repeat|repeat count \d+ too large)`, "the repetition would reach the limit of 2³⁰ items", "repeat it fewer times"},
		{`^range: .* signed 64-bit range`, "the range passes the limit of 64 bits", "use smaller numbers"},
		{`comparison exceeded maximum recursion depth$`, "a dict, a set or a key is nested more than the limit of 9 deep", "use flatter values"},
	} {
		if regexp.MustCompile(limit.cause).MatchString(message) {
			refuseLimitAt(at, limit.message, limit.hint)
		}
	}
}

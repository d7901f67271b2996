package script

// Remedies for the errors that Starlark raises itself.

import (
	"regexp"
	"strings"
	"sync"

	"go.starlark.net/starlark"
)

const wrongArguments = `^function \S+ (accepts|missing|got) `

type remedy struct {
	cause *regexp.Regexp
	hint  string
}

// The first that matches is given.
var remedies = sync.OnceValue(func() (list []remedy) {
	for _, pair := range [][2]string{
		{wrongArguments, "give it one value for each name in its def or lambda; roll_map gives one for each roll, and pool_fold the state, the face and a count for each pool"},
		{`(list|tuple) has no \.count `, "write len([x for x in faces if x == 6])"},
		{`list has no \.(sort|reverse) `, "write sorted(faces) or reversed(faces)"},
		{`^(DieRoll|DicePool|Process|Outcomes|Scale) has no \.`, "the script reference lists the methods of each kind of value"},
		{`has no \.`, "dir(x) lists the methods of x"},
		{`got DieRoll in sequence`, "take the places of a roll of tuples as roll[0] and roll[1], or together with roll_map(fn, roll)"},
		{`DieRoll|DicePool`, "a roll has many outcomes: look at each with roll_map(fn, roll) or pool_map(pool, fn), or ask for a figure such as roll.mean()"},
		{`IntBand`, "to go through the numbers from 1 to 6, write range(1, 7)"},
		{`got float`, "make it whole with //, floor, ceil or round"},
		{`got bool|bool [-+*/%]`, "write int(x) to turn True and False into 1 and 0"},
		{`NoneType`, "a function gives None where it has no return"},
		{`out of range`, "places count from 0, so the last is len(x) - 1, or -1"},
		{`not in (dict|list|set)|missing (key|element)`, "test with `in` first; as keys, True and False are not 1 and 0, and an outcome is always the number"},
		{`duplicate key`, "give each key once"},
		{`unhashable|cannot be a key`, "a key is a number, text, or a tuple of them"},
		{`to unpack|in sequence assignment`, "put as many names on the left as there are values on the right"},
		{`not iterable|has no len`, "give a list, a tuple, a dict or a range(n)"},
		{`call of non-function`, "look for a missing operator before the bracket, or a variable that hides a function of the same name"},
		{`referenced before assignment`, "give it a value first; a function cannot assign to a variable outside it, so return the new value"},
		{`during iteration`, "loop over a copy, as in `for x in list(values)`"},
		{`frozen|does not support item assignment|can't assign`, "make a new value in its place; list(x) is a copy that can be changed"},
		{`want string`, `write str(x) or "{}".format(x) to make text of a value`},
		{`invalid literal`, `int reads digits, as in int("12"); float reads decimals`},
		{`by zero`, "check that the divisor cannot be 0"},
		{``, "print the values just before this line to see what they are; type(x) names the kind"},
	} {
		list = append(list, remedy{regexp.MustCompile(pair[0]), pair[1]})
	}
	return list
})

func refuseEval(failed *starlark.EvalError) {
	stack := failed.CallStack
	if message, ok := strings.CutPrefix(failed.Msg, "fail: "); ok {
		if message == "" {
			message = "the script called fail"
		}
		refuseAt(innermost(stack), message, "")
	}
	refuseStockLimit(innermost(stack), failed.Msg)
	message, guess, _ := strings.Cut(failed.Msg, " (did you mean ")
	if regexp.MustCompile(wrongArguments).MatchString(message) {
		stack = stack[:len(stack)-1] // the fault is in the call, not the def
	}
	if guess != "" {
		refuseAt(innermost(stack), message, "did you mean `"+strings.Trim(guess, ".?)")+"`?")
	}
	refuseAt(innermost(stack), message, remedyFor(message))
}

func remedyFor(message string) string {
	for _, r := range remedies() {
		if r.cause.MatchString(message) {
			return r.hint
		}
	}
	return ""
}

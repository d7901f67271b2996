package notation

import (
	"encoding/json"
	"errors"
	"os"
	"testing"
)

func parsed(t testing.TB, text string) *Expression {
	t.Helper()
	e, err := Parse(text, Standard)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return e
}

// rolledOn rolls text on a script that it must use up.
func rolledOn(t *testing.T, text string, faces ...int64) *Result {
	t.Helper()
	roller := ScriptedRoller(faces...)
	result, err := roller.Roll(parsed(t, text))
	if err != nil {
		t.Fatalf("%q on %v: %v", text, faces, err)
	}
	if roller.Unused() > 0 {
		t.Errorf("%q on %v leaves %d unused", text, faces, roller.Unused())
	}
	return result
}

// refusalIn returns err as an Error that has a cause and a remedy.
func refusalIn(t *testing.T, err error) *Error {
	t.Helper()
	refusal, ok := errors.AsType[*Error](err)
	if !ok || refusal.Message == "" || refusal.Hint == "" {
		t.Fatalf("got %#v, want an Error with a message and a hint", err)
	}
	return refusal
}

func TestWorkedRolls(t *testing.T) {
	data, err := os.ReadFile("../testdata/rolls.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Dialect     Dialect
		Expr, Error string
		Rolls       []int64
		Total       json.Number
	}
	if err := json.Unmarshal(data, &cases); err != nil {
		t.Fatal(err)
	}
	ran := 0
	for _, c := range cases {
		if c.Dialect != Standard {
			continue
		}
		ran++
		t.Run(c.Expr, func(t *testing.T) {
			if c.Error != "" {
				_, err := Parse(c.Expr, c.Dialect)
				_ = refusalIn(t, err)
			} else if got := rolledOn(t, c.Expr, c.Rolls...).Total.String(); got != c.Total.String() {
				t.Errorf("total %s, want %s", got, c.Total)
			}
		})
	}
	if ran == 0 {
		t.Error("no standard cases")
	}
}

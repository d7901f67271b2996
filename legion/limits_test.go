package legion

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func wantLimit(t *testing.T, what string, inside, past error) {
	t.Helper()
	if refusal, _ := errors.AsType[*Error](past); inside != nil || refusal == nil || !refusal.Limit {
		t.Errorf("%s: just inside gives %v, and just past gives %#v", what, inside, past)
	}
}

func TestEveryNumberHasItsLimit(t *testing.T) {
	for _, in := range Inputs() {
		if in.Kind == Number {
			_, inside := new(Attack).Set(in.Key, fmt.Sprint(in.Max))
			_, past := new(Attack).Set(in.Key, fmt.Sprint(in.Max+1))
			wantLimit(t, in.Key, inside, past)
		}
	}
}

func TestLengthOfALink(t *testing.T) {
	link := "https://example.com/" + strings.Repeat("a", 8<<10-24) + "#r=1"
	_, inside := ParseLink(link)
	_, past := ParseLink(link + "0")
	wantLimit(t, "8 KiB", inside, past)
}

func TestDiceOfOneColorInASearch(t *testing.T) {
	_, inside := Attack{Red: 60, Observe: 1, Rerolls: "optimal"}.Odds(t.Context())
	_, past := Attack{Red: 61, Observe: 1, Rerolls: "optimal"}.Odds(t.Context())
	wantLimit(t, "60 dice", inside, past)
}

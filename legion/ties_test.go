package legion

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/pipsdice/pips/odds"
)

// The chances come from a separate model in exact fractions, which tries every
// pick in the order of the ties. Each changes if the named rule does.
func TestTiesShapeTheDistribution(t *testing.T) {
	for rule, c := range map[string]struct {
		Attack
		want string
	}{
		"stop rather than reroll": {
			Attack{Black: 2, White: 1, Aim: 1, Marksman: true},
			"0:1/4 1:29/64 2:1/4 3:3/64",
		},
		"fewer dice": {
			Attack{Red: 1, Black: 1, White: 2, Aim: 2, Surge: "hit", Armor: 2},
			"0:103541071/268435456 1:30458189/67108864 2:20294697/134217728 3:586417/67108864 4:126567/268435456",
		},
		"red before black before white": {
			Attack{Red: 1, Black: 2, White: 2, Aim: 2},
			"0:1707269/16777216 1:5024611/16777216 2:2889467/8388608 3:1629341/8388608 4:907013/16777216 5:100707/16777216",
		},
		"blanks of any color before surges": {
			Attack{Red: 1, Black: 2, White: 2, Aim: 2, DefenseSurge: "block"},
			"0:2630315/10616832 1:710441/1769472 2:10889539/42467328 3:3434947/42467328 4:179143/14155776 5:33569/42467328",
		},
	} {
		c.Rerolls = "optimal"
		if got := fmt.Sprint(woundChances(t, c.Attack)); got != "map["+c.want+"]" {
			t.Errorf("%s: got %s, want %s", rule, got, c.want)
		}
	}
}

func TestLimitsNeverChangeHowATieIsSettled(t *testing.T) {
	a, answers, refusals := Attack{Red: 1, Black: 2, White: 2, Aim: 2, Rerolls: "optimal"}, 0, 0
	for memory := int64(1 << 10); memory <= 1<<20; memory *= 2 {
		r, err := a.Odds(odds.WithLimits(t.Context(), odds.Limits{Time: time.Minute, Memory: memory}))
		if refusal, _ := errors.AsType[*Error](err); refusal != nil && refusal.Limit {
			refusals++
			continue
		} else if err != nil {
			t.Fatal(err)
		}
		answers++
		if none, _ := r.Wounds.P(t.Context(), odds.Only(0)); none.String() != "1707269/16777216" {
			t.Errorf("in %d bytes, no wound has the chance %v", memory, none)
		}
	}
	if answers == 0 || refusals == 0 {
		t.Errorf("%d answers and %d refusals; want some of each", answers, refusals)
	}
}

package report

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pipsdice/pips/notation"
	"github.com/pipsdice/pips/odds"
)

func TestDescribe(t *testing.T) {
	for text, wants := range map[string][]string{
		"1d6!cap1": {"49/12", "1/36", "21/5", "7/60"},
		"floor(1d100/100)*floor(1d100/100)*floor(1d100/100)*floor(1d100/100)": {"spread 0.00010 "},

		"1d1!cap3":                      {"would never end"},
		"1d8!-1d6!":                     {"33/35", "≈64.5"},
		"(min((1d2!)d2!cap0,2))d6!cap1": {"An explosion cap is involved"},
		"floor(1/1d2!+1d2)":             {"No bound can be proven"},
	} {
		e, _ := notation.Parse(text, "")
		r, err := e.Odds(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		d, err := Describe(t.Context(), text, r)
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if err := Write(&out, &Report{Outputs: []Output{d}}, Options{Width: 200}); err != nil {
			t.Fatal(err)
		}
		for _, want := range wants {
			if !strings.Contains(out.String(), want) {
				t.Errorf("%s: no %q in\n%s", text, want, &out)
			}
		}
	}
}

func TestASlowFigureDoesNotCostTheTable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		e, _ := notation.Parse("1d6!cap0", "")
		capped, _ := e.Odds(ctx)
		r, _ := odds.Then(ctx, capped, func(ctx context.Context, x int64) (*odds.Roll, error) {
			if x > 6 { // only without the cap
				<-ctx.Done()
			}
			return odds.Const(x), ctx.Err()
		})
		d, err := Describe(ctx, "", odds.Within(r, capped))
		if err != nil || len(d.Rows) != 6 || !strings.Contains(strings.Join(d.Notes, ""), "too costly") {
			t.Errorf("got %+v, %v", d, err)
		}
	})
}

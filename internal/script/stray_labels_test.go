package script

import (
	"strings"
	"testing"
)

func TestAStrayLabelGetsANote(t *testing.T) {
	const (
		scene = `r = die_faces(["miss", "hit", "crit"])` + "\n"
		crti  = `No roll has the label "crti", so it matches nothing. Did you mean "crit"?`
	)
	for source, want := range map[string]string{
		`print(r.pmf("crti"))`:                                         "0\n" + crti,
		`print(r.p(["hit", "crti"]))`:                                  "1/3\n" + crti,
		`print(pool_of(2, r).count("crti").mean())`:                    "0\n" + crti,
		`print(r.reroll("crti").pmf("hit"), r.pmf("crti"))`:            "1/3 0\n" + crti,
		`print(roll_map(lambda x: (x, 1), r).pmf(("crti", 1)))`:        "0\n" + crti,
		`print(r.pmf("fumble"))`:                                       "0\n" + `No roll has the label "fumble", so it matches nothing.`,
		`print(r.pmf("crit"), r.pmf(3), r.remove("crit").pmf("crit"))`: "1/3 0 0",
		`print(roll_map(lambda x: (x, 1), r).pmf(("crit", 2)))`:        "0",
		// The label is asked about before any roll has it.
		`print([roll_map(lambda x: "six" if x == 6 else "less", d(n)).pmf("six") for n in [4, 6]])`: "[0, 1/6]",
	} {
		if got := strings.Join(mustRun(t, scene+source).Notes, "\n"); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

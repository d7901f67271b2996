package legion

import (
	"errors"
	"strings"
	"testing"
)

func TestLinkKeys(t *testing.T) {
	setups, err := ParseLink("https://roller.example/#r=1&b=2&w=3&aim=4&precise=5&obs=6&crit=7&surge=hit&sTok=8&cover=heavy&sup=1" +
		"&coverX=9&sharp=10&dug=true&lowProf=1&dodge=11&out=1&ram=12&impact=13&armor=14&backup=1&shield=15&dColor=white" +
		"&danger=9&suppTok=16&uLuck=10&dSurge=block&dSurgeTok=17&pierce=18&imp=1&cost=19")
	want := Attack{
		Red: 1, Black: 2, White: 3, Aim: 4, Precise: 5, Observe: 6, Critical: 7, Surge: "hit", SurgeTokens: 8, Cover: "heavy",
		Suppressed: true, CoverX: 9, Sharpshooter: 10, DugIn: true, LowProfile: true, Dodge: 11, Outmaneuver: true, Ram: 12,
		Impact: 13, Armor: 14, Backup: true, Shields: 15, Defense: "white", DangerSense: 9, Suppression: 16, UncannyLuck: 10,
		DefenseSurge: "block", DefenseSurgeTokens: 17, Pierce: 18, Impervious: true, Points: 19,
	}
	if err != nil || len(setups) != 1 || setups[0].Attack != want {
		t.Errorf("got %+v, %v", setups, err)
	}
}

func TestLinksAsPasted(t *testing.T) {
	for _, link := range []string{"r=2&b=3", "#r=2&b=3&", " <https://roller.example/?from=chat#r=2&amp;b=3>\r\n", "#r=%32&b=3&cmp=0"} {
		if setups, err := ParseLink(link); err != nil || len(setups) != 1 || setups[0].Attack != (Attack{Red: 2, Black: 3}) {
			t.Errorf("%q: %+v, %v", link, setups, err)
		}
	}
}

func TestLinkWithTwoSetups(t *testing.T) {
	setups, err := ParseLink("#a.w=4&a.pierce=1.5&r=2&ram=-1&cmp=1")
	if err != nil || len(setups) != 2 || setups[0].Attack != (Attack{Red: 2}) || setups[1].Attack != (Attack{White: 4}) {
		t.Fatalf("got %+v, %v", setups, err)
	}
	if setups[0].Notes["ram"] != "Ram -1 is negative, so it counts as 0." || !strings.Contains(setups[1].Notes["pierce"], "rounds it down") {
		t.Errorf("notes: %+v", setups)
	}
	if setups, err = ParseLink("#r=2&a.w=4"); err != nil || len(setups) != 1 || len(setups[0].Notes) != 1 {
		t.Errorf("without cmp: %+v, %v", setups, err)
	}
}

func TestLinkRefusals(t *testing.T) {
	for link, want := range map[string]string{
		"https://roller.example/?r=2": "no setup", "#": "no setup", "#r=2&r=3": `"r" twice`, "#r=%zz": "damaged",
		"#red=2": "did you mean `r`", "#a.peirce=1": "did you mean `a.pierce`", "#=1": "unknown key",
		"#r=2&aims=1": "did you mean `aim`? to go on without it, take it out",
		"#a.r=-1":     "at a.r in the link, red cannot be -1", "#cmp=2": "cmp takes", strings.Repeat("r=1&", 3000): "limit",
	} {
		_, err := ParseLink(link)
		if e, ok := errors.AsType[*Error](err); !ok || !strings.Contains(e.Message+" "+e.Hint, want) {
			t.Errorf("%.40s: %#v, want %q", link, err, want)
		}
	}
}

func TestRollerNotes(t *testing.T) {
	for a, want := range map[Attack]string{
		{Red: 2, Impact: 3, Armor: 5, Dodge: 2}:                       "dodges after Impact",
		{Red: 2, Impact: 3, Armor: 5}:                                 "",
		{Red: 2, Impact: 3, Dodge: 2}:                                 "",
		{Red: 3, Surge: "hit", Ram: 2, Cover: "heavy"}:                "Ram before cover",
		{Red: 3, Surge: "hit", Ram: 2}:                                "",
		{Red: 3, Ram: 2}:                                              "unconverted surges",
		{Red: 3, Ram: 2, Critical: 3}:                                 "",
		{Black: 5, LowProfile: true, Suppressed: true}:                "without terrain",
		{Black: 5, LowProfile: true, Cover: "light", Sharpshooter: 1}: "cover is gone",
		{Black: 5, LowProfile: true, Cover: "heavy", Sharpshooter: 1}: "",
	} {
		if got := a.RollerNotes(); len(got) != min(len(want), 1) || !strings.Contains(strings.Join(got, ""), want) {
			t.Errorf("%+v: %q, want %q", a, got, want)
		}
	}
}

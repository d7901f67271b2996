package notation

import (
	"math/big"
	"strconv"
)

// A Result is one roll, with all its working.
type Result struct {
	Expression string `json:"expression"` // as by [Expression.String]
	Total      Total  `json:"total"`
	// Terms holds every dice term, however deeply nested, in the order rolled.
	Terms []Term `json:"terms"`
	// Working is the expression with its dice in place. A repeat such as
	// "6x 4d6kh3" has Lines instead, one for each copy.
	Working []Part   `json:"working,omitempty"`
	Lines   []Member `json:"lines,omitempty"`
	Comment string   `json:"comment,omitempty"`
}

// A Term is a row of like dice.
type Term struct {
	Notation string `json:"notation"`
	Total    Total  `json:"total"`             // of the kept dice
	Dice     []Die  `json:"dice"`              // in the order to show them
	Counted  bool   `json:"counted,omitempty"` // Total is a count, not a sum
	Label    string `json:"label,omitempty"`   // the nearest that covers the term
}

// A Die is one die of a term.
type Die struct {
	Value int64   `json:"value"`
	Rolls []int64 `json:"rolls"` // every raw face, replaced ones too
	Kept  bool    `json:"kept"`
	// Changes leads from the first of Rolls to Value.
	Changes []Change `json:"changes,omitempty"`
	Extra   bool     `json:"extra,omitempty"` // added to the row by an explosion
	// Only a kept die has any of these.
	Success  bool `json:"success,omitempty"`
	Failure  bool `json:"failure,omitempty"`
	Critical bool `json:"critical,omitempty"`
	Fumble   bool `json:"fumble,omitempty"`
}

// A Change is one thing that a modifier did to a die.
type Change struct {
	Kind  ChangeKind `json:"kind"`
	Face  *int64     `json:"face,omitempty"` // the raw face it drew for this die, if any
	Value int64      `json:"value"`          // of the die afterwards
}

// A ChangeKind says what a [Change] did.
type ChangeKind string

// The kinds of change.
const (
	Rerolled   ChangeKind = "rerolled"   // the face replaced the value: r, ro, u, uo
	Exploded   ChangeKind = "exploded"   // a new die joined the row: !
	Compounded ChangeKind = "compounded" // the face was added: !!
	Penetrated ChangeKind = "penetrated" // the face minus 1 was added: !p
	Raised     ChangeKind = "raised"     // minN
	Lowered    ChangeKind = "lowered"    // maxN
	Reduced    ChangeKind = "reduced"    // an extra die lost 1: !p in roll20
	Redrawn    ChangeKind = "redrawn"    // an extra roll was rerolled before it was added: r with !! in roll20
)

// A Part is a piece of the working. Exactly one of its fields is set.
type Part struct {
	Text   string  `json:"text,omitempty"`   // notation, to show as it is
	Term   *int    `json:"term,omitempty"`   // the dice of this index in [Result.Terms]
	Label  string  `json:"label,omitempty"`  // the user's own text
	Member *Member `json:"member,omitempty"` // a member of a group
}

// A Member is one total in a group, or one line of a repeat.
type Member struct {
	Working []Part `json:"working"`
	Total   Total  `json:"total"`
	Kept    bool   `json:"kept"`
	Success bool   `json:"success,omitempty"`
	Failure bool   `json:"failure,omitempty"`
}

// A Total is an exact number, always whole in the standard dialect. Totals can
// be compared with ==, and the zero Total is 0.
type Total struct {
	num        int64
	denLessOne int64
}

func (a fraction) total() Total { return Total{a.num, a.den - 1} }

// Int64 returns t, cut toward zero, and whether t is whole.
func (t Total) Int64() (n int64, whole bool) { return t.num / (t.denLessOne + 1), t.denLessOne == 0 }

// Rat returns t exactly.
func (t Total) Rat() *big.Rat { return big.NewRat(t.num, t.denLessOne+1) }

// String returns a whole total exactly, and any other as the nearest float64.
func (t Total) String() string {
	if n, whole := t.Int64(); whole {
		return strconv.FormatInt(n, 10)
	}
	f, _ := t.Rat().Float64()
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// MarshalJSON writes t as a JSON number, such as 14 or 3.5.
func (t Total) MarshalJSON() ([]byte, error) { return []byte(t.String()), nil }

// Package problem is the one shape in which wrong input is reported: its
// place, its cause and its remedy.
package problem

// An Error is something the user can put right.
type Error struct {
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`   // from 1; 0 if there is no place
	Column  int    `json:"column,omitempty"` // from 1, in characters
	Source  string `json:"source,omitempty"` // the text of that line
	// Limit marks input that is well formed but too large or too slow.
	Limit bool `json:"limit,omitempty"`
}

func (e *Error) Error() string { return e.Message }

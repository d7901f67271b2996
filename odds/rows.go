package odds

// A Row is one possible outcome and its chance.
type Row struct {
	Outcome int64
	P       Number
}

// A Table lists a roll's possible outcomes, rising.
type Table struct {
	Rows []Row
	// Below and Above are the chances of the unlisted outcomes before the
	// first row and after the last. Both are 0 for a finite roll.
	Below, Above Number
}

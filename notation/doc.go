// Package notation reads dice notation such as "4d6kh3+2", rolls it, and gives
// its exact odds. docs/notation.md describes the notation itself.
//
// [Parse] makes an [Expression]. A [Roller] turns that into a [Result], which
// holds every die; [Expression.Odds] is exact, and [Sample] estimates.
// Input is understood in full or refused with an [Error].
//
// # The files
//
// Text becomes one tree, which knows no dialect:
//
//	expression.go  Parse and Expression
//	tree.go        the tree
//	scan.go        characters, numbers and columns
//	dialect.go     Dialect, and each one's words
//	parse*.go      arithmetic, rows, modifiers, and how the dialects differ
//	hints.go       what to say about input that is not notation
//	check.go       rolls that cannot work, refused before a die is drawn
//	error.go       Error, and the limits
//	print*.go      the tree back to text, with or without its dice
//
// One evaluator rolls the tree, with or without a record of its working:
//
//	roller.go      Roller, and where faces come from
//	evaluate.go    values, terms and groups
//	steps.go       keep, drop, reroll, explode, clamp and unique
//	faces.go       a die's faces, and tests on them
//	fraction.go    exact arithmetic that notices overflow
//	record.go      the notes that become a Result
//	result.go      Result and its JSON
//	text.go        a Result for the terminal
//
// The sample*.go files run that evaluator many times. The odds*.go files walk
// the same tree to compute its odds, and explain*.go to put it in words.
package notation

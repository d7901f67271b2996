package script

// Telling a chance from any other number, so that only a chance is shown as a
// percentage. A fraction carries its kind with it. A whole result is a plain
// int, so for a chance of 0 or 1 the text of the script has to tell.

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/pipsdice/pips/odds"
)

type numberKind uint8

const (
	plainNumber  numberKind = iota // written in the script
	chanceNumber                   // made of chances
	amountNumber                   // made of a mean or the like
)

func isFraction(n odds.Number) bool { return n.Float64() > -1e-9 && n.Float64() < 1+1e-9 }

// kindOf takes a chance to stay one when it meets only other numbers from 0 to 1.
func kindOf(op syntax.Token, x, y *number, result odds.Number) numberKind {
	kind := max(x.kind, y.kind)
	shared := op == syntax.SLASH && y.kind == plainNumber // as in an average of chances
	if kind == chanceNumber && (!isFraction(result) || !isFraction(x.n) || !isFraction(y.n) && !shared) {
		return amountNumber
	}
	return kind
}

// chanceNames says of each name whether all that is ever assigned to it is a chance,
// and of each "name()" whether all that it returns is.
type chanceNames map[string]bool

func chanceNamesOf(f *syntax.File) chanceNames {
	names := chanceNames{}
	assign := func(target syntax.Node, chance bool) {
		syntax.Walk(target, func(n syntax.Node) bool {
			if id, ok := n.(*syntax.Ident); ok {
				sofar, seen := names[id.Name]
				names[id.Name] = chance && (sofar || !seen)
			}
			return true
		})
	}
	function := ""
	var visit func(syntax.Node) bool
	visit = func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.ReturnStmt:
			assign(&syntax.Ident{Name: function}, names.isChance(n.Result))
		case *syntax.AssignStmt:
			assign(n.LHS, n.Op == syntax.EQ && names.isChance(n.RHS))
		case *syntax.ForStmt:
			assign(n.Vars, false)
		case *syntax.DefStmt:
			assign(n.Name, false)
			for _, param := range n.Params {
				assign(param, false)
			}
			outer := function
			function = n.Name.Name + "()"
			for _, statement := range n.Body {
				syntax.Walk(statement, visit)
			}
			function = outer
			return false
		}
		_, isExpression := n.(syntax.Expr)
		return !isExpression
	}
	syntax.Walk(f, visit)
	return names
}

func (names chanceNames) isChance(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Ident:
		return names[e.Name]
	case *syntax.ParenExpr:
		return names.isChance(e.X)
	case *syntax.CallExpr:
		if fn, ok := e.Fn.(*syntax.Ident); ok {
			return names[fn.Name+"()"]
		}
		method, ok := e.Fn.(*syntax.DotExpr)
		return ok && (strings.HasPrefix(method.Name.Name, "p_") || slices.Contains([]string{"p", "pmf", "cdf"}, method.Name.Name))
	case *syntax.BinaryExpr:
		if one, ok := e.X.(*syntax.Literal); ok && e.Op == syntax.MINUS && (one.Raw == "1" || one.Raw == "1.0") {
			return names.isChance(e.Y)
		}
		return e.Op >= syntax.PLUS && e.Op <= syntax.STAR && names.isChance(e.Y) && names.isChance(e.X)
	}
	return false
}

func (names chanceNames) isOutputOfOne(call *syntax.CallExpr) bool {
	fn, ok := call.Fn.(*syntax.Ident)
	_, shadowed := names["output"]
	return ok && fn.Name == "output" && !shadowed && len(call.Args) > 0 && names.isChance(call.Args[len(call.Args)-1])
}

func (in *interpreter) asChance(v starlark.Value) starlark.Value {
	if _, whole := v.(starlark.Int); whole {
		if n := in.numeric(v); isFraction(n.n) {
			return &number{in: in, n: n.n, kind: chanceNumber}
		}
	}
	return v
}

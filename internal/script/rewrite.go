package script

// The rewrite. Each operator a < b becomes $<[a][b], and each literal $1[None].
// Starlark looks an index up without the frame and the allocation of a call,
// so plain integers stay fast, and the brackets carry the operator's position.

import (
	"math/big"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/pipsdice/pips/odds"
)

// A hook is a Go function that a rewritten script calls by indexing.
type hook struct {
	opaque
	f func(starlark.Value) starlark.Value
}

func (h *hook) Get(v starlark.Value) (starlark.Value, bool, error) { return h.f(v), true, nil }

func (*hook) Type() string   { return "hook" }
func (*hook) String() string { return "hook" }

type rewriter struct {
	masked
	in       *interpreter
	env      starlark.StringDict
	bareDice []*syntax.Ident
	chances  chanceNames
	depth    int
}

// through passes x to f, which is made once for each name.
func (r *rewriter) through(name string, at syntax.Position, x syntax.Expr, f func(starlark.Value) starlark.Value) syntax.Expr {
	if name = "$" + name; !r.env.Has(name) {
		r.env[name] = &hook{f: f}
	}
	if x == nil {
		x = &syntax.Literal{Token: syntax.INT, TokenPos: at, Value: int64(0)}
	}
	return &syntax.IndexExpr{X: &syntax.Ident{NamePos: at, Name: name}, Lbrack: at, Y: x, Rbrack: at}
}

func (r *rewriter) file(f *syntax.File) {
	r.chances = chanceNamesOf(f)
	r.statements(f.Stmts)
	for at, l := range r.literals { // any that is left stood where a name belongs
		refuseAt(at.position(), l.text+" cannot be a name", "start a name with a letter")
	}
}

func (r *rewriter) statements(list []syntax.Stmt) {
	for _, statement := range list {
		switch s := statement.(type) {
		case *syntax.AssignStmt:
			r.target(s.LHS)
			r.expressions(&s.RHS)
			if op := s.Op - syntax.PLUS_EQ + syntax.PLUS; s.Op != syntax.EQ {
				s.RHS = r.through(s.Op.String(), s.OpPos, s.RHS, func(v starlark.Value) starlark.Value { return r.in.augment(op, v) })
			}
		case *syntax.DefStmt:
			r.defaults(s.Params)
			r.statements(s.Body)
			s.Body = append([]syntax.Stmt{&syntax.ExprStmt{X: r.enter(s.Name.NamePos)}}, s.Body...)
		case *syntax.ExprStmt:
			r.expressions(&s.X)
			if call, ok := s.X.(*syntax.CallExpr); ok {
				s.X = r.through("show", call.Lparen, call, r.in.showExhibit)
			}
		case *syntax.IfStmt:
			r.expressions(&s.Cond)
			r.statements(s.True)
			r.statements(s.False)
		case *syntax.ForStmt:
			r.target(s.Vars)
			r.expressions(&s.X)
			r.statements(s.Body)
		case *syntax.WhileStmt:
			r.expressions(&s.Cond)
			r.statements(s.Body)
		case *syntax.ReturnStmt:
			r.expressions(&s.Result)
		case *syntax.LoadStmt:
			refuseAt(s.Load, "a script cannot load other files", "paste the functions in")
		}
	}
}

// enter is None, unless calls go too deep.
func (r *rewriter) enter(at syntax.Position) syntax.Expr {
	return r.through("enter", at, nil, func(starlark.Value) starlark.Value {
		if r.in.thread.CallStackDepth() > maxCalls+1 {
			r.in.refuseLimit("functions call each other more than the limit of 1,000 deep", "give the recursion an end, or use a loop; neither --memory nor --timeout raises this limit")
		}
		return starlark.None
	})
}

func (r *rewriter) target(e syntax.Expr) {
	var parts []syntax.Expr
	switch e := e.(type) {
	case *syntax.IndexExpr:
		r.expressions(&e.X, &e.Y)
	case *syntax.DotExpr:
		r.expressions(&e.X)
	case *syntax.ParenExpr:
		parts = []syntax.Expr{e.X}
	case *syntax.TupleExpr:
		parts = e.List
	case *syntax.ListExpr:
		parts = e.List
	}
	for _, part := range parts {
		r.target(part)
	}
}

func (r *rewriter) defaults(params []syntax.Expr) {
	for _, param := range params {
		if named, ok := param.(*syntax.BinaryExpr); ok {
			r.expressions(&named.Y)
		}
	}
}

func (r *rewriter) list(list []syntax.Expr) {
	for i := range list {
		r.expressions(&list[i])
	}
}

func (r *rewriter) expressions(list ...*syntax.Expr) {
	for _, e := range list {
		if *e == nil {
			continue
		}
		if r.depth++; r.depth > maxNesting {
			refuseLimitAt(syntax.Start(*e), "the expression has more than the limit of 5,000 levels", "split it over several lines")
		}
		*e = r.expression(*e)
		r.depth--
	}
}

func (r *rewriter) expression(e syntax.Expr) syntax.Expr {
	switch e := e.(type) {
	case *syntax.Ident:
		return r.name(e)
	case *syntax.Literal:
		return r.decimal(e)
	case *syntax.BinaryExpr:
		return r.binary(e)
	case *syntax.UnaryExpr:
		_, plain := e.X.(*syntax.Literal)
		if r.expressions(&e.X); !plain && (e.Op == syntax.MINUS || e.Op == syntax.PLUS) {
			e.X = r.through("counted", e.OpPos, e.X, counted)
		}
	case *syntax.ParenExpr:
		r.expressions(&e.X)
	case *syntax.CallExpr:
		chance := r.chances.isOutputOfOne(e)
		r.expressions(&e.Fn)
		if r.list(e.Args); chance {
			e.Args[len(e.Args)-1] = r.through("chance", e.Lparen, e.Args[len(e.Args)-1], r.in.asChance)
		}
	case *syntax.DotExpr:
		if r.expressions(&e.X); e.Name.Name == "format" {
			return r.through("format", e.Dot, e.X, r.in.formatMethod)
		}
	case *syntax.IndexExpr:
		r.expressions(&e.X, &e.Y)
	case *syntax.SliceExpr:
		r.expressions(&e.X, &e.Lo, &e.Hi, &e.Step)
	case *syntax.CondExpr:
		r.expressions(&e.True, &e.Cond, &e.False)
	case *syntax.ListExpr:
		r.list(e.List)
	case *syntax.TupleExpr:
		r.list(e.List)
	case *syntax.DictExpr:
		r.list(e.List)
	case *syntax.DictEntry:
		r.expressions(&e.Key, &e.Value)
	case *syntax.LambdaExpr:
		r.defaults(e.Params)
		r.expressions(&e.Body)
		e.Body = &syntax.BinaryExpr{X: r.enter(e.Lambda), OpPos: e.Lambda, Op: syntax.OR, Y: e.Body}
	case *syntax.Comprehension:
		r.expressions(&e.Body)
		for _, clause := range e.Clauses {
			if loop, ok := clause.(*syntax.ForClause); ok {
				r.target(loop.Vars)
				r.expressions(&loop.X)
			} else {
				r.expressions(&clause.(*syntax.IfClause).Cond)
			}
		}
	}
	return e
}

func (r *rewriter) name(id *syntax.Ident) syntax.Expr {
	l, isLiteral := r.literals[placeOf(id.NamePos)]
	if !isLiteral {
		if looksLikeDice(id.Name) {
			r.bareDice = append(r.bareDice, id)
		}
		return id
	}
	delete(r.literals, placeOf(id.NamePos))
	return r.through(l.text+strconv.FormatBool(l.total), id.NamePos, nil, func(starlark.Value) starlark.Value { return r.in.literal(l) })
}

func (r *rewriter) decimal(l *syntax.Literal) syntax.Expr {
	if l.Token != syntax.FLOAT {
		return l
	}
	x, ok := new(big.Rat).SetString(l.Raw)
	if !ok {
		refuseLimitAt(l.TokenPos, "the decimal has more than the limit of 1,000,000 places", "use a smaller exponent")
	}
	v := r.in.number(odds.Exactly(x), plainNumber)
	if n, ok := v.(*number); ok {
		n.spelling = l.Raw
	}
	r.env["$"+l.Raw] = v
	return &syntax.Ident{NamePos: l.TokenPos, Name: "$" + l.Raw}
}

func (r *rewriter) binary(e *syntax.BinaryExpr) syntax.Expr {
	if e.Op == syntax.STAR && r.powers[placeOf(e.OpPos)] {
		return r.expression(r.raised(e))
	}
	if e.Op == syntax.EQ { // a named argument
		r.expressions(&e.Y)
		return e
	}
	if r.expressions(&e.X, &e.Y); e.Op == syntax.AND || e.Op == syntax.OR {
		return e
	}
	in, op := r.in, e.Op
	right := &hook{f: func(y starlark.Value) starlark.Value {
		last := len(in.operands) - 1
		x := in.operands[last]
		in.operands = in.operands[:last]
		return in.binary(op, x, y)
	}}
	left := r.through(op.String(), e.OpPos, e.X, func(x starlark.Value) starlark.Value {
		in.operands = append(in.operands, x)
		return right
	})
	return &syntax.IndexExpr{X: left, Lbrack: e.OpPos, Y: e.Y, Rbrack: e.OpPos}
}

// raised mends a power that was parsed as a product: it binds to the operand just before it.
func (r *rewriter) raised(e *syntax.BinaryExpr) syntax.Expr {
	e.Op = syntax.STARSTAR
	root := e.X
	if inner, ok := root.(*syntax.BinaryExpr); ok && inner.Op == syntax.STAR && r.powers[placeOf(inner.OpPos)] {
		root = r.raised(inner)
	}
	for base := &root; ; {
		switch inner := (*base).(type) {
		case *syntax.BinaryExpr:
			base = &inner.Y
		case *syntax.UnaryExpr:
			base = &inner.X
		default:
			e.X, *base = *base, e
			return root
		}
	}
}

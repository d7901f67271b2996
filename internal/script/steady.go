package script

// A process, or a function of an unlimited roll, calls the script's function
// only when it is asked something. By then a loop may have moved on, and the
// function would answer for another rule than the one it was given for.

import (
	"maps"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// findGlobals records which globals each function of a resolved file reads.
func (in *interpreter) findGlobals(file *syntax.File) {
	var around []*resolve.Function // for each node being walked, the function that it is in
	syntax.Walk(file, func(n syntax.Node) bool {
		if n == nil {
			around = around[:len(around)-1]
			return true
		}
		var f *resolve.Function
		switch n := n.(type) {
		case *syntax.DefStmt:
			f = n.Function.(*resolve.Function)
		case *syntax.LambdaExpr:
			f = n.Function.(*resolve.Function)
		case *syntax.Ident:
			if b, ok := n.Binding.(*resolve.Binding); ok && b.Scope == resolve.Global {
				for _, f := range around {
					if f != nil {
						in.globalsRead[placeOf(f.Pos)] = append(in.globalsRead[placeOf(f.Pos)], n.Name)
					}
				}
			}
		}
		around = append(around, f)
		return true
	})
}

type variable struct {
	of   *starlark.Function
	name string
}

// surroundings adds the outer variables that fn reads, also by way of other functions.
func (in *interpreter) surroundings(fn starlark.Value, values map[variable]starlark.Value) map[variable]starlark.Value {
	f, ok := fn.(*starlark.Function)
	if !ok {
		return values
	}
	add := func(name string, v starlark.Value) {
		if v != nil && values[variable{f, name}] == nil {
			values[variable{f, name}] = v
			in.surroundings(v, values)
		}
	}
	for i := range f.NumFreeVars() {
		binding, v := f.FreeVar(i)
		add(binding.Name, v)
	}
	globals := f.Globals()
	for _, name := range in.globalsRead[placeOf(f.Position())] {
		add(name, globals[name])
	}
	return values
}

// steady returns a way to call fn later, which refuses if a variable that it reads has been assigned meanwhile.
func (in *interpreter) steady(fn starlark.Value) func(args ...starlark.Value) starlark.Value {
	was, steps := in.surroundings(fn, map[variable]starlark.Value{}), in.thread.Steps
	return func(args ...starlark.Value) starlark.Value {
		if steps != in.thread.Steps {
			now := in.surroundings(fn, map[variable]starlark.Value{})
			maps.DeleteFunc(now, func(at variable, v starlark.Value) bool { return was[at] == nil || identical(v, was[at]) })
			var changed []string
			for at := range now {
				changed = append(changed, at.name)
			}
			if len(changed) > 0 {
				name := slices.Min(changed)
				in.refuse(name+" has changed since this process or unlimited roll was made, and its function reads "+name+" only now",
					"ask before "+name+" changes, or make the process or roll in a def that takes "+name+" as an argument")
			}
		}
		result := in.call(fn, args...)
		steps = in.thread.Steps
		return result
	}
}

// callerFor returns a way to call fn on outcomes of the rolls.
func (in *interpreter) callerFor(fn starlark.Value, rolls []*roll) func(args ...starlark.Value) starlark.Value {
	if slices.ContainsFunc(rolls, func(r *roll) bool { return !r.odds.Finite() }) {
		return in.steady(fn)
	}
	return func(args ...starlark.Value) starlark.Value { return in.call(fn, args...) }
}

func identical(x, y starlark.Value) bool {
	if a, ok := x.(starlark.Tuple); ok {
		b, ok := y.(starlark.Tuple)
		return ok && len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.EqualFunc(a, b, identical))
	}
	return x == y
}

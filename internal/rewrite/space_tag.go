package rewrite

import (
	_ "embed" // for the routines
	"slices"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

//go:embed routines/tags.cl
var tagSource string

// A tagger gives meaning to the pointers that are still generic. Each is an address with its space in the
// top bits, so arithmetic, comparison and layout need no change, and each access becomes a choice among the spaces.
type tagger struct {
	*supplier
	routines *ast.Program
	used     []*ast.Func
	temps    temporaries
}

func (p *supplier) tagPointers() {
	t := &tagger{supplier: p}
	for _, f := range p.program.Funcs {
		if f.Body != nil {
			t.temps = temporaries{types: p.types, f: f}
			t.edit(f.Body)
			t.temps.declare()
		}
	}
	p.program.Funcs = append(t.used, p.program.Funcs...)
	p.declareTaggedAsGlobal()
}

// declareTaggedAsGlobal leaves nothing generic. A tagged pointer is never dereferenced, so it can pass for a global one.
func (p *supplier) declareTaggedAsGlobal() {
	var rt *retyper
	rt = newRetyper(p.types, func(t *types.Type) *types.Type {
		if t.Space != types.Generic {
			return nil
		}
		return rt.of(p.inSpace(t, types.Global))
	})
	rt.program(p.program)
	p.editBodies(func(n ast.Node) ast.Node {
		if call, ok := n.(*ast.BuiltinCall); ok {
			fitOverload(call)
		}
		return n
	})
}

// fitOverload gives a builtin's parameters the spaces that its arguments have now.
func fitOverload(call *ast.BuiltinCall) {
	for i, arg := range call.Args {
		if t := arg.Type(); t.Kind == types.Pointer && !types.Same(t, call.Overload.Params[i]) {
			fitted := *call.Overload
			fitted.Params = slices.Clone(fitted.Params)
			fitted.Params[i], call.Overload = t.Bare(), &fitted
		}
	}
}

// routine calls the function of tags.cl that does something for a space.
func (t *tagger) routine(action string, space types.Space, pointer ast.Expr) ast.Expr {
	if t.routines == nil {
		t.routines = t.library(tagSource)
		t.checkAddressBits(pointer.Pos())
	}
	name := "oclcc_" + action + "_" + space.String()
	f := t.routines.Funcs[slices.IndexFunc(t.routines.Funcs, func(f *ast.Func) bool { return f.Name == name })]
	if !slices.Contains(t.used, f) {
		t.used = append(t.used, f)
	}
	return callOf(f, pointer.Pos(), pointer)
}

func (t *tagger) checkAddressBits(at diag.Pos) {
	if t.target.AddressBits < 64 {
		t.report.Errorf(at, "the address space of this pointer is known only at run time, which OpenCL C 1.2 can express only with 64-bit addresses").
			Notef(0, "declare it global, local or private, with a variable for each space")
	}
}

// narrowed gives a tagged pointer as one into the space that it is known to point to.
func (t *tagger) narrowed(pointer ast.Expr, to *types.Type) ast.Expr {
	if space := to.Elem.Space; space != types.Global {
		pointer = t.routine("as", space, pointer)
	}
	return convertedTo(to, pointer)
}

func (t *tagger) edit(n ast.Node) ast.Node {
	switch n := n.(type) {
	case *ast.AddrOf:
		t.editObject(n.X)
		return n
	case *ast.Assign:
		n.Y = t.edit(n.Y).(ast.Expr)
		return t.access(n, &n.X, &n.Y)
	case *ast.IncDec:
		return t.access(n, &n.X)
	case *ast.Convert:
		return t.conversion(n)
	case *ast.BuiltinCall:
		ast.EditChildren(n, t.edit)
		return t.builtinCall(n)
	case *ast.Assembly:
		for _, operand := range n.Operands {
			if isTagged(operand.X) || operand.X.Type().Space == types.Generic && (operand.IsOutput() || strings.Contains(operand.Constraint, "m")) {
				t.report.Errorf(operand.X.Pos(), "inline assembly cannot take a pointer whose address space is known only at run time, or its target")
			}
		}
	case ast.Expr:
		if n.Type().Space == types.Generic {
			return t.read(n)
		}
	}
	ast.EditChildren(n, t.edit)
	switch n := n.(type) {
	case *ast.If:
		t.compare(&n.Cond)
	case *ast.Loop:
		t.compare(&n.Cond)
	case *ast.Conditional:
		t.compare(&n.Cond)
	case *ast.Unary:
		t.compare(&n.X)
	case *ast.Binary:
		if n.Op.IsLogical() || n.Op == ast.Equal || n.Op == ast.NotEqual {
			t.compare(&n.X)
			t.compare(&n.Y)
		}
	}
	return n
}

// compare prepares an operand that is tested for being null, or equal to another.
func (t *tagger) compare(operand *ast.Expr) {
	if _, isConst := (*operand).(*ast.Const); *operand != nil && !isConst && isTagged(*operand) {
		*operand = convertedTo((*operand).Type(), t.routine("comparable", types.Generic, *operand))
	}
}

func (t *tagger) read(object ast.Expr) ast.Expr {
	if !object.Type().IsComplete() || object.Type().Kind == types.Array {
		t.editObject(object)
		return object
	}
	value := &ast.Convert{Typed: ast.Typed{T: object.Type().Unqualified(), At: object.Pos()}, X: object}
	return t.access(value, &value.X)
}

func (t *tagger) conversion(c *ast.Convert) ast.Expr {
	if c.X.Type().Kind == types.Array {
		t.editObject(c.X)
		return c
	}
	ast.EditChildren(c, t.edit)
	switch from := c.X.Type(); {
	case c.T.IsInteger():
		t.compare(&c.X)
	case from.Kind != types.Pointer || c.T.Kind != types.Pointer || from.Elem.Space == c.T.Elem.Space:
		return c
	case isGenericPointer(from):
		return t.narrowed(c.X, c.T)
	case from.Elem.Space != types.Global:
		return convertedTo(c.T, t.routine("tag", from.Elem.Space, c.X))
	}
	return c
}

// editObject edits the operands of an lvalue that is not read. If a tagged pointer leads to it,
// it gives the places of that pointer and, after it, of the subscripts.
func (t *tagger) editObject(e ast.Expr) (operands []*ast.Expr) {
	if e.Type().Space != types.Generic {
		ast.EditChildren(e, t.edit)
		return nil
	}
	if whole := containerOf(e); (*whole).Type().Kind == types.Pointer {
		*whole = t.edit(*whole).(ast.Expr)
		operands = []*ast.Expr{whole}
	} else {
		operands = t.editObject(*whole)
	}
	if index, ok := e.(*ast.Index); ok {
		index.Index = t.edit(index.Index).(ast.Expr)
		operands = append(operands, &index.Index)
	}
	return operands
}

// access rewrites e, which reads or writes *object, and has the other operands.
func (t *tagger) access(e ast.Expr, object *ast.Expr, others ...*ast.Expr) ast.Expr {
	operands := t.editObject(*object)
	if operands == nil {
		return e
	}
	stores := t.temps.hoist(append(operands, others...)...)
	pointer, original := *operands[0], *object
	return afterAll(stores, t.choose(pointer, anywhere, func(named ast.Expr) ast.Expr {
		*object = t.through(named, original)
		return ast.Copy(e)
	}))
}

// through gives an lvalue again, reached through a named pointer in place of its tagged one.
func (t *tagger) through(pointer, object ast.Expr) ast.Expr {
	if object.Type().Space != types.Generic {
		return pointer
	}
	made := ast.Copy(object)
	ast.Retype(made, t.inSpace(object.Type(), pointer.Type().Elem.Space))
	whole := containerOf(made)
	*whole = t.through(pointer, *whole)
	return made
}

// choose tests a pointer's tag, and evaluates what branch makes of the pointer in its own space.
func (t *tagger) choose(pointer ast.Expr, spaces spaceSet, branch func(named ast.Expr) ast.Expr) (choice ast.Expr) {
	for _, space := range [...]types.Space{types.Global, types.Private, types.Local} {
		if spaces&(1<<space) == 0 {
			continue
		}
		taken := branch(t.narrowed(pointer, t.types.PointerIn(pointer.Type().Elem, space)))
		if choice != nil {
			taken = &ast.Conditional{
				Typed: ast.Typed{T: taken.Type().Unqualified(), At: taken.Pos()},
				Cond:  t.routine("is", space, pointer), Then: taken, Else: choice,
			}
		}
		choice = taken
	}
	return choice
}

func (t *tagger) builtinCall(call *ast.BuiltinCall) ast.Expr {
	if call.Overload.Family == builtins.Output || !slices.ContainsFunc(call.Args, isTagged) {
		return call
	}
	operands := make([]*ast.Expr, len(call.Args))
	for i := range call.Args {
		operands[i] = &call.Args[i]
	}
	stores := t.temps.hoist(operands...)
	if call.Overload.Family == builtins.GNU && call.T.Kind == types.Pointer {
		// memcpy and memset give their first argument, tag and all.
		result := convertedTo(call.T, call.Args[0])
		call.T = types.Basic(types.Void)
		return afterAll(append(stores, t.callInEachSpace(call)), result)
	}
	return afterAll(stores, t.callInEachSpace(call))
}

func isTagged(e ast.Expr) bool { return isGenericPointer(e.Type()) }

func (t *tagger) callInEachSpace(call *ast.BuiltinCall) ast.Expr {
	i := slices.IndexFunc(call.Args, isTagged)
	if i < 0 {
		return call
	}
	spaces := anywhere
	switch {
	case i == 0 && isAtomic(call.Overload):
		spaces = inGlobal | inLocal
	case call.Overload.Lowering == builtins.Wait:
		spaces = inPrivate
	}
	return t.choose(call.Args[i], spaces, func(named ast.Expr) ast.Expr {
		made := ast.Copy(call).(*ast.BuiltinCall)
		made.Args[i] = named
		return t.callInEachSpace(made)
	})
}

func isAtomic(f *builtins.Overload) bool {
	return f.Family == builtins.Atomic || f.Family == builtins.LegacyAtomic
}

package lower

// Intel's vectoriser interleaves the private arrays of neighbouring work-items, which is fast and has two faults. It may
// clear only one work-item's array, unless the start of its lifetime is marked. And it mixes the arrays up where
// work-items choose between two elements, unless they are in structs, which it leaves apart.

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// privateObject is an object in a function's own memory.
type privateObject struct {
	pointer spirv.ID
	t       *types.Type
	align   int64
	// variable is nil for a temporary, and otherwise has the place id in function.variables.
	variable *ast.Var
	id       variableID
}

// temporary gives a pointer to a new private object.
func (f *function) temporary(t *types.Type) spirv.ID {
	return f.allocate(privateObject{t: t, align: t.Align()})
}

func (f *function) allocate(o privateObject) spirv.ID {
	if len(f.objects) == spirv.MaxLocals {
		f.report.Errorf(f.fn.At, "'%s' passes SPIR-V's limit of %d objects in private memory", f.fn.Name, spirv.MaxLocals)
	}
	o.pointer = f.b.NewID()
	f.objects = add(f.objects, o)
	return o.pointer
}

// selector lowers e, which picks an element of base.
func (f *function) selector(lower func(ast.Expr) spirv.ID, e, base ast.Expr) spirv.ID {
	id, divergent := f.watched(lower, e)
	if !divergent {
		return id
	}
	if v := ast.RootVar(base); base.Type().Kind == types.Pointer {
		f.scattersPointers = f.scattersPointers || mayBePrivate(base)
	} else if v != nil && !v.IsStatic() {
		f.variables[f.variableOf(v)].scattered = true
	}
	return id
}

// mayBePrivate reports whether e is a pointer that can lead to private memory.
func mayBePrivate(e ast.Expr) bool {
	t := e.Type()
	return t.Kind == types.Pointer && t.Elem.Space.Contains(types.Private)
}

// choosesElements reports whether a callee, which is yet to be lowered, indexes such a pointer by a comparison.
func (m *module) choosesElements(fn *ast.Func) bool {
	chooses, known := m.choosers[fn]
	if known || fn.Body == nil {
		return chooses
	}
	const bodyNodes, indexNodes = 500, 16
	chooses = hasWithin(bodyNodes, fn.Body, func(n ast.Node) bool {
		element, ok := n.(*ast.Index)
		return ok && mayBePrivate(element.X) && hasWithin(indexNodes, element.Index, isComparison)
	})
	if m.choosers == nil {
		m.choosers = map[*ast.Func]bool{}
	}
	m.choosers[fn] = chooses
	return chooses
}

func (f *function) needsStruct(o privateObject) bool {
	return o.variable != nil && o.t.Kind == types.Array &&
		(f.variables[o.id].scattered || f.scattersPointers && o.variable.AddressTaken)
}

// declareObjects gives the code that must open the first block.
func (f *function) declareObjects() spirv.Code {
	code, onIntel := f.prologue[:0], f.target.MayRunOn(target.IntelCPU)
	var after spirv.Code
	for _, o := range f.objects {
		id, typ := o.pointer, f.memoryType(o.t)
		if onIntel && f.needsStruct(o) {
			id = f.b.NewID()
			f.b.EmitResult(&after, spirv.OpInBoundsAccessChain, f.pointerType(types.Private, typ), o.pointer, id, f.u32(0))
			typ = f.b.TypeStruct(false, typ)
		}
		f.b.EmitResult(&code, spirv.OpVariable, f.pointerType(types.Private, typ), id, spirv.ID(spirv.StorageClassFunction))
		if o.align > f.driverAlign(o.t) {
			f.b.Decorate(id, spirv.DecorationAlignment, spirv.ID(o.align))
		}
		if onIntel && o.t.Holds(types.Array) {
			f.b.Emit(&after, spirv.OpLifetimeStart, id, 0)
		}
	}
	f.prologue = append(code, after...)
	return f.prologue
}

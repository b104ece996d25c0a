package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// place is an object of type t: in memory if it has a pointer, and otherwise an SSA variable.
type place struct {
	t        *types.Type
	align    int64
	pointer  spirv.ID
	variable variableID
	space    types.Space
	volatile bool
}

func placeAt(pointer spirv.ID, t *types.Type) place {
	return place{t: t, pointer: pointer, align: t.Align(), space: t.Space, volatile: t.Quals&types.Volatile != 0}
}

func privatePlace(pointer spirv.ID, t *types.Type) place {
	p := placeAt(pointer, t)
	p.space = types.Private
	return p
}

// part gives the place of an object of type t within p, at an offset that is a multiple of stride.
func (p place) part(pointer spirv.ID, t *types.Type, stride int64) place {
	if stride != 0 {
		p.align = min(p.align, stride&-stride)
	}
	p.t, p.pointer, p.volatile = t, pointer, p.volatile || t.Quals&types.Volatile != 0
	return p
}

// placeOf gives the object that an lvalue designates, or that holds an aggregate value. It is not for vector lanes.
func (f *function) placeOf(e ast.Expr) place {
	switch e := e.(type) {
	case *ast.VarRef:
		return f.variablePlace(e.Var)
	case *ast.Deref:
		return placeAt(f.value(e.X), e.T)
	case *ast.Member:
		return f.field(f.placeOf(e.X), e.Field)
	case *ast.Index:
		if e.X.Type().Kind == types.Pointer {
			pointer := f.value(e.X)
			if c, ok := e.Index.(*ast.Const); !ok || c.Bits != 0 {
				pointer = f.advance(pointer, e.X.Type(), f.index(e.Index))
			}
			return placeAt(pointer, e.T)
		}
		array := f.placeOf(e.X)
		return f.element(array, f.index(e.Index))
	case *ast.String:
		return f.staticPlace(f.stringLiteral(e), e.T)
	case *ast.CompoundLit:
		f.declare(e.Var)
		return f.variablePlace(e.Var)
	}
	return f.materialise(e)
}

// materialise puts an aggregate in a new private object.
func (f *function) materialise(e ast.Expr) place {
	p := privatePlace(f.temporary(e.Type()), e.Type())
	p.volatile = false
	f.initialise(p, e)
	return p
}

func variableOf(v *ast.Var) variableID { return variableID(v.Index) }

func needsMemory(v *ast.Var) bool {
	return v.AddressTaken || v.Type.IsAggregate() || v.Type.Quals&types.Volatile != 0
}

// variablePlace gives a variable its storage on first use, since a jump may pass its declaration.
func (f *function) variablePlace(v *ast.Var) place {
	if v.IsStatic() {
		p := f.staticPlace(f.static(v), v.Type)
		p.align = v.Alignment()
		return p
	}
	id := variableOf(v)
	slot := &f.variables[id]
	switch {
	case slot.pointer != 0 || slot.typ != 0:
	case v.Type.Space == types.Local:
		slot.align = v.Alignment()
		slot.pointer = f.addGlobal(types.Local, f.memoryType(v.Type), 0, slot.align)
		f.b.Name(slot.pointer, f.fn.Name+"."+v.Name)
	case needsMemory(v):
		slot.align = v.Alignment()
		slot.pointer = f.allocate(privateObject{t: v.Type, align: slot.align})
		if f.target.Debug && v.Name != "" {
			f.b.Name(slot.pointer, v.Name)
		}
	default:
		slot.typ = f.typeOf(v.Type)
	}
	p := placeAt(slot.pointer, v.Type)
	p.variable, p.align = id, slot.align
	return p
}

func (f *function) staticPlace(s static, t *types.Type) place {
	return placeAt(f.retarget(s.id, t.Space, s.pointee, f.memoryType(t)), t)
}

// retarget changes what a pointer points to.
func (f *function) retarget(pointer spirv.ID, space types.Space, from, to spirv.ID) spirv.ID {
	if from == to {
		return pointer
	}
	return f.op(spirv.OpBitcast, f.pointerType(space, to), pointer)
}

func (f *function) field(p place, field *types.Field) place {
	r := f.record(p.t)
	pointer, typ := p.pointer, r.id
	switch member := r.member(field); {
	case member != byOffset:
		typ = r.members[member]
		pointer = f.step(spirv.OpInBoundsAccessChain, f.pointerType(p.space, typ), pointer, f.u32(uint32(member)))
	case field.Offset != 0:
		pointer, typ = f.retarget(pointer, p.space, typ, f.intType(8)), f.intType(8)
		pointer = f.step(spirv.OpInBoundsPtrAccessChain, f.bytePointer(p.space), pointer, f.sizeConst(field.Offset))
	}
	return p.part(f.retarget(pointer, p.space, typ, f.memoryType(field.Type)), field.Type, field.Offset)
}

func (f *function) element(array place, index spirv.ID) place {
	t := array.t.Elem
	pointer := f.step(spirv.OpInBoundsAccessChain, f.pointerType(array.space, f.memoryType(t)), array.pointer, index)
	return array.part(pointer, t, t.Size())
}

// advance moves a pointer of type t by a number of elements.
func (f *function) advance(pointer spirv.ID, t *types.Type, index spirv.ID) spirv.ID {
	return f.step(spirv.OpInBoundsPtrAccessChain, f.typeOf(t), pointer, index)
}

// index gives an integer for an access chain. Those extend by sign, so only an unsigned one needs widening.
func (f *function) index(e ast.Expr) spirv.ID {
	t := e.Type()
	if c, ok := e.(*ast.Const); ok && c.Bits < 1<<31 {
		return f.u32(uint32(c.Bits))
	}
	if t.IsSigned() && t.Size() <= f.types.SizeT().Size() {
		return f.value(e)
	}
	return f.convert(f.value(e), t, f.types.SizeT())
}

// load reads the object of type t that a pointer points to.
func (f *function) load(pointer spirv.ID, t *types.Type) spirv.ID { return f.get(placeAt(pointer, t)) }

// store writes the object of type t that a pointer points to.
func (f *function) store(pointer, value spirv.ID, t *types.Type) { f.set(placeAt(pointer, t), value) }

func (f *function) get(p place) spirv.ID {
	if p.pointer == 0 {
		return f.read(p.variable)
	}
	var room [4]spirv.ID
	operands := p.withAccess(append(room[:0], p.pointer), f.driverAlign(p.t))
	if p.t.Kind == types.Bool {
		return f.nonZero(f.op(spirv.OpLoad, f.intType(8), operands...), types.Basic(types.UChar))
	}
	return f.op(spirv.OpLoad, f.typeOf(p.t), operands...)
}

func (f *function) set(p place, value spirv.ID) {
	if p.pointer == 0 {
		if f.variables[p.variable].fixed != 0 {
			f.report.Errorf(f.fn.At, "internal error: a variable that is assigned is not marked as modified")
		}
		f.write(p.variable, value)
		return
	}
	if p.t.Kind == types.Bool {
		value = f.fromBool(value, types.Basic(types.UChar))
	}
	var room [4]spirv.ID
	f.do(spirv.OpStore, p.withAccess(append(room[:0], p.pointer, value), f.driverAlign(p.t))...)
}

// withAccess appends the memory operands. An alignment of at least assumed goes without saying.
func (p place) withAccess(operands []spirv.ID, assumed int64) []spirv.ID {
	var access spirv.MemoryAccess
	if p.volatile {
		access = spirv.MemoryAccessVolatile
	}
	switch {
	case p.align < assumed:
		return append(operands, spirv.ID(access|spirv.MemoryAccessAligned), spirv.ID(p.align))
	case p.volatile:
		return append(operands, spirv.ID(access))
	}
	return operands
}

func (f *function) copyObject(to, from place) {
	size := to.t.Size()
	if size == 0 {
		return
	}
	both := place{align: min(to.align, from.align), volatile: to.volatile || from.volatile}
	var room [5]spirv.ID
	f.do(spirv.OpCopyMemorySized, both.withAccess(append(room[:0], to.pointer, from.pointer, f.sizeConst(size)), both.align+1)...)
}

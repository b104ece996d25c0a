package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// An editor gathers new instructions for a function.
type editor struct {
	*module
	f    *spirv.Function
	code []spirv.Instruction
	// variables wait for rewrite or prepend to put them in the first block.
	variables []spirv.Instruction
}

func (m *module) edit(f *spirv.Function) *editor { return &editor{module: m, f: f} }

// value adds an instruction with a new result.
func (e *editor) value(op spirv.Op, typ spirv.ID, operands ...spirv.ID) spirv.ID {
	in, id := e.MakeValue(op, typ, operands...)
	e.code = append(e.code, in)
	return id
}

// do adds an instruction without a result, or one whose type and result open the operands.
func (e *editor) do(op spirv.Op, operands ...spirv.ID) {
	e.code = append(e.code, e.Make(op, operands...))
}

// insert puts what has been gathered before instruction i of b.
func (e *editor) insert(b *spirv.Block, i int) {
	b.Insert(i, e.code...)
	e.code = nil
}

// variable adds a private variable, and returns its address.
func (e *editor) variable(typ spirv.ID) spirv.ID {
	in, id := e.MakeValue(spirv.OpVariable, e.TypePointer(spirv.StorageClassFunction, typ), spirv.ID(spirv.StorageClassFunction))
	e.variables = append(e.variables, in)
	return id
}

// prepend puts what has been gathered at the start of the function. That, or what rewrite has added, must be the only
// change since the function was refreshed, unless there are new blocks.
func (e *editor) prepend() {
	if len(e.f.Blocks) > 0 {
		entry := e.f.Blocks[0]
		e.code, e.variables = append(e.variables, e.code...), nil
		e.noteAdded(entry)
		e.insert(entry, entry.FirstOrdinary())
	}
	e.f.RefreshAdded(e.added)
	e.added = e.added[:0]
}

func (e *editor) noteAdded(b *spirv.Block) {
	for _, in := range e.code {
		e.added = append(e.added, spirv.Use{Block: b, Instruction: in})
	}
}

// rewriteAll is rewrite for every function that has one of the triggers of the pass that is running.
func (m *module) rewriteAll(replace func(*editor, *spirv.Block, spirv.Instruction) bool) (changed bool) {
	for _, f := range m.Functions {
		changed = f.Has(m.triggers...) && m.rewrite(f, replace) || changed
	}
	return changed
}

// rewrite offers each instruction of f to replace, which adds what is to stand in its place and reports true, or
// reports false to keep it after whatever was added. It reports whether anything changed.
func (m *module) rewrite(f *spirv.Function, replace func(*editor, *spirv.Block, spirv.Instruction) bool) (changed bool) {
	e := m.edit(f)
	for _, b := range f.Blocks {
		code, kept := m.room[:0], 0 // how much of b.Code has been dealt with in code
		for i, in := range b.Code {
			replaced := replace(e, b, in)
			if !replaced && len(e.code) == 0 {
				continue
			}
			at := min(i, b.End()) // nothing may part a terminator from its merge instruction
			code = append(append(slices.Grow(code, len(b.Code)-kept), b.Code[kept:at]...), e.code...)
			e.noteAdded(b)
			if e.code, kept, changed = e.code[:0], at, true; replaced {
				kept++
			}
		}
		if len(code)+kept > 0 {
			m.room = append(code, b.Code[kept:]...)
			b.Code = append(b.Code[:0], m.room...)
		}
	}
	if changed {
		e.prepend()
	}
	return changed
}

func (m *module) boolType() spirv.ID { return m.Type(spirv.OpTypeBool) }

func (m *module) sizeBits() int {
	if m.addressing == spirv.AddressingModelPhysical32 {
		return 32
	}
	return 64
}

// shape returns the type of a scalar, or of a vector's lanes, and how many lanes there are.
func (m *module) shape(typ spirv.ID) (lane spirv.Instruction, lanes int) {
	t := m.Definition(typ)
	if t.Op() == spirv.OpTypeVector {
		return m.Definition(t[2]), int(t[3])
	}
	return t, 1
}

// constant returns the number, or vector of numbers, that has these bits in every lane.
func (m *module) constant(typ spirv.ID, bits uint64) spirv.ID {
	lane, _ := m.shape(typ)
	return m.splat(typ, m.Constant(lane[1], int(lane[2]), bits))
}

// splat returns the constant of a type that has this one in every lane.
func (m *module) splat(typ, scalar spirv.ID) spirv.ID {
	if _, lanes := m.shape(typ); lanes > 1 {
		return m.ConstantOf(spirv.OpConstantComposite, typ, slices.Repeat([]spirv.ID{scalar}, lanes)...)
	}
	return scalar
}

// input adds the reading of a built-in variable of the given type.
func (e *editor) input(builtIn spirv.BuiltIn, typ spirv.ID) spirv.ID {
	if e.inputs[builtIn] == 0 {
		id := e.NewID()
		e.Variable(id, e.TypePointer(spirv.StorageClassInput, typ), spirv.StorageClassInput, 0)
		e.Decorate(id, spirv.DecorationBuiltIn, spirv.ID(builtIn))
		e.Decorate(id, spirv.DecorationConstant)
		e.inputs[builtIn] = id
	}
	if !e.listed[builtIn] {
		e.AddToInterfaces(e.inputs[builtIn], spirv.StorageClassInput)
		e.listed[builtIn] = true
	}
	return e.value(spirv.OpLoad, typ, e.inputs[builtIn])
}

// integersLike returns the integer type, or vector of integers, that has the shape of a type of numbers.
func (m *module) integersLike(typ spirv.ID) spirv.ID {
	lane, lanes := m.shape(typ)
	return m.TypeVector(m.TypeInt(int(lane[2])), lanes)
}

// asIntegers adds a float, or a vector of floats, as its bits.
func (e *editor) asIntegers(id spirv.ID) spirv.ID {
	return e.value(spirv.OpBitcast, e.integersLike(e.TypeOf(id)[1]), id)
}

// retarget adds a pointer to another type at the same address.
func (e *editor) retarget(pointer, to spirv.ID) spirv.ID {
	class, _ := e.storageOf(pointer)
	return e.value(spirv.OpBitcast, e.TypePointer(class, to), pointer)
}

package quirks

// Mesa remembers what a load or a store found at each pointer. A write to a private variable by its name makes it forget
// only what it had under that name, and not what it had under a pointer that it cannot trace there: one that was chosen,
// stepped in a loop or kept in memory (nir_opt_copy_prop_vars.c). A write through such a pointer makes it forget all.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// hideNames has every use of such a variable go through a pointer that Mesa cannot trace either.
func hideNames(m *module) (changed bool) {
	t := trails{m, map[spirv.ID]bool{}, slices.ContainsFunc(m.Functions, func(f *spirv.Function) bool { return f.Has(spirv.OpConvertUToPtr) })}
	for _, f := range m.calleesFirst() { // so that callers know which parameters are lost
		for _, in := range f.Instructions() {
			t.follow(f, in)
		}
	}
	if len(t.lost) == 0 {
		return false
	}
	for _, f := range m.Functions {
		if len(f.Blocks) == 0 {
			continue
		}
		// A struct that is passed by value becomes a variable too.
		names := slices.DeleteFunc(slices.Clone(f.Parameters()), func(id spirv.ID) bool { return !t.lost[id] })
		for _, in := range f.Blocks[0].Code[:f.Blocks[0].FirstOrdinary()] {
			if in.Op() == spirv.OpVariable && t.lost[in[2]] {
				names = append(names, in[2])
			}
		}
		if len(names) > 0 {
			m.edit(f).hide(names)
			changed = true
		}
	}
	return changed
}

// trails finds the private pointers that lead to one which Mesa cannot trace.
type trails struct {
	*module
	lost          map[spirv.ID]bool
	makesPointers bool // out of integers
}

func (t trails) follow(f *spirv.Function, in spirv.Instruction) {
	switch op := in.Op(); {
	case op == spirv.OpPhi, op == spirv.OpSelect:
		if t.Definition(in[1]).Op() == spirv.OpTypePointer {
			t.lose(in[3:]...)
		}
	case op == spirv.OpReturnValue && len(f.Blocks) > 1:
		t.lose(in[1])
	case op == spirv.OpFunctionCall:
		for i, parameter := range t.Callee(in).Parameters() {
			if t.lost[parameter] {
				t.lose(in[4+i])
			}
		}
	case op != spirv.OpConvertPtrToU || t.makesPointers:
		t.lose(t.packedOperands(in)...)
	}
}

// lose notes those of the ids that are private pointers, and all that they were made from.
func (t trails) lose(ids ...spirv.ID) {
	for pending := slices.Clip(ids); len(pending) > 0; pending = pending[1:] {
		id := pending[0]
		if typ := t.TypeOf(id); typ.Op() != spirv.OpTypePointer || spirv.StorageClass(typ[2]) != spirv.StorageClassFunction || t.lost[id] {
			continue
		}
		t.lost[id] = true
		switch in := t.Definition(id); {
		case in.Op() == spirv.OpFunctionCall:
			pending = append(pending, in[4:]...)
		case derivesPointer(in.Op()):
			pending = append(pending, in[3])
		}
	}
}

// hide replaces each name with a choice between it and null. Where null is zero, the choice folds away at once.
func (e *editor) hide(names []spirv.ID) {
	size := e.TypeInt(e.sizeBits())
	null := func(name spirv.ID) spirv.ID { return e.ConstantOf(spirv.OpConstantNull, e.TypeOf(name)[1]) }
	zero := e.value(spirv.OpBitwiseAnd, size, e.value(spirv.OpConvertPtrToU, size, null(names[0])), e.opaqueZero(size))
	always, hidden := e.value(spirv.OpIEqual, e.boolType(), zero, e.constant(size, 0)), map[spirv.ID]spirv.ID{}
	for _, name := range names {
		hidden[name] = e.value(spirv.OpSelect, e.TypeOf(name)[1], always, name, null(name))
	}
	for _, in := range e.f.Instructions() {
		if op := in.Op(); op != spirv.OpVariable && op != spirv.OpLifetimeStart && op != spirv.OpLifetimeStop {
			e.Operands(in, func(operand *spirv.ID) {
				if id := hidden[*operand]; id != 0 {
					*operand = id
				}
			})
		}
	}
	e.prepend()
}

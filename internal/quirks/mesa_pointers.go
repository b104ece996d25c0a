package quirks

// Mesa draws three wrong conclusions from what it knows of a pointer. Each cure is to veil the pointer.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// veil adds a choice between a pointer and null, which Mesa can neither foresee nor take to be uniform. Where a private
// null is zero, as on the other drivers, the choice folds away at once.
func (e *editor) veil(pointer spirv.ID) spirv.ID {
	const pastAnyLocalID = 28
	typ, size, word := e.TypeOf(pointer)[1], e.TypeInt(e.sizeBits()), e.TypeInt(32)
	null := e.value(spirv.OpConvertPtrToU, size, e.ConstantOf(spirv.OpConstantNull, e.TypePointer(spirv.StorageClassFunction, word)))
	id := e.value(spirv.OpCompositeExtract, size, e.input(spirv.BuiltInLocalInvocationId, e.TypeVector(size, 3)), 0)
	shift := e.spread(e.value(spirv.OpIAdd, word, e.input(spirv.BuiltInWorkDim, word), e.constant(word, pastAnyLocalID)), size)
	zero := e.value(spirv.OpBitwiseAnd, size, null, e.value(spirv.OpShiftRightLogical, size, id, shift))
	always := e.value(spirv.OpIEqual, e.boolType(), zero, e.constant(size, 0))
	return e.value(spirv.OpSelect, typ, always, pointer, e.ConstantOf(spirv.OpConstantNull, typ))
}

// veilNames veils the chosen parameters and variables of functions, for all their uses.
func (m *module) veilNames(functions []*spirv.Function, chosen map[spirv.ID]bool) (changed bool) {
	for _, f := range functions {
		if len(f.Blocks) == 0 || len(chosen) == 0 {
			continue
		}
		e, names, veiled := m.edit(f), slices.Clone(f.Parameters()), map[spirv.ID]spirv.ID{}
		for _, in := range f.Blocks[0].Code {
			if in.Op() == spirv.OpVariable {
				names = append(names, in[2])
			}
		}
		for _, name := range names {
			if chosen[name] {
				veiled[name] = e.veil(name)
			}
		}
		if len(veiled) > 0 {
			m.replaceUses(f, veiled)
			e.prepend()
			changed = true
		}
	}
	return changed
}

// veilLostVariables deals with private variables that a pointer reaches which Mesa cannot trace to them: one that was
// chosen, stepped in a loop or kept in memory. A write by name makes Mesa forget only what it had read or written by that
// name, while one through such a pointer makes it forget all (nir_opt_copy_prop_vars.c).
func veilLostVariables(m *module) bool {
	makesPointers := slices.ContainsFunc(m.Functions, func(f *spirv.Function) bool { return f.Has(spirv.OpConvertUToPtr) })
	lost := m.leadingTo(func(f *spirv.Function, in spirv.Instruction) []spirv.ID {
		switch op := in.Op(); {
		case op == spirv.OpPhi, op == spirv.OpSelect:
			return m.choices(in)
		case op == spirv.OpReturnValue && len(f.Blocks) > 1:
			return in[1:]
		case op == spirv.OpConvertPtrToU && !makesPointers:
			return nil
		}
		return m.packedOperands(in)
	}, spirv.StorageClassFunction)
	return m.veilNames(m.Functions, lost) // parameters too, since a struct that is passed by value becomes a variable
}

// choices returns the pointers among which a phi or a select chooses, and other ids.
func (m *module) choices(in spirv.Instruction) []spirv.ID {
	if m.Definition(in[1]).Op() != spirv.OpTypePointer {
		return nil
	}
	return in[3:]
}

// veilOptionalBuffers deals with kernels' arguments that are tested for null. llvmpipe makes a load from a uniform
// address even where no work-item runs it.
func veilOptionalBuffers(m *module) bool {
	pointerOf := func(id spirv.ID) spirv.ID {
		if in := m.Definition(id); in.Op() == spirv.OpConvertPtrToU {
			return in[3]
		}
		return id
	}
	isNull := func(id spirv.ID) bool { return m.Definition(pointerOf(id)).Op() == spirv.OpConstantNull }
	tested := m.leadingTo(func(_ *spirv.Function, in spirv.Instruction) []spirv.ID {
		switch in.Op() {
		case spirv.OpIEqual, spirv.OpINotEqual, spirv.OpPtrEqual, spirv.OpPtrNotEqual:
			if isNull(in[3]) || isNull(in[4]) {
				return []spirv.ID{pointerOf(in[3]), pointerOf(in[4])}
			}
		}
		return nil
	}, spirv.StorageClassCrossWorkgroup, spirv.StorageClassUniformConstant)
	return m.veilNames(m.Kernels(), tested)
}

// veilRows deals with a pointer into one row of an array of arrays, from which code steps on, perhaps into the next.
// Mesa takes what lies at a constant index past the row's end to be undefined.
func veilRows(m *module) bool {
	if !m.hasRows() {
		return false
	}
	stepped := m.leadingTo(func(_ *spirv.Function, in spirv.Instruction) (pointers []spirv.ID) {
		switch in.Op() {
		case spirv.OpPtrAccessChain, spirv.OpInBoundsPtrAccessChain:
			return in[3:4]
		case spirv.OpExtInst:
			m.accesses(in, func(pointer *spirv.ID, _ bool) { pointers = append(pointers, *pointer) })
		}
		return pointers
	}, offsetClasses...)
	return len(stepped) > 0 && m.rewriteAll(func(e *editor, _ *spirv.Block, in spirv.Instruction) bool {
		if !isAccessChain(in.Op()) || !stepped[in[2]] || !m.entersRow(in) {
			return false
		}
		veiled := e.veil(e.value(in.Op(), in[1], in[3:]...))
		e.do(spirv.OpCopyObject, in[1], in[2], veiled)
		return true
	})
}

// hasRows reports whether the module points to an array of arrays in private or local memory.
func (m *module) hasRows() bool {
	for in := range m.Globals().Instructions() {
		if in.Op() == spirv.OpTypePointer && slices.Contains(offsetClasses, spirv.StorageClass(in[2])) && m.isArray(in[3]) && m.isArray(m.Definition(in[3])[2]) {
			return true
		}
	}
	return false
}

func (m *module) isArray(typ spirv.ID) bool { return m.Definition(typ).Op() == spirv.OpTypeArray }

// entersRow reports whether an access chain leads from an array that is an element of another to an element of its own.
func (m *module) entersRow(chain spirv.Instruction) bool {
	row, before := m.pointee(chain[3]), m.Definition(chain[3])
	if !m.isArray(row) || m.pointee(chain[2]) == row {
		return false
	}
	return m.isArray(m.Definition(row)[2]) && len(chain) > 5 || isAccessChain(before.Op()) && m.isArray(m.pointee(before[3]))
}

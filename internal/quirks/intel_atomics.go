package quirks

// Unless the host builds a module with -cl-std=CL2.0 or later, Intel's CPU runtime gives it the atomics of OpenCL C 1.2.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// moveFloatsAsIntegers serves the atomics that only move a value. In those terms a double has no exchange, and a load is
// an addition of zero, which loses the sign of -0.0.
func moveFloatsAsIntegers(m *module) bool {
	return m.rewriteAll(func(e *editor, _ *spirv.Block, in spirv.Instruction) bool {
		op := in.Op()
		if op != spirv.OpAtomicLoad && op != spirv.OpAtomicStore && op != spirv.OpAtomicExchange {
			return false
		}
		operands := atomicOperands(in)
		object := m.Definition(m.pointee(operands[0]))
		if object.Op() != spirv.OpTypeFloat || object[2] == 16 {
			return false
		}
		if object[2] == 64 {
			m.Require(spirv.CapabilityInt64Atomics)
		}
		bits := m.integersLike(object[1])
		operands[0] = e.retarget(operands[0], bits)
		if op != spirv.OpAtomicLoad {
			operands[3] = e.asIntegers(operands[3])
		}
		if op == spirv.OpAtomicStore {
			return false
		}
		e.do(spirv.OpBitcast, in[1], in[2], e.value(op, bits, operands...))
		return true
	})
}

// atomicOperands returns those of an atomic instruction, starting with its pointer, or nil for any other instruction.
func atomicOperands(in spirv.Instruction) []spirv.ID {
	switch op := in.Op(); {
	case op < spirv.OpAtomicLoad || !slices.Contains(atomics, op):
		return nil
	case op == spirv.OpAtomicStore, op == spirv.OpAtomicFlagClear:
		return in[1:]
	}
	return in[3:]
}

// resolveGenericAtomics branches to an atomic on global or on local memory, the only places where they are defined.
func resolveGenericAtomics(m *module) (changed bool) {
	for _, f := range m.Functions {
		blocks := slices.Clone(f.Blocks)
		for _, b := range blocks {
			for i, in := range slices.Backward(b.Code) {
				if operands := atomicOperands(in); operands != nil && m.TypeOf(operands[0])[2] == spirv.ID(spirv.StorageClassGeneric) {
					m.edit(f).branchOnSpace(b, i)
				}
			}
		}
		if len(f.Blocks) > len(blocks) {
			f.Refresh()
			changed = true
		}
	}
	return changed
}

func (e *editor) branchOnSpace(b *spirv.Block, at int) {
	in, rest := b.Code[at], e.f.Split(b, at+1)
	pointer, others := atomicOperands(in)[0], atomicOperands(in)[1:]
	id, typ := in.Result()
	phi := []spirv.ID{typ, id}
	arm := func(class spirv.StorageClass) spirv.ID {
		block := e.f.AddBlock(b)
		operands := append([]spirv.ID{e.value(spirv.OpGenericCastToPtr, e.TypePointer(class, e.pointee(pointer)), pointer)}, others...)
		if id == 0 {
			e.do(in.Op(), operands...)
		} else {
			phi = append(phi, e.value(in.Op(), typ, operands...), block.Label)
		}
		e.do(spirv.OpBranch, rest.Label)
		e.insert(block, 0)
		return block.Label
	}
	local, global := arm(spirv.StorageClassWorkgroup), arm(spirv.StorageClassCrossWorkgroup)
	if id != 0 {
		rest.Insert(0, e.Make(spirv.OpPhi, phi...))
	}

	// Drivers have the test only for pointers to bytes.
	byteType, size := e.TypeInt(8), e.TypeInt(e.sizeBits())
	cast := e.value(spirv.OpGenericCastToPtrExplicit, e.TypePointer(spirv.StorageClassCrossWorkgroup, byteType),
		e.retarget(pointer, byteType), spirv.ID(spirv.StorageClassCrossWorkgroup))
	isGlobal := e.value(spirv.OpINotEqual, e.boolType(), e.value(spirv.OpConvertPtrToU, size, cast), e.constant(size, 0))
	e.do(spirv.OpBranchConditional, isGlobal, global, local)
	b.Code = b.Code[:at]
	e.insert(b, at)
}

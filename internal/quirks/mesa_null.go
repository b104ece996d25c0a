package quirks

// To Mesa a private or local pointer is an offset. The first variable is at zero, and null is all ones, so a pointer
// whose bytes were cleared points at that variable.

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

var offsetClasses = []spirv.StorageClass{spirv.StorageClassFunction, spirv.StorageClassWorkgroup}

// storeNullAsZero gives such pointers another form in memory, in aggregates and as integers. There null is zero, and an
// address has one high bit flipped. That bit comes from the driver's null, so where null is zero the two forms are one.
func storeNullAsZero(m *module) bool {
	if len(m.linked()) > 0 {
		return false // the other module would not know the form
	}
	classes := m.classesAtRisk()
	isAtRisk := func(id spirv.ID) bool {
		t := m.TypeOf(id)
		return t.Op() == spirv.OpTypePointer && slices.Contains(classes, spirv.StorageClass(t[2]))
	}
	if len(classes) == 0 {
		return false
	}
	convert := func(e *editor, _ *spirv.Block, in spirv.Instruction) bool {
		for i, id := range m.packedOperands(in) {
			if isAtRisk(id) {
				m.packedOperands(in)[i] = e.changeForm(id, 0, e.storedAddress)
			}
		}
		if !m.unpacks(in) || !isAtRisk(in[2]) {
			return false
		}
		e.changeForm(e.value(in.Op(), in[1], in[3:]...), in[2], e.driversAddress)
		return true
	}
	for _, f := range m.Functions {
		m.rewrite(f, convert)
	}
	return true
}

// packedOperands returns the operands that an instruction puts into memory, an aggregate or an integer.
func (m *module) packedOperands(in spirv.Instruction) []spirv.ID {
	switch op := in.Op(); {
	case op == spirv.OpStore:
		return in[2:3]
	case op == spirv.OpCompositeConstruct:
		return in[3:]
	case op == spirv.OpCompositeInsert, m.makesNumber(in):
		return in[3:4]
	}
	return nil
}

func (m *module) makesNumber(in spirv.Instruction) bool {
	return in.Op() == spirv.OpConvertPtrToU || in.Op() == spirv.OpBitcast && m.Definition(in[1]).Op() != spirv.OpTypePointer
}

// unpacks reports whether an instruction takes its result from one of those.
func (m *module) unpacks(in spirv.Instruction) bool {
	op := in.Op()
	return op == spirv.OpLoad || op == spirv.OpCompositeExtract || op == spirv.OpConvertUToPtr ||
		op == spirv.OpBitcast && m.TypeOf(in[3]).Op() != spirv.OpTypePointer
}

// classesAtRisk returns those of the two storage classes whose addresses the module both looks at and lets change form.
// To compare or subtract two addresses is only to look.
func (m *module) classesAtRisk() (classes []spirv.StorageClass) {
	seen, crossing := map[spirv.StorageClass]bool{}, map[spirv.StorageClass]bool{}
	numbers := map[spirv.ID]spirv.ID{} // the pointer that each was made from
	note := func(in map[spirv.StorageClass]bool, pointer spirv.ID) {
		if t := m.TypeOf(pointer); t.Op() == spirv.OpTypePointer {
			in[spirv.StorageClass(t[2])] = true
		}
	}
	for _, f := range m.Functions {
		for _, in := range f.Instructions() {
			switch op := in.Op(); {
			case op == spirv.OpPtrEqual, op == spirv.OpPtrNotEqual:
				note(seen, in[3])
			case m.makesNumber(in):
				if m.TypeOf(in[3]).Op() == spirv.OpTypePointer {
					note(seen, in[3])
					numbers[in[2]] = in[3]
				}
			case m.unpacks(in):
				note(crossing, in[2])
			default:
				for _, id := range m.packedOperands(in) {
					note(crossing, id)
				}
			}
		}
	}
	if !seen[spirv.StorageClassFunction] && !seen[spirv.StorageClassWorkgroup] {
		return nil
	}
	for _, f := range m.Functions {
		for _, in := range f.Instructions() {
			relates := in.Op() == spirv.OpISub || spirv.OpIEqual <= in.Op() && in.Op() <= spirv.OpSLessThanEqual
			if !relates || numbers[in[3]] == 0 || numbers[in[4]] == 0 {
				m.Operands(in, func(operand *spirv.ID) { note(crossing, numbers[*operand]) })
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(offsetClasses), func(class spirv.StorageClass) bool { return !seen[class] || !crossing[class] })
}

// changeForm adds a pointer whose address is what change makes of another's. Its id is result, or a new one for 0.
func (e *editor) changeForm(pointer, result spirv.ID, change func(address, null, flipped spirv.ID) spirv.ID) spirv.ID {
	const highBit = 1 << 31
	typ, size := e.TypeOf(pointer)[1], e.TypeInt(e.sizeBits())
	address := e.value(spirv.OpConvertPtrToU, size, pointer)
	null := e.value(spirv.OpConvertPtrToU, size, e.ConstantOf(spirv.OpConstantNull, typ))
	changed := change(address, null, e.flipBits(address, e.value(spirv.OpBitwiseAnd, size, null, e.constant(size, highBit))))
	if result == 0 {
		return e.value(spirv.OpConvertUToPtr, typ, changed)
	}
	e.do(spirv.OpConvertUToPtr, typ, result, changed)
	return result
}

func (e *editor) storedAddress(address, null, flipped spirv.ID) spirv.ID {
	size := e.TypeOf(address)[1]
	return e.value(spirv.OpSelect, size, e.value(spirv.OpIEqual, e.boolType(), address, null), e.constant(size, 0), flipped)
}

// driversAddress also takes the driver's own null, which is what a constant holds.
func (e *editor) driversAddress(address, null, flipped spirv.ID) spirv.ID {
	size := e.TypeOf(address)[1]
	isZero, isNull := e.value(spirv.OpIEqual, e.boolType(), address, e.constant(size, 0)), e.value(spirv.OpIEqual, e.boolType(), address, null)
	return e.value(spirv.OpSelect, size, e.value(spirv.OpLogicalOr, e.boolType(), isZero, isNull), null, flipped)
}

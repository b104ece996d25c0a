package quirks

import (
	"cmp"
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// functionHead returns the OpFunction.
func functionHead(f *spirv.Function) spirv.Instruction {
	return f.Head[slices.IndexFunc(f.Head, func(in spirv.Instruction) bool { return in.Op() == spirv.OpFunction })]
}

// retypeParameters gives a function's parameters other types with the same bits, and makes its own type agree with its
// head. Its callers are left as they are. It reports whether any parameter changed.
func (m *module) retypeParameters(f *spirv.Function, retype func(typ spirv.ID) spirv.ID) bool {
	head, start, recast := functionHead(f), m.edit(f), map[spirv.ID]spirv.ID{}
	signature := []spirv.ID{head[1]}
	for _, p := range f.Parameters() {
		parameter := m.Definition(p)
		if was, is := parameter[1], retype(parameter[1]); is != was {
			parameter[1] = is
			recast[p] = start.recast(was, m.NewID(), p)
		}
		signature = append(signature, parameter[1])
	}
	head[4] = m.Type(spirv.OpTypeFunction, signature...)
	m.replaceUses(f, recast)
	start.prepend()
	return len(recast) > 0
}

// replaceUses makes a function's instructions name other values. A lifetime stays the variable's own.
func (m *module) replaceUses(f *spirv.Function, with map[spirv.ID]spirv.ID) {
	if len(with) == 0 {
		return
	}
	for _, in := range f.Instructions() {
		if in.Op() != spirv.OpLifetimeStart && in.Op() != spirv.OpLifetimeStop {
			m.Operands(in, func(operand *spirv.ID) { *operand = cmp.Or(with[*operand], *operand) })
		}
	}
}

// recast adds what gives the bits of a pointer or a handle another type, as the result id. Handles go through memory,
// since no instruction converts them.
func (e *editor) recast(typ, id, value spirv.ID) spirv.ID {
	if e.Definition(typ).Op() == spirv.OpTypePointer {
		e.do(spirv.OpBitcast, typ, id, value)
		return id
	}
	room := e.variable(e.TypeInt(e.sizeBits()))
	as := func(typ spirv.ID) spirv.ID {
		return e.value(spirv.OpBitcast, e.TypePointer(spirv.StorageClassFunction, typ), room)
	}
	e.do(spirv.OpStore, as(e.TypeOf(value)[1]), value)
	e.do(spirv.OpLoad, typ, id, as(typ))
	return id
}

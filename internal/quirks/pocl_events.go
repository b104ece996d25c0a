package quirks

// PoCL's own reader of SPIR-V knows no size for an event, and crashes on a function type that names one or points to
// one in private memory (decodeFunctionType in spirv_parser.cc).

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// disguiseEvents makes functions take and return numbers in place of events, and pointers to bytes in place of those
// to events.
func disguiseEvents(m *module) bool {
	namesEvent := func(in spirv.Instruction) bool {
		return in.Op() == spirv.OpTypeFunction && slices.ContainsFunc(in[2:], m.leadsToEvent)
	}
	if !slices.ContainsFunc(slices.Collect(m.Globals().Instructions()), namesEvent) {
		return false
	}
	for _, f := range m.Functions {
		m.rewrite(f, (*editor).passEvents)
		head := functionHead(f)
		head[1] = m.disguiseOf(head[1])
		m.retypeParameters(f, m.disguiseOf)
	}
	m.RemoveGlobals(namesEvent)
	return true
}

// leadsToEvent reports whether a type is an event, or leads to events through arrays and private pointers.
func (m *module) leadsToEvent(typ spirv.ID) bool {
	switch t := m.Definition(typ); t.Op() {
	case spirv.OpTypePointer:
		return spirv.StorageClass(t[2]) == spirv.StorageClassFunction && m.leadsToEvent(t[3])
	case spirv.OpTypeArray:
		return m.leadsToEvent(t[2])
	default:
		return t.Op() == spirv.OpTypeEvent
	}
}

// disguiseOf returns the type that stands for another in signatures.
func (m *module) disguiseOf(typ spirv.ID) spirv.ID {
	switch {
	case !m.leadsToEvent(typ):
		return typ
	case m.Definition(typ).Op() == spirv.OpTypePointer:
		return m.TypePointer(spirv.StorageClassFunction, m.TypeInt(8))
	}
	return m.TypeInt(m.sizeBits())
}

func (e *editor) passEvents(_ *spirv.Block, in spirv.Instruction) (replaced bool) {
	disguise := func(values []spirv.ID) {
		for i, value := range values {
			if typ := e.TypeOf(value)[1]; e.leadsToEvent(typ) {
				values[i] = e.recast(e.disguiseOf(typ), e.NewID(), value)
			}
		}
	}
	switch in.Op() {
	case spirv.OpReturnValue:
		disguise(in[1:])
	case spirv.OpFunctionCall:
		if disguise(in[4:]); e.leadsToEvent(in[1]) {
			e.recast(in[1], in[2], e.value(spirv.OpFunctionCall, e.disguiseOf(in[1]), in[3:]...))
			return true
		}
	}
	return false
}

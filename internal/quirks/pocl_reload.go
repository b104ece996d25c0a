package quirks

// PoCL cuts a kernel into regions at its barriers and loops, and runs each region for all work-items in turn. A value
// that another region needs is worked out again there if that takes at most eleven instructions and no call, even if
// one of them loads what has since been overwritten (tryToRematerialize in WorkitemLoops.cc).

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// keepLoadedValues ties the loads from each object that may be overwritten while a value from it is still in use.
func keepLoadedValues(m *module) (changed bool) {
	inRegions := m.reaching(func(f *spirv.Function) bool { return len(f.Loops().All) > 0 || hasCollective(f) })
	if len(inRegions) == 0 {
		return false
	}
	l, judged, tied := m.lifetimes(), map[*spirv.Function]fate{}, map[*spirv.Function]objects{}
	for _, root := range m.roots() {
		atRisk := l.effects[root].read & l.effects[root].written
		if !inRegions[root] || atRisk == 0 {
			continue
		}
		functions, stale := spirv.Reachable(root), objects(0)
		slices.SortFunc(functions, func(a, b *spirv.Function) int { return size(a) - size(b) }) // the small may settle it
		for _, f := range functions {
			if _, ok := judged[f]; !ok && l.effects[f].read&atRisk&^stale != 0 {
				judged[f] = l.judge(f)
			}
			if stale |= judged[f].overwritten; f != root {
				stale |= judged[f].outliving
			}
		}
		// All loads from such an object are tied, since the optimiser may merge any two of them.
		for _, f := range functions {
			tied[f] |= stale & atRisk & l.effects[f].read
		}
	}
	for _, f := range m.Functions {
		changed = tied[f] != 0 && tieLoads(f, l.origins, m.divergence(), tied[f]) || changed
	}
	return changed
}

// roots returns the functions that can be called from outside the module.
func (m *module) roots() []*spirv.Function {
	linked := m.linked()
	return append(m.Kernels(), slices.DeleteFunc(slices.Clone(m.Functions), func(f *spirv.Function) bool { return !linked[f] })...)
}

// tieLoads makes each load from the stale objects depend on a zero that PoCL cannot work out again.
func tieLoads(f *spirv.Function, o *origins, d *divergence, stale objects) bool {
	m := o.m
	start, zero := m.edit(f), spirv.ID(0)
	changed := m.rewrite(f, func(e *editor, _ *spirv.Block, in spirv.Instruction) (replaced bool) {
		pointer := m.source(in)
		if pointer == nil || o.of(*pointer)&stale == 0 || isVolatile(in) && in.Op() == spirv.OpLoad {
			return false
		}
		if zero == 0 {
			zero = start.lateZero()
		}
		// Tying the address keeps a uniform value uniform, but any other address would then be stored for each
		// work-item, and a private variable could never live in registers.
		if id, _ := in.Result(); id != 0 && (d.value(*pointer) || o.of(*pointer)&sharedObjects == 0) && e.tieResult(in, zero) {
			return true
		}
		*pointer = e.tieAddress(*pointer, zero)
		return false
	})
	start.prepend()
	return changed
}

// source returns the operand from which a load or a copy reads, or nil.
func (m *module) source(in spirv.Instruction) *spirv.ID {
	switch std, isStd := m.StdOf(in); {
	case in.Op() == spirv.OpLoad:
		return &in[3]
	case in.Op() == spirv.OpCopyMemory, in.Op() == spirv.OpCopyMemorySized:
		return &in[2]
	case isStd && isVectorLoad(std):
		return &in[6]
	}
	return nil
}

// tieAddress adds zero to the address as a number. LLVM would see that a step of a whole variable must be zero, and
// Mesa crashes on a step of bytes from a struct's member.
func (e *editor) tieAddress(pointer, zero spirv.ID) spirv.ID {
	size := e.TypeInt(e.sizeBits())
	if size != e.TypeInt(32) {
		zero = e.value(spirv.OpUConvert, size, zero)
	}
	address := e.value(spirv.OpIAdd, size, e.value(spirv.OpConvertPtrToU, size, pointer), zero)
	return e.value(spirv.OpConvertUToPtr, e.TypeOf(pointer)[1], address)
}

// tieResult adds a load and then max(its bits, zero), which is a call to PoCL. It fails for what is no number or pointer.
func (e *editor) tieResult(load spirv.Instruction, zero spirv.ID) bool {
	typ, id := load[1], load[2]
	through := func(bits spirv.ID, there, back spirv.Op) {
		value := e.value(there, bits, e.value(load.Op(), typ, load[3:]...))
		e.do(back, typ, id, e.value(spirv.OpExtInst, bits, e.StdSet(), spirv.ID(spirv.StdUMax), value, e.spread(zero, bits)))
	}
	switch lane, _ := e.shape(typ); lane.Op() {
	case spirv.OpTypeInt:
		e.do(spirv.OpExtInst, typ, id, e.StdSet(), spirv.ID(spirv.StdUMax), e.value(load.Op(), typ, load[3:]...), e.spread(zero, typ))
	case spirv.OpTypeFloat:
		through(e.integersLike(typ), spirv.OpBitcast, spirv.OpBitcast)
	case spirv.OpTypePointer:
		through(e.TypeInt(e.sizeBits()), spirv.OpConvertPtrToU, spirv.OpConvertUToPtr)
	default:
		return false
	}
	return true
}

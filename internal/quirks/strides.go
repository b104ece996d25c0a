package quirks

import (
	"math/bits"

	"github.com/oclcc/oclcc/spirv"
)

// strides knows how integers and addresses step from one work-item to the next.
type strides struct {
	m       *module
	layouts *layouts
	known   byID[stride] // a function's is its result's
}

type stride struct {
	kind strideKind
	// step is for each dimension, in bytes for an address. A part that is no constant multiple of an id counts as 0.
	step [3]int64
	// terms is a hash of all but the constant part, so two values that share it differ by a constant.
	terms uint64
}

type strideKind uint8

const (
	unseen strideKind = iota
	// opaque depends on a kernel's argument or on shared memory, and so never becomes a constant.
	opaque
	linear
	anyStride
)

// strides works out those of the values in a slice.
func (m *module) strides(of *slice) *strides {
	s := &strides{m: m, layouts: m.layouts(), known: byID[stride]{make([]int32, m.Bound()), make([]stride, 0, of.size)}}
	for f := range m.linked() {
		for _, id := range append(f.Parameters(), f.ID) {
			s.set(id, leaf(id, anyStride))
		}
	}
	for _, kernel := range m.Kernels() {
		for _, p := range kernel.Parameters() {
			s.set(p, leaf(p, opaque))
		}
	}
	of.settle(s.follow)
	return s
}

func (s *strides) of(id spirv.ID) stride {
	if known := s.known.find(id); known != nil {
		return *known
	}
	if s.m.BlockOf(id) != nil {
		return stride{}
	}
	switch s.m.Definition(id).Op() {
	case spirv.OpFunction, spirv.OpFunctionParameter:
		return stride{}
	case spirv.OpConstant:
		return stride{kind: linear}
	}
	return leaf(id, linear)
}

func (s *strides) set(id spirv.ID, value stride) { *s.known.at(id) = value }

func leaf(id spirv.ID, kind strideKind) stride {
	const mix = 0x9e3779b97f4a7c15
	return stride{kind: kind, terms: bits.ReverseBytes64(uint64(id)*mix) * mix}
}

func (a stride) isFlat() bool { return a.kind != anyStride && a.step == [3]int64{} }

// plus returns a + factor*b.
func (a stride) plus(b stride, factor int64) stride {
	for i := range a.step {
		a.step[i] += factor * b.step[i]
	}
	if a.terms += uint64(factor) * b.terms; a.kind == anyStride || b.kind == anyStride {
		a.kind = anyStride
	} else {
		a.kind = min(a.kind, b.kind)
	}
	return a
}

func (s *strides) follow(b *spirv.Block, in spirv.Instruction) (changed bool) {
	// merge lets an id stand for one more value.
	merge := func(id spirv.ID, more stride) {
		old := s.of(id)
		merged := leaf(id, max(old.kind, more.kind))
		if merged.step = more.step; old.kind != unseen && old.step != more.step || merged.kind == anyStride {
			merged = leaf(id, anyStride)
		}
		if more.kind != unseen && merged != old {
			s.set(id, merged)
			changed = true
		}
	}
	switch id, _ := in.Result(); in.Op() {
	case spirv.OpFunctionCall:
		for i, p := range s.m.Callee(in).Parameters() {
			merge(p, s.of(in[4+i]))
		}
		merge(id, s.of(in[3]))
	case spirv.OpReturnValue:
		merge(b.Function.ID, s.of(in[1]))
	case spirv.OpPhi:
		for i := 3; i < len(in); i += 2 {
			merge(id, s.of(in[i]))
		}
	case spirv.OpSelect:
		merge(id, s.of(in[4]))
		merge(id, s.of(in[5]))
	default:
		if id != 0 {
			s.set(id, s.compute(in))
		}
	}
	return changed
}

func (s *strides) compute(in spirv.Instruction) stride {
	zero := stride{kind: linear}
	switch op := in.Op(); {
	case op == spirv.OpIAdd:
		return s.of(in[3]).plus(s.of(in[4]), 1)
	case op == spirv.OpISub:
		return s.of(in[3]).plus(s.of(in[4]), -1)
	case op == spirv.OpIMul, op == spirv.OpShiftLeftLogical:
		if n, ok := s.m.Integer(in[4]); ok && op == spirv.OpShiftLeftLogical {
			return zero.plus(s.of(in[3]), 1<<n)
		} else if ok {
			return zero.plus(s.of(in[3]), int64(int32(n)))
		} else if n, ok := s.m.Integer(in[3]); ok && op == spirv.OpIMul {
			return zero.plus(s.of(in[4]), int64(int32(n)))
		}
	case isAccessChain(op):
		return s.address(in)
	case op == spirv.OpSConvert, op == spirv.OpUConvert, derivesPointer(op):
		return s.of(in[3])
	case op == spirv.OpCompositeExtract && s.isID(s.m.Definition(in[3])):
		id := leaf(s.m.Definition(in[3])[3]<<2|in[4], linear)
		id.step[in[4]] = 1
		return id
	case op == spirv.OpLoad:
		return leaf(in[2], s.loaded(in))
	}
	return leaf(in[2], s.nonLinear(in))
}

func (s *strides) isID(in spirv.Instruction) bool {
	return in.Op() == spirv.OpLoad &&
		(in[3] == s.m.inputs[spirv.BuiltInGlobalInvocationId] || in[3] == s.m.inputs[spirv.BuiltInLocalInvocationId])
}

func (s *strides) loaded(load spirv.Instruction) strideKind {
	switch class, _ := s.m.storageOf(load[3]); {
	case class == spirv.StorageClassCrossWorkgroup, class == spirv.StorageClassWorkgroup,
		load[3] == s.m.inputs[spirv.BuiltInGlobalSize], load[3] == s.m.inputs[spirv.BuiltInWorkgroupId],
		load[3] == s.m.inputs[spirv.BuiltInNumWorkgroups]:
		return opaque
	case class == spirv.StorageClassUniformConstant, load[3] == s.m.inputs[spirv.BuiltInWorkgroupSize]:
		return linear
	}
	return anyStride
}

// nonLinear judges the result of any other instruction. It may yet fold to something linear, as (8 * id) / 2 does.
func (s *strides) nonLinear(in spirv.Instruction) strideKind {
	kind, isFlat := linear, true
	s.m.Operands(in, func(operand *spirv.ID) {
		if *operand != in.Operand(3) || in.Op() != spirv.OpExtInst {
			of := s.of(*operand)
			kind, isFlat = min(kind, of.kind), isFlat && of.isFlat()
		}
	})
	isOpaque := func(i int) bool { return s.of(in[i]).kind == opaque && s.of(in[i]).isFlat() }
	switch op := in.Op(); {
	case isFlat || kind == unseen:
		return kind
	case op == spirv.OpIMul && isOpaque(3), spirv.OpIMul <= op && op <= spirv.OpSMod && isOpaque(4):
		return opaque
	}
	return anyStride
}

func (s *strides) address(chain spirv.Instruction) stride {
	sum, typ, indexes := s.of(chain[3]), s.m.pointee(chain[3]), chain[4:]
	add := func(index spirv.ID) {
		if s.m.Definition(index).Op() != spirv.OpConstant { // which would add nothing
			sum = sum.plus(s.of(index), s.layouts.of(typ).size)
		}
	}
	if isPointerChain(chain.Op()) {
		add(indexes[0])
		indexes = indexes[1:]
	}
	for _, index := range indexes {
		if t := s.m.Definition(typ); t.Op() == spirv.OpTypeStruct {
			member, _ := s.m.Integer(index)
			typ = t[2+member]
		} else {
			typ = t[2]
			add(index)
		}
	}
	return sum
}

// A place is where an instruction reads or writes, in pieces of some size.
type place struct {
	stride
	size int64
}

func (s *strides) place(in spirv.Instruction, pointer spirv.ID) place {
	piece, _ := s.m.shape(s.m.pointee(pointer))
	p := place{s.of(pointer), s.layouts.of(piece[1]).size}
	if op := in.Op(); op != spirv.OpLoad && op != spirv.OpStore {
		p.stride = leaf(in.Operand(2), anyStride) // a copy, or a routine that has an offset of its own
	}
	return p
}

// isInterleaved reports whether work-items may go through memory in steps of the few pieces that LLVM will group.
func (p place) isInterleaved() bool {
	const mostPieces = 8
	for _, step := range p.step {
		if step = max(step, -step); p.size < step && step <= mostPieces*p.size {
			return true
		}
	}
	return p.kind == anyStride
}

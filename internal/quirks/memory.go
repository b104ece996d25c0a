package quirks

import "github.com/oclcc/oclcc/spirv"

// memory sorts pointers to private memory into regions, so that two which may lead to one object share a region
// (Steensgaard, 1996). It follows calls. A pointer that is stored, or made a number, joins the one region of all that
// has escaped.
type memory struct {
	m       *module
	parent  []spirv.ID // by id, a forest of disjoint sets; 0 for what is no private or generic pointer
	outside spirv.ID   // stands for the pointers that have escaped
}

// A region is named by one of its pointers. 0 is none.
type region = spirv.ID

func (m *module) memory() *memory {
	if m.known.memory != nil {
		return m.known.memory
	}
	outside := m.NewID()
	s := &memory{m: m, parent: make([]spirv.ID, m.Bound()), outside: outside}
	m.known.memory, s.parent[outside] = s, outside
	linked := m.linked()
	for _, f := range m.Functions {
		for _, p := range f.Parameters() {
			if m.mayBePrivate(p) {
				s.parent[p] = p
			}
			if linked[f] {
				s.escape(p)
			}
		}
		for _, in := range f.Instructions() {
			if id, typ := in.Result(); m.isPrivatePointerType(typ) {
				s.parent[id] = id
			}
		}
	}
	for _, f := range m.Functions {
		for _, in := range f.Instructions() {
			s.follow(in)
		}
	}
	return s
}

// addAlias tells the analysis of a pointer that a pass has made to the same object as another.
func (s *memory) addAlias(id, of spirv.ID) {
	s.parent = append(s.parent, make([]spirv.ID, max(0, int(id)+1-len(s.parent)))...)
	s.parent[id] = s.of(of)
}

// mayBePrivate reports whether a value is a pointer that can lead to private memory.
func (m *module) mayBePrivate(id spirv.ID) bool {
	_, typ := m.Definition(id).Result()
	return m.isPrivatePointerType(typ)
}

func (m *module) isPrivatePointerType(typ spirv.ID) bool {
	t := m.Definition(typ)
	class := spirv.StorageClass(t.Operand(2))
	return t.Op() == spirv.OpTypePointer && (class == spirv.StorageClassFunction || class == spirv.StorageClassGeneric)
}

// storageOf returns the storage class of a value, or false if it is no pointer.
func (m *module) storageOf(id spirv.ID) (spirv.StorageClass, bool) {
	t := m.TypeOf(id)
	return spirv.StorageClass(t.Operand(2)), t.Op() == spirv.OpTypePointer
}

// derivesPointer reports whether a pointer that the instruction gives leads where one among its operands does.
func derivesPointer(op spirv.Op) bool {
	switch op {
	case spirv.OpAccessChain, spirv.OpInBoundsAccessChain, spirv.OpPtrAccessChain, spirv.OpInBoundsPtrAccessChain,
		spirv.OpPtrCastToGeneric, spirv.OpGenericCastToPtr, spirv.OpGenericCastToPtrExplicit, spirv.OpBitcast,
		spirv.OpCopyObject, spirv.OpSelect, spirv.OpPhi:
		return true
	}
	return false
}

func (s *memory) follow(in spirv.Instruction) {
	id, _ := in.Result()
	switch op := in.Op(); {
	case op == spirv.OpBitcast && (s.of(id) == 0 || s.of(in[3]) == 0): // to or from a number
		s.escape(id)
		s.escape(in[3])
	case derivesPointer(op):
		if s.of(id) != 0 {
			s.m.Operands(in, func(operand *spirv.ID) { s.join(id, *operand) })
		}
	case op == spirv.OpFunctionCall:
		for i, p := range s.m.Callee(in).Parameters() {
			s.join(p, in[4+i])
		}
		s.escape(id)
	case op == spirv.OpStore:
		s.escape(in[2])
	case op == spirv.OpReturnValue, op == spirv.OpConvertPtrToU, op == spirv.OpCompositeConstruct, op == spirv.OpCompositeInsert:
		s.m.Operands(in, func(operand *spirv.ID) { s.escape(*operand) })
	case op != spirv.OpVariable:
		s.escape(id)
	}
}

// of returns the region into which a value may point, or 0 if it cannot point into private memory.
func (s *memory) of(id spirv.ID) region {
	if int(id) >= len(s.parent) {
		return 0
	}
	for s.parent[id] != id && s.parent[id] != 0 {
		s.parent[id] = s.parent[s.parent[id]]
		id = s.parent[id]
	}
	return s.parent[id]
}

// escaped returns the region that code may reach by ways which are not followed.
func (s *memory) escaped() region { return s.of(s.outside) }

func (s *memory) escape(id spirv.ID) { s.join(id, s.escaped()) }

func (s *memory) join(a, b spirv.ID) {
	if a, b = s.of(a), s.of(b); a != 0 && b != 0 {
		s.parent[a] = b
	}
}

// mayWrite reports whether an instruction may write through a pointer among its operands. A call is not counted, since
// the callee's own instructions are.
func (m *module) mayWrite(in spirv.Instruction, pointer *spirv.ID) bool {
	switch op := in.Op(); op {
	case spirv.OpStore, spirv.OpCopyMemory, spirv.OpCopyMemorySized:
		return pointer == &in[1]
	case spirv.OpExtInst:
		std, ok := m.StdOf(in)
		return !ok || !isVectorLoad(std) && std != spirv.StdPrefetch
	case spirv.OpFunctionCall, spirv.OpLifetimeStart, spirv.OpLifetimeStop, spirv.OpAtomicLoad, spirv.OpReturnValue:
		return false
	default:
		return !isComputation(op)
	}
}

func isVectorLoad(std spirv.Std) bool {
	return std == spirv.StdVloadn || std == spirv.StdVloadHalf || std == spirv.StdVloadHalfn || std == spirv.StdVloadaHalfn
}

// isComputation reports whether an instruction's result follows from its operands and from what they point to.
func isComputation(op spirv.Op) bool {
	return op == spirv.OpLoad || op == spirv.OpUndef || op == spirv.OpVariable || op == spirv.OpPhi || op == spirv.OpExpectKHR ||
		spirv.OpAccessChain <= op && op <= spirv.OpBitCount && op != spirv.OpImageWrite ||
		spirv.OpCopyLogical <= op && op <= spirv.OpPtrDiff || spirv.OpSDot <= op && op <= spirv.OpSUDotAccSat
}

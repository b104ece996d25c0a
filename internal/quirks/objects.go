package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// objects is a set of things in writable memory. Many may share a bit, so two sets that meet only may overlap.
type objects uint64

const (
	// buffers has the kernels' global arguments, of which a host may pass one buffer for all, and program-scope variables.
	buffers           objects = 1
	restrictedBuffers objects = 0xfffe
	localObjects      objects = 0xffff << 16
	privateObjects    objects = 0xffffffff << 32
	sharedObjects             = ^privateObjects
)

// origins knows the objects to which each pointer may lead. Private variables that an optimiser will turn into values
// are no objects.
type origins struct {
	m      *module
	memory *memory
	// shared is by id, with a function's for its result, and private by region.
	shared, private []objects
	last            objects // the bit that was given out last
	// restricted has what some restrict parameter points to, which an optimiser takes no barrier to change.
	restricted objects
}

func (m *module) origins() *origins {
	if m.known.origins != nil {
		return m.known.origins
	}
	memory := m.memory()
	o := &origins{m: m, memory: memory, shared: make([]objects, m.Bound()), private: make([]objects, m.Bound())}
	m.known.origins = o
	for in := range m.Globals().Instructions() {
		switch in.Op() {
		case spirv.OpVariable:
			class := o.anywhere(in[2])
			o.shared[in[2]] = o.fresh(class&localObjects) | class&buffers
		case spirv.OpSpecConstantOp:
			o.shared[in[2]] = o.anywhere(in[2])
		}
	}
	attributes := m.Decorations(spirv.DecorationFuncParamAttr)
	isRestrict := func(p spirv.ID) bool {
		return slices.Contains(attributes[p], spirv.ID(spirv.FunctionParameterAttributeNoAlias))
	}
	for _, kernel := range m.Kernels() {
		for _, p := range kernel.Parameters() {
			class := o.anywhere(p) &^ buffers
			if class == restrictedBuffers && !isRestrict(p) {
				class = buffers
			}
			o.shared[p] = o.fresh(class)
		}
	}
	for f := range m.linked() {
		o.shared[f.ID] = sharedObjects
		for _, p := range f.Parameters() {
			o.shared[p] = o.anywhere(p)
		}
	}
	m.traffic().addressing.settle(o.follow)
	for _, r := range m.regionsInMemory() {
		o.private[r] = o.fresh(privateObjects)
	}
	for p := range attributes {
		if isRestrict(p) {
			o.restricted |= o.of(p)
		}
	}
	return o
}

// of returns the objects to which a value may point.
func (o *origins) of(pointer spirv.ID) objects {
	if int(pointer) >= len(o.shared) {
		return 0
	}
	return o.shared[pointer] | o.private[o.memory.of(pointer)]
}

// fresh gives out the bits of a class in turn.
func (o *origins) fresh(class objects) objects {
	for bit := o.last; class != 0; {
		if bit = max(bit<<1, 1); bit&class != 0 {
			o.last = bit
			return bit
		}
	}
	return 0
}

// anywhere returns all the shared objects to which a value of this type can point.
func (o *origins) anywhere(id spirv.ID) objects {
	switch class, isPointer := o.m.storageOf(id); {
	case !isPointer:
	case class == spirv.StorageClassCrossWorkgroup:
		return buffers | restrictedBuffers
	case class == spirv.StorageClassWorkgroup:
		return localObjects
	case class == spirv.StorageClassGeneric:
		return sharedObjects
	}
	return 0
}

func (o *origins) follow(b *spirv.Block, in spirv.Instruction) (changed bool) {
	add := func(to spirv.ID, more objects) {
		if more&^o.shared[to] != 0 {
			o.shared[to], changed = o.shared[to]|more, true
		}
	}
	id, _ := in.Result()
	possible := o.anywhere(id)
	switch op := in.Op(); {
	case op == spirv.OpFunctionCall:
		for i, p := range o.m.Callee(in).Parameters() {
			add(p, o.shared[in[4+i]])
		}
		add(id, possible&o.shared[in[3]])
	case op == spirv.OpReturnValue:
		add(b.Function.ID, o.shared[in[1]])
	case possible == 0:
	case isAccessChain(op):
		add(id, possible&o.shared[in[3]])
	case derivesPointer(op) && (op != spirv.OpBitcast || o.anywhere(in[3]) != 0):
		o.m.Operands(in, func(operand *spirv.ID) { add(id, possible&o.shared[*operand]) })
	default:
		add(id, possible)
	}
	return changed
}

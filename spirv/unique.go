package spirv

import (
	"math/bits"
	"slices"
)

// uniqueTable finds a type or constant by its words. It is an open-addressed hash table of places in the section of
// globals, so it holds no second copy of them.
type uniqueTable struct {
	slots []uniqueSlot
	count int
	// unindexed is the length of the globals of a module that was read, until they are first searched.
	unindexed int
}

type uniqueSlot struct {
	hash uint32
	end  uint32 // 1 more than the instruction's offset; 0 in an empty slot
}

// grow makes room for n more entries.
func (t *uniqueTable) grow(n int) {
	old := t.slots
	if t.count+n <= len(old)*3/4 {
		return
	}
	t.slots = make([]uniqueSlot, max(128, 1<<bits.Len(uint((t.count+n)*4/3))))
	clear(t.slots) // a fresh page that is read first faults again when it is written
	mask := uint32(len(t.slots) - 1)
	for _, s := range old {
		if s.end != 0 {
			i := s.hash & mask
			for t.slots[i].end != 0 {
				i = (i + 1) & mask
			}
			t.slots[i] = s
		}
	}
}

// intern returns the id of the type (typ is 0) or constant with these operands, and adds it if it is new.
func (b *Builder) intern(op Op, typ ID, operands ...ID) ID {
	return b.internVariant(false, op, typ, operands)
}

// internVariant is intern with a second copy of each instruction, for one that is decorated.
func (b *Builder) internVariant(decorated bool, op Op, typ ID, operands []ID) ID {
	if b.unique.unindexed > 0 {
		b.indexGlobals()
	}
	if id := b.findOrNote(len(b.sections[secGlobals]), decorated, op, typ, operands); id != 0 {
		return id
	}
	return b.declare(op, typ, operands)
}

func (b *Builder) declare(op Op, typ ID, operands []ID) ID {
	code := &b.sections[secGlobals]
	id, start := b.NewID(), len(*code)
	if *code = append(code.reserve(3+len(operands)), 0); typ != 0 {
		*code = append(*code, typ)
	}
	*code = append(append(*code, id), operands...)
	b.seal(code, start, op)
	return id
}

// findOrNote returns the id of an equal instruction. If there is none, it notes that this one is at offset.
func (b *Builder) findOrNote(offset int, decorated bool, op Op, typ ID, operands []ID) ID {
	const multiplier = 0x9e3779b97f4a7c15 // Fibonacci hashing
	h := (uint64(op)<<32 | uint64(typ)) * multiplier
	for _, w := range operands {
		h = (h ^ h>>32 ^ uint64(w)) * multiplier
	}
	hash, result := uint32(h>>33), 1
	if decorated {
		hash |= 1 << 31
	}
	if typ != 0 {
		result = 2
	}
	first := ID(result+1+len(operands))<<16 | ID(op)

	t, code := &b.unique, b.sections[secGlobals]
	if t.count >= len(t.slots)*3/4 {
		t.grow(t.count + 1)
	}
	mask := uint32(len(t.slots) - 1)
	i := hash & mask
	for ; t.slots[i].end != 0; i = (i + 1) & mask {
		if t.slots[i].hash != hash {
			continue
		}
		in := code[t.slots[i].end-1:]
		if in[0] == first && (typ == 0 || in[1] == typ) && slices.Equal(in[result+1:first>>16], operands) {
			return in[result]
		}
	}
	t.slots[i] = uniqueSlot{hash, uint32(offset) + 1}
	t.count++
	return 0
}

// indexGlobals makes the types and constants of a module that was read the ones that intern finds. Structs are left
// out, since they differ by their decorations, and so are constants that a host can set. So is the bulk of a table's
// constants, which may be declared twice.
func (b *Builder) indexGlobals() {
	const usualWords, mostConstants = 4, 4096
	offset, read := 0, b.sections[secGlobals][:b.unique.unindexed]
	b.unique.unindexed = 0
	b.unique.grow(min(len(read)/usualWords, mostConstants))
	for in := range read.Instructions() {
		id, typ := in.Result()
		switch op := in.Op(); {
		case id == 0 || op == OpTypeStruct:
		case typ == 0:
			b.findOrNote(offset, false, op, 0, in[2:])
		case b.unique.count < mostConstants && (op == OpUndef || OpConstantTrue <= op && op <= OpConstantNull):
			b.findOrNote(offset, false, op, typ, in[3:])
		}
		offset += len(in)
	}
}

// ExpectConstants makes room for up to n scalars and the composites that hold them, which spares a large table's copies.
// About so many of them are shared, and the rest come from [Builder.NewConstant].
func (b *Builder) ExpectConstants(n, shared int) {
	const wordsEach = 6
	b.unique.grow(min(shared, MaxBound))
	b.sections[secGlobals] = b.sections[secGlobals].reserve(wordsEach*min(n, MaxBound) + 1024)
}

// Type returns the type that op and its operands declare. It serves the types that have no method of their own.
func (b *Builder) Type(op Op, operands ...ID) ID { return b.intern(op, 0, operands...) }

// TypeInt returns the integer type of a width in bits. OpenCL's integers have no sign.
func (b *Builder) TypeInt(width int) ID {
	switch width {
	case 8:
		b.Require(CapabilityInt8)
	case 16:
		b.Require(CapabilityInt16)
	case 64:
		b.Require(CapabilityInt64)
	}
	return b.Type(OpTypeInt, ID(width), 0)
}

// TypeFloat returns the floating-point type of a width in bits. Computing with 16 bits also takes
// [CapabilityFloat16].
func (b *Builder) TypeFloat(width int) ID {
	switch width {
	case 16:
		b.Require(CapabilityFloat16Buffer)
	case 64:
		b.Require(CapabilityFloat64)
	}
	return b.Type(OpTypeFloat, ID(width))
}

// TypeVector returns the vector of n components, or the component type itself if n is 1.
func (b *Builder) TypeVector(component ID, n int) ID {
	if n == 1 {
		return component
	}
	if n >= 8 {
		b.Require(CapabilityVector16)
	}
	return b.Type(OpTypeVector, component, ID(n))
}

// TypeArray returns the array of n elements.
func (b *Builder) TypeArray(element ID, n uint64) ID {
	width := 32
	if n >= 1<<31 {
		width = 64
	}
	return b.Type(OpTypeArray, element, b.Constant(b.TypeInt(width), width, n))
}

// TypePointer returns the pointer to a type in a storage class.
func (b *Builder) TypePointer(class StorageClass, pointee ID) ID {
	if class == StorageClassGeneric {
		b.Require(CapabilityGenericPointer)
	}
	return b.Type(OpTypePointer, ID(class), pointee)
}

// TypeStruct returns a struct type. A packed one has no padding.
func (b *Builder) TypeStruct(packed bool, members ...ID) ID {
	if len(members) > MaxMembers {
		b.fail("a struct of %d members passes SPIR-V's limit of %d", len(members), MaxMembers)
	}
	next := b.bound
	id := b.internVariant(packed, OpTypeStruct, 0, members)
	if packed && id == next {
		b.Decorate(id, DecorationCPacked)
	}
	return id
}

// Constant returns the scalar of a type that is width bits wide, from the low bits of value.
func (b *Builder) Constant(typ ID, width int, value uint64) ID {
	return b.intern(OpConstant, typ, literal(width, value)...)
}

// NewConstant is Constant for a value that is not expected again. It neither looks for an equal nor is found as one.
func (b *Builder) NewConstant(typ ID, width int, value uint64) ID {
	return b.declare(OpConstant, typ, literal(width, value))
}

func literal(width int, value uint64) []ID {
	return []ID{ID(value & (1<<width - 1)), ID(value >> 32)}[:(width+31)/32]
}

// ConstantOf returns the constant that op and its operands declare, such as an OpConstantComposite, OpConstantNull,
// OpSpecConstantOp or OpUndef.
func (b *Builder) ConstantOf(op Op, typ ID, operands ...ID) ID { return b.intern(op, typ, operands...) }

package machine

import (
	"fmt"

	"github.com/oclcc/oclcc/spirv"
)

// maxTypeSize keeps the arithmetic on sizes from overflowing.
const maxTypeSize = 1 << 40

// A dataType is a SPIR-V type, laid out as OpenCL C does.
type dataType struct {
	declaration spirv.Instruction
	size, align int
	// bits is the width of a scalar, or of a vector's components. Pointers and handles have 64.
	bits int
	// scalars counts the registers that a value takes.
	scalars int

	// element is that of a vector or an array of length, or what a pointer into space points to.
	element *dataType
	length  int
	space   spirv.StorageClass
	members []member
}

// A member is a part of a composite, which starts at offset in memory and at first among the scalars.
type member struct {
	*dataType
	offset, first int
}

func (t *dataType) op() spirv.Op { return t.declaration.Op() }

func (t *dataType) isAggregate() bool {
	return t.op() == spirv.OpTypeArray || t.op() == spirv.OpTypeStruct
}

// component gives the type of a vector's components, and any other type itself.
func (t *dataType) component() *dataType {
	if t.op() == spirv.OpTypeVector {
		return t.element
	}
	return t
}

// registers is scalars, for a value that is to be made.
func (t *dataType) registers() int {
	if t.scalars > maxInstructions {
		panic(fmt.Sprintf("a value has %d scalars", t.scalars))
	}
	return t.scalars
}

// usedSize is the size of a scalar or vector without the padding of a vector of three.
func (t *dataType) usedSize() int { return t.scalars * t.component().size }

func (t *dataType) isFloat() bool   { return t.component().op() == spirv.OpTypeFloat }
func (t *dataType) isPointer() bool { return t.op() == spirv.OpTypePointer }

func (t *dataType) member(i int) member {
	if t.op() == spirv.OpTypeStruct {
		return t.members[i]
	}
	return member{t.element, i * t.element.size, i * t.element.scalars}
}

// leaves calls visit with each part of t that is no aggregate.
func (t *dataType) leaves(visit func(member)) { member{dataType: t}.leaves(visit) }

func (m member) leaves(visit func(member)) {
	if !m.isAggregate() {
		visit(m)
		return
	}
	for i := 0; i < m.length && m.scalars > 0; i++ {
		part := m.member(i)
		member{part.dataType, m.offset + part.offset, m.first + part.first}.leaves(visit)
	}
}

func (p *Program) typeOf(id spirv.ID) *dataType {
	_, typ := p.view.Definition(id).Result()
	return p.types[typ]
}

// declareType ignores an instruction that declares no type.
func (c *compiler) declareType(in spirv.Instruction) {
	t := dataType{declaration: in, size: 8, align: 8, bits: 64, scalars: 1}
	switch in.Op() {
	case spirv.OpTypeVoid, spirv.OpTypeOpaque:
		t.size, t.align, t.scalars = 0, 1, 0
	case spirv.OpTypeBool:
		t.size, t.align, t.bits = 1, 1, 1
	case spirv.OpTypeInt, spirv.OpTypeFloat:
		if t.bits = int(in[2]); t.bits != 8 && t.bits != 16 && t.bits != 32 && t.bits != 64 {
			c.refuse("it has a type of %d bits", t.bits)
		}
		t.size, t.align = t.bits/8, t.bits/8
	case spirv.OpTypeVector:
		t.element, t.length = c.types[in[2]], int(in[3])
		t.bits, t.scalars, t.size = t.element.bits, t.length, t.element.size*withPadding(t.length)
		if t.align = t.size; t.length < 2 || t.length > 16 || t.element.scalars != 1 {
			c.refuse("it has a vector of %d components", t.length*t.element.scalars)
		}
	case spirv.OpTypeArray:
		t.element, t.length = c.types[in[2]], int(min(c.literal(in[3]), maxTypeSize))
		if t.length > maxTypeSize/max(t.element.size, 1) {
			c.refuse("it has an array of %d elements", t.length)
		}
		t.size, t.align, t.scalars = t.length*t.element.size, t.element.align, t.length*t.element.scalars
	case spirv.OpTypeStruct:
		c.layOut(&t)
	case spirv.OpTypePointer:
		t.space, t.element = spirv.StorageClass(in[2]), c.types[in[3]]
	case spirv.OpTypeSampledImage:
		t.scalars = 2
	case spirv.OpTypeForwardPointer, spirv.OpTypeImage, spirv.OpTypeSampler, spirv.OpTypePipe, spirv.OpTypeReserveId,
		spirv.OpTypeEvent, spirv.OpTypeDeviceEvent, spirv.OpTypeQueue:
	default:
		return
	}
	if forward := c.types[in[1]]; forward != nil && t.isPointer() {
		*forward = t
	} else {
		c.types[in[1]] = &t
	}
}

// withPadding gives the components that a vector has room for.
func withPadding(length int) int {
	if length == 3 {
		return 4
	}
	return length
}

func (c *compiler) layOut(t *dataType) {
	_, packed := c.decoration(t.declaration[1], spirv.DecorationCPacked)
	t.size, t.align, t.scalars, t.length = 0, 1, 0, len(t.declaration)-2
	for _, id := range t.declaration[2:] {
		m := c.types[id]
		if !packed {
			t.size, t.align = alignUp(t.size, m.align), max(t.align, m.align)
		}
		t.members = append(t.members, member{m, t.size, t.scalars})
		t.size, t.scalars = t.size+m.size, t.scalars+m.scalars
	}
	t.size = alignUp(t.size, t.align)
}

func alignUp(n, align int) int { return (n + align - 1) / align * align }

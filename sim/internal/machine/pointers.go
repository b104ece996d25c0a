package machine

import (
	"github.com/oclcc/oclcc/sim/internal/alu"
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/sim/internal/race"
	"github.com/oclcc/oclcc/spirv"
)

func (c *compiler) memory(in spirv.Instruction) (value, bool) {
	switch op := in.Op(); op {
	case spirv.OpVariable:
		pointer := c.privateVariable(in[2])
		if t := c.types[in[1]].element; len(in) > 4 {
			c.storeObject(pointer, t, c.value(in[4]), natural(t))
		}
		return value{pointer}, true
	case spirv.OpLifetimeStart:
		c.forget(c.scalar(in[1]))
	case spirv.OpLifetimeStop:
	case spirv.OpLoad:
		if c.typeOf(in[3]).space == spirv.StorageClassInput {
			return c.value(in[3])[:c.types[in[1]].scalars], true
		}
		a := accessOf(c.types[in[1]].align, in[4:])
		c.observesOrder = c.observesOrder || a.kind == race.Volatile && mayBeGlobal(c.typeOf(in[3]))
		return c.loadObject(c.scalar(in[3]), c.types[in[1]], a), true
	case spirv.OpStore:
		if c.view.Definition(in[2]).Op() == spirv.OpUndef && c.view.Definition(in[1]).Op() == spirv.OpVariable && c.forget(c.scalar(in[1])) {
			break // as oclcc marks a declaration in a loop
		}
		c.storeObject(c.target(in[1]), c.typeOf(in[2]), c.value(in[2]), accessOf(c.typeOf(in[2]).align, in[3:]))
	case spirv.OpCopyMemory:
		t := c.typeOf(in[1]).element
		c.copyMemory(c.target(in[1]), c.scalar(in[2]), c.constant(uint64(t.size)), t, accessOf(1, in[3:]).align)
	case spirv.OpCopyMemorySized:
		c.copyMemory(c.target(in[1]), c.scalar(in[2]), c.scalar(in[3]), c.typeOf(in[1]).element, accessOf(1, in[4:]).align)
	case spirv.OpAccessChain, spirv.OpInBoundsAccessChain:
		return c.accessChain(c.value(in[3]), c.typeOf(in[3]), in[4:]), true
	case spirv.OpPtrAccessChain, spirv.OpInBoundsPtrAccessChain:
		base, t := c.value(in[3]), c.typeOf(in[3])
		if len(in) == 5 {
			t = c.types[in[1]] // the same, except where the Khronos translator counts bytes from a variable
		}
		if t.space != spirv.StorageClassInput {
			base = value{c.index(base[0], in[4], t.element.size)}
		}
		return c.accessChain(base, t, in[5:]), true
	case spirv.OpPtrDiff:
		bytes := c.integer(spirv.OpISub, 64, c.scalar(in[3]), c.scalar(in[4]))
		elements := c.integer(spirv.OpSDiv, 64, bytes, c.constant(uint64(c.typeOf(in[3]).element.size)))
		return value{c.resize(elements, 64, c.types[in[1]].bits)}, true
	case spirv.OpSizeOf:
		return value{c.constant(uint64(c.typeOf(in[3]).element.size))}, true
	case spirv.OpGenericCastToPtrExplicit:
		return value{c.castTo(spirv.StorageClass(in[4]), c.scalar(in[3]))}, true
	case spirv.OpGenericPtrMemSemantics:
		return value{c.mapLanes(c.scalar(in[3]), (*group).semanticsOf)}, true
	default:
		return nil, false
	}
	return nil, true
}

// privateVariable starts the life of a variable. With no recursion, all the inlined copies of a function can share one.
func (c *compiler) privateVariable(id spirv.ID) reg {
	if c.privateTags[id] == 0 {
		c.privateTags[id] = c.addVariable(c.newVariable(id))
	}
	pointer := c.constant(addressOf(c.privateTags[id]))
	c.forget(pointer)
	return pointer
}

// forget makes a private variable unset, or reports that the pointer is not known to be one.
func (c *compiler) forget(pointer reg) bool {
	address := c.constants[pointer]
	tag := tagOf(address)
	if address != addressOf(tag) || c.tagged[tag].space != spirv.StorageClassFunction {
		return false
	}
	c.emit(0, nil, func(g *group, _ *instruction) {
		r := &g.regions[tag]
		for _, s := range g.spans {
			r.forget(uint64(s.from)*r.stride, uint64(s.to)*r.stride)
		}
	})
	return true
}

func (c *compiler) accessChain(base value, pointer *dataType, indices []spirv.ID) value {
	if pointer.space == spirv.StorageClassInput && len(indices) > 0 {
		return value{c.pick(base, c.scalar(indices[0]))}
	}
	t := pointer.element
	for _, index := range indices {
		if t.op() == spirv.OpTypeStruct {
			m := t.member(int(c.literal(index)))
			base, t = value{c.offset(base[0], m.offset)}, m.dataType
		} else {
			base, t = value{c.index(base[0], index, t.element.size)}, t.element
		}
	}
	return base
}

func (c *compiler) offset(pointer reg, bytes int) reg {
	return c.advance(pointer, c.constant(uint64(bytes)), 64, 1)
}

func (c *compiler) index(pointer reg, index spirv.ID, stride int) reg {
	return c.advance(pointer, c.scalar(index), c.typeOf(index).bits, stride)
}

// advance moves a pointer by a signed index that has so many bits, times a stride.
func (c *compiler) advance(pointer, index reg, bits, stride int) reg {
	if index == zero {
		return pointer
	}
	return c.derive(c.apply(alu.Advance(number.Width(bits), int64(stride)), 64, pointer, index), pointer)
}

// derive records that a pointer points where one of its sources does.
func (c *compiler) derive(pointer reg, sources ...reg) reg {
	c.sources[pointer] = append(c.sources[pointer], sources...)
	return pointer
}

// mapLanes applies a function of the group's memory to each lane. What is unset stays so.
func (c *compiler) mapLanes(x reg, f func(*group, uint64) uint64) reg {
	result := c.newValue(1)
	c.add(instruction{out: result, in: value{x}, pure: true, run: func(g *group, in *instruction) {
		if from := &g.registers[in.in[0]]; from.isUniform {
			g.setAll(in.out[0], f(g, from.one[0]))
		} else {
			to := g.output(in.out[0])
			for lane := range g.lanes() {
				to[lane] = f(g, from.lanes[lane])
			}
		}
		if origin, isTainted := g.originOf(in.in[0]); isTainted {
			g.taintActive(in.out[0], g.unsetBits(in.in[0]), origin)
		}
	}})
	return result[0]
}

// mapPointer passes a pointer between its form in registers and that in memory and integers.
func (c *compiler) mapPointer(pointer reg, convert func(*launch, uint64) uint64) reg {
	if address, isConstant := c.constants[pointer]; isConstant && (address == 0 || tagOf(address) != 0) {
		return pointer
	}
	return c.mapLanes(pointer, func(g *group, x uint64) uint64 { return convert(g.launch, x) })
}

func (g *group) spaceOf(pointer uint64) spirv.StorageClass {
	if r, _ := g.regionOf(pointer); r != nil {
		return r.space
	}
	return spirv.StorageClassCrossWorkgroup
}

func (c *compiler) castTo(space spirv.StorageClass, pointer reg) reg {
	return c.derive(c.mapLanes(pointer, func(g *group, x uint64) uint64 {
		return x * number.Bool(g.spaceOf(x) == space)
	}), pointer)
}

func (g *group) semanticsOf(pointer uint64) uint64 {
	if g.spaceOf(pointer) == spirv.StorageClassWorkgroup {
		return uint64(spirv.MemorySemanticsWorkgroupMemory)
	}
	return uint64(spirv.MemorySemanticsCrossWorkgroupMemory)
}

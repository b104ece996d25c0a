package machine

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/oclcc/oclcc/sim/internal/memory"
	"github.com/oclcc/oclcc/spirv"
)

// A variable is what a tag stands for.
type variable struct {
	name string
	// argument is -1 unless it is one.
	argument          int
	space             spirv.StorageClass
	size, elementSize int
	isImported        bool
	// padding has ones in the bytes of an element that belong to no member, and which always count as set.
	padding []byte
	// buffer is that of a program-scope variable.
	buffer *memory.Buffer
}

func (v *variable) String() string {
	switch {
	case v.argument >= 0 && v.name != "":
		return fmt.Sprintf("argument %d ('%s')", v.argument, v.name)
	case v.argument >= 0:
		return fmt.Sprintf("argument %d", v.argument)
	case v.name != "":
		return "'" + v.name + "'"
	}
	return "an unnamed allocation"
}

func (c *compiler) newVariable(id spirv.ID) *variable {
	pointer := c.typeOf(id)
	element := pointer.element
	for element.op() == spirv.OpTypeArray {
		element = element.element
	}
	v := &variable{
		name: c.debug.variable(id), argument: -1,
		space: pointer.space, size: pointer.element.size, elementSize: max(element.size, 1),
	}
	v.isImported = slices.ContainsFunc(c.decorations[id], func(d spirv.Instruction) bool {
		return spirv.Decoration(d[0]) == spirv.DecorationLinkageAttributes && spirv.LinkageType(d[len(d)-1]) == spirv.LinkageTypeImport
	})
	if v.size > maxGroupMemory {
		c.refuse("%v has more than %d bytes", v, maxGroupMemory)
	} else if !mayBeGlobal(pointer) {
		v.padding = paddingOf(element)
	}
	return v
}

// paddingOf gives nil for a type with no padding.
func paddingOf(t *dataType) []byte {
	padding := bytes.Repeat([]byte{0xff}, t.size)
	t.leaves(func(leaf member) { clear(padding[leaf.offset:][:leaf.usedSize()]) })
	if !slices.Contains(padding, 0xff) {
		return nil
	}
	return padding
}

func (c *compiler) addVariable(v *variable) (tag int) {
	if c.tagged = append(c.tagged, v); len(c.tagged) > maxTag {
		c.refuse("it has more than %d variables", maxTag)
	}
	return len(c.tagged) - 1
}

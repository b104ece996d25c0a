package machine

import "github.com/oclcc/oclcc/spirv"

// effects gathers what a kernel does to global memory. Memory that it never writes can have no race, and atomic
// operations that commute need not wait for their turn.
type effects struct {
	// A pointer is a parameter, whose tag is in roots, or comes from its sources, or may point anywhere.
	roots   map[reg]int
	sources map[reg][]reg
	targets []reg

	updates []update
	// observesOrder is set by anything else that could tell in which order the groups come.
	observesOrder bool
}

// An update is a relaxed atomic operation on integers. Those of one class commute.
type update struct {
	class  spirv.Op
	bits   int
	result reg
}

func mayBeGlobal(pointer *dataType) bool {
	return pointer.space != spirv.StorageClassFunction && pointer.space != spirv.StorageClassWorkgroup
}

// target gives a pointer that is written through.
func (c *compiler) target(id spirv.ID) reg {
	if mayBeGlobal(c.typeOf(id)) {
		c.targets = append(c.targets, c.scalar(id))
	}
	return c.scalar(id)
}

func (c *compiler) writtenTags() map[int]bool {
	written, seen := map[int]bool{}, map[reg]bool{zero: true, unset: true}
	for rest := c.targets; len(rest) > 0; rest = rest[1:] {
		r := rest[0]
		if seen[r] {
			continue
		}
		seen[r] = true
		if address, ok := c.constants[r]; ok {
			written[tagOf(address)] = true
		} else if sources := c.sources[r]; sources != nil {
			rest = append(rest, sources...)
		} else {
			written[c.roots[r]] = true
		}
	}
	return written
}

func (c *compiler) atomicsCommute(uses []int) bool {
	for _, u := range c.updates {
		if first := c.updates[0]; uses[u.result] > 0 || u.class != first.class || u.bits != first.bits {
			return false
		}
	}
	return !c.observesOrder && !c.synchronizes
}

package machine

import (
	"github.com/oclcc/oclcc/sim/internal/alu"
	"github.com/oclcc/oclcc/spirv"
)

// A reg numbers a register, which holds one scalar for each work-item.
type reg int32

// A value is the registers of a SPIR-V value's scalars, in order.
type value []reg

// code is a compiled kernel.
type code struct {
	// blocks has those of a loop together, and otherwise each before all that it leads to.
	blocks []*block
	places []place

	// lasting says for each register whether it is used beyond the block that writes it.
	lasting    []bool
	constants  map[reg]uint64
	parameters []value

	// tagged has the variable of each tag: the program's, then one for each parameter, and then those in private memory.
	tagged []*variable
	// written has the tags of the global memory that the kernel may write. Tag 0 stands for all of it.
	written map[int]bool
	// takesTurns is set if results can depend on the order of the groups.
	takesTurns bool
	// synchronizes is set if the kernel may release or acquire.
	synchronizes bool
	// pollsLocalMemory is set if the kernel may use local memory for a lock, a flag or a best value, with atomic
	// operations that a volatile access can stand in for or try ahead of. If it only counts there, volatile excuses nothing.
	pollsLocalMemory bool
	// knowsGroups is set if results can depend on how the work-items are grouped.
	knowsGroups bool
}

type block struct {
	index int
	code  []instruction
	// meeting is set if the work-items of a group or sub-group must all enter together.
	meeting *meeting
	// endsLoop marks the block that every way back to a loop's header goes through.
	endsLoop bool

	// The selector picks an exit: through cases, where the first is the default, or else by its value as an index.
	selector reg
	cases    map[uint64]int
	exits    []exit
	site     site
}

// An exit gives values to the phis of a block and goes there. With no target it ends the work-item.
type exit struct {
	moves  []instruction
	target *block
}

type instruction struct {
	run     func(*group, *instruction)
	out, in []reg
	site    site
	// pure marks an instruction that does nothing but give its one result.
	pure bool
	// unused has a bit for each of the first results that nothing needs.
	unused uint16

	// These are for arithmetic. The mask has a one for each bit of the result.
	op   alu.Op
	mask uint64
}

// A meeting is a barrier or a group function.
type meeting struct {
	scope spirv.Scope
	what  string
	site  site
	// inStep is set if work-items that come at different times must be in different iterations of some loop.
	inStep bool
}

// mostSteps bounds the instructions that a work-item runs. It gives 0 if the kernel may loop, or wait for anything.
func (c *code) mostSteps() (steps int) {
	for _, b := range c.blocks {
		if c.takesTurns || b.endsLoop || b.meeting != nil {
			return 0
		}
		steps += 1 + len(b.code)
	}
	return steps
}

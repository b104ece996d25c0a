package machine

import (
	"slices"

	"github.com/oclcc/oclcc/sim/internal/alu"
	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/spirv"
)

// A frame is the state of one inlined call.
type frame struct {
	*layout
	locals map[spirv.ID]value
	starts map[step]*block
	// outOfStep is set inside a loop, here or in a caller, that work-items may go through at their own pace.
	outOfStep bool
	// The call leaves its value in result, and goes on in after. The kernel itself has neither.
	result value
	after  *block
}

func (c *compiler) begin(b *block) {
	b.index, c.block, c.blocks = len(c.blocks), b, append(c.blocks, b)
}

// continueIn ends the current block with a jump to a new one.
func (c *compiler) continueIn(b *block) {
	c.block.exits = []exit{{target: b}}
	c.begin(b)
}

// inline compiles a function's body at the end of the current block, and gives its result.
func (c *compiler) inline(f *spirv.Function, arguments []value) value {
	l, caller, from := c.layoutOf(f), c.frame, c.place
	if l.isOpen {
		return c.refuse("'%s' calls itself", c.debug.function(f.ID))
	}
	l.isOpen = true
	defer func() { l.isOpen, c.frame, c.place = false, caller, from }()
	c.frame = frame{layout: l, locals: map[spirv.ID]value{}, starts: map[step]*block{}}
	if c.place = (place{function: f.ID, caller: c.here()}); caller.layout != nil {
		c.result, c.after = c.newValue(c.typeOf(f.ID).registers()), &block{}
	}
	c.bind(f, arguments)

	for i, s := range l.steps {
		if start := c.starts[s]; start != nil {
			c.begin(start)
		}
		if s.loop != nil {
			c.block.endsLoop, c.block.exits = true, []exit{{target: c.start(step{block: s.loop.Header})}}
			continue
		}
		c.outOfStep = caller.outOfStep || !l.keepsInStep(s.block)
		c.body(s.block)
		switch end := s.block.Terminator(); {
		case c.err != nil:
			return nil
		case c.after != nil && l.returnsAtEnd && i == len(l.steps)-1:
			return c.values(end[1:])
		case end.Op() != spirv.OpBranch || !c.fallsInto(s.block, l.steps[i+1:]):
			c.leave(s.block)
		}
	}
	if c.after != nil {
		c.begin(c.after)
	}
	return c.result
}

func (c *compiler) bind(f *spirv.Function, arguments []value) {
	for _, in := range f.Head {
		if in.Op() == spirv.OpLine {
			c.moveTo(in)
		}
	}
	for i, id := range f.Parameters() {
		if c.locals[id] = arguments[i]; c.isByValue(id) {
			t := c.typeOf(id).element
			c.locals[id] = value{c.privateVariable(id)}
			c.copyMemory(c.scalar(id), arguments[i][0], c.constant(uint64(t.size)), t, 1)
		}
	}
}

func (c *compiler) start(s step) *block {
	if c.starts[s] == nil {
		c.starts[s] = &block{}
	}
	return c.starts[s]
}

// fallsInto reports whether the next step can go on in the current block, being reached only from b, with no phi.
func (c *compiler) fallsInto(b *spirv.Block, rest []step) bool {
	to := b.Succs[0]
	return len(rest) > 0 && rest[0].block == to && len(to.Preds) == 1 && to.FirstOrdinary() == 0
}

func (c *compiler) body(b *spirv.Block) {
	if c.length += len(b.Code); c.length > maxInstructions {
		c.refuse("it has more than %d instructions once calls are inlined", maxInstructions)
	}
	for _, in := range b.Code[:len(b.Code)-1] {
		result := c.translate(in)
		if c.err != nil {
			return
		}
		if id, _ := in.Result(); id != 0 {
			c.locals[id] = result
		}
	}
}

// leave compiles a terminator.
func (c *compiler) leave(b *spirv.Block) {
	in, ending := b.Terminator(), c.block
	to := func(label spirv.ID) { ending.exits = append(ending.exits, c.edge(b, c.view.BlockOf(label))) }
	ending.site = c.here()
	switch in.Op() {
	case spirv.OpBranch:
		to(in[1])
	case spirv.OpBranchConditional:
		ending.selector = c.scalar(in[1])
		to(in[3])
		to(in[2])
	case spirv.OpSwitch:
		ending.selector, ending.cases = c.scalar(in[1]), map[uint64]int{}
		to(in[2])
		words, mask := c.view.CaseWords(in), number.Width(c.typeOf(in[1]).bits).Mask()
		for choice := range slices.Chunk(in[3:], words+1) {
			ending.cases[(uint64(choice[0])|uint64(choice[1])<<32)&mask] = len(ending.exits)
			to(choice[words])
		}
	case spirv.OpUnreachable:
		c.trap("reached code that was declared unreachable", zero)
		ending.exits = []exit{{}}
	default:
		ending.exits = []exit{{c.moves(c.result, c.values(in[1:])), c.after}}
	}
}

func (c *compiler) edge(from, to *spirv.Block) exit {
	target := c.start(step{block: to})
	if loop := c.loops.Of(to); loop != nil && loop.Header == to && loop.Contains(from) {
		target = c.start(step{loop: loop})
	} else if c.after == nil && onlyReturns(to) {
		return exit{} // the sooner work-items end, the sooner the rest count as the whole group
	}
	var phis, incoming value
	for _, in := range to.Code[:to.FirstOrdinary()] {
		for i := 3; in.Op() == spirv.OpPhi && i < len(in); i += 2 {
			if in[i+1] == from.Label {
				phis, incoming = append(phis, c.phi(in)...), append(incoming, c.value(in[i])...)
				break
			}
		}
	}
	return exit{c.moves(phis, incoming), target}
}

func (c *compiler) phi(in spirv.Instruction) value {
	if c.locals[in[2]] == nil {
		c.locals[in[2]] = c.newValue(c.types[in[1]].registers())
	}
	return c.locals[in[2]]
}

// moves gives instructions that copy registers as if all at once.
func (c *compiler) moves(to, from value) []instruction {
	move := func(to, from reg) instruction {
		c.derive(to, from)
		return instruction{run: (*group).compute, out: []reg{to}, in: []reg{from, zero, zero}, op: alu.Copy(), mask: ^uint64(0), pure: true}
	}
	var saves, moves []instruction
	overwritten := map[reg]bool{}
	for i, source := range from {
		if source == to[i] {
			continue
		}
		if overwritten[source] {
			source = c.newReg()
			saves = append(saves, move(source, from[i]))
		}
		moves, overwritten[to[i]] = append(moves, move(to[i], source)), true
	}
	return append(saves, moves...)
}

func (c *compiler) control(in spirv.Instruction) (value, bool) {
	switch in.Op() {
	case spirv.OpLine, spirv.OpNoLine:
		c.moveTo(in)
	case spirv.OpNop, spirv.OpLoopMerge, spirv.OpSelectionMerge:
	case spirv.OpPhi:
		return c.phi(in), true
	case spirv.OpAssumeTrueKHR:
		c.trap("an assumption is false", c.scalar(in[1]))
	case spirv.OpFunctionCall:
		if c.debug.names[in[3]] == spirv.TrapName {
			c.trap("the kernel trapped", zero)
		}
		if callee := c.view.Function(in[3]); len(callee.Blocks) > 0 {
			return c.inline(callee, c.operands(in[4:])), true
		}
		return c.callImported(in), true
	default:
		return nil, false
	}
	return nil, true
}

// trap makes it a fault for a condition to be false.
func (c *compiler) trap(message string, condition reg) {
	c.emit(0, value{condition}, func(g *group, in *instruction) {
		for lane := range g.lanes() {
			if g.at(in.in[0], lane) == 0 {
				g.fail(fault.Trap, lane, "%s", message)
			}
		}
	})
}

package machine

import (
	"fmt"
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// maxInstructions bounds a kernel after inlining.
const maxInstructions = 1 << 22

// A compiler makes the code of one kernel.
type compiler struct {
	*Program
	*code
	frame
	kernel *Kernel
	err    error

	block         *block
	place         place
	regs, length  int
	constantRegs  map[uint64]reg
	globals       map[spirv.ID]value
	builtIns      map[spirv.BuiltIn]value
	privateTags   map[spirv.ID]int
	loaded        map[reg]*transfer // by the first result of each load
	layouts       map[*spirv.Function]*layout
	isIrreducible bool
	effects
}

func newCompiler(p *Program) *compiler {
	return &compiler{
		Program: p, block: &block{}, regs: int(unset) + 1,
		code:         &code{places: []place{{}}, constants: map[reg]uint64{zero: 0}},
		constantRegs: map[uint64]reg{0: zero}, globals: map[spirv.ID]value{}, builtIns: map[spirv.BuiltIn]value{},
		privateTags: map[spirv.ID]int{}, loaded: map[reg]*transfer{}, layouts: map[*spirv.Function]*layout{},
		effects: effects{sources: map[reg][]reg{}, roots: map[reg]int{}},
	}
}

func (k *Kernel) compile() (_ *code, err error) {
	defer refuseMalformed(&err)
	c := newCompiler(k.program)
	c.kernel, c.tagged = k, slices.Clone(k.program.variables)
	c.begin(c.block) // for the built-in variables
	c.continueIn(&block{})
	c.declareParameters()
	c.inline(k.function, c.parameters)
	if c.err != nil {
		return nil, fmt.Errorf("kernel '%s': %w", k.Name, c.err)
	}
	uses := c.dropUnused()
	c.written, c.takesTurns = c.writtenTags(), !c.atomicsCommute(uses)
	c.knowsGroups = c.knowsGroups || c.takesTurns || k.LocalSize > 0 || c.asksAboutGroups(uses)
	c.allocateRegisters()
	k.steps.Store(int64(c.mostSteps()))
	return c.code, nil
}

// refuse records the first reason that a module cannot be run, and gives a value to go on with.
func (c *compiler) refuse(format string, args ...any) value {
	if c.err == nil {
		c.err = fmt.Errorf("the simulator cannot run the module: "+format, args...)
	}
	return make(value, 16)
}

func (c *compiler) declareParameters() {
	for i, id := range c.kernel.function.Parameters() {
		p, t := c.kernel.Parameters[i], c.typeOf(id)
		v := c.newValue(t.registers())
		c.roots[v[0]] = c.addVariable(&variable{name: p.Name, argument: i, space: t.space, elementSize: max(p.Size, 1)})
		c.parameters, c.knowsGroups = append(c.parameters, v), c.knowsGroups || p.Kind == LocalParameter
	}
}

func (c *compiler) newReg() reg {
	c.regs++
	return reg(c.regs - 1)
}

func (c *compiler) newValue(scalars int) value {
	v := make(value, scalars)
	for i := range v {
		v[i] = c.newReg()
	}
	return v
}

// add puts an instruction at the end of the current block.
func (c *compiler) add(in instruction) {
	// Registers are renumbered in place, so no two instructions may share a list.
	in.site, in.out, in.in = c.here(), slices.Clone(in.out), slices.Clone(in.in)
	c.block.code = append(c.block.code, in)
}

// emit adds an instruction that has an effect, and gives its results.
func (c *compiler) emit(results int, operands value, run func(*group, *instruction)) value {
	out := c.newValue(results)
	c.add(instruction{run: run, out: out, in: operands})
	return out
}

func (c *compiler) value(id spirv.ID) value {
	if v, ok := c.locals[id]; ok {
		return v
	}
	v, ok := c.globals[id]
	if !ok {
		c.globals[id] = nil // ends a cycle
		v = c.global(id)
		c.globals[id] = v
	}
	return v
}

func (c *compiler) scalar(id spirv.ID) reg { return c.value(id)[0] }

// values joins the scalars of several values.
func (c *compiler) values(ids []spirv.ID) (all value) {
	for _, id := range ids {
		all = append(all, c.value(id)...)
	}
	return all
}

// translate compiles an instruction that does not end a block, and gives its result if it has one.
func (c *compiler) translate(in spirv.Instruction) value {
	type family func(spirv.Instruction) (value, bool)
	for _, amongWorkItems := range [...]family{c.atomic, c.collective, c.subGroup, c.pipe} {
		if result, ok := amongWorkItems(in); ok {
			c.knowsGroups = true
			return result
		}
	}
	for _, alone := range [...]family{c.composite, c.memory, c.conversion, c.control, c.extended, c.image, c.arithmetic} {
		if result, ok := alone(in); ok {
			return result
		}
	}
	return c.refuse("it uses %v", in.Op())
}

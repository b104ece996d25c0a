package machine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/sim/internal/memory"
	"github.com/oclcc/oclcc/spirv"
)

// A Program is a module with its program-scope variables. It is safe for concurrent use.
type Program struct {
	Kernels []*Kernel
	// GlobalSize is the bytes in the program's variables in global memory.
	GlobalSize int

	view        *spirv.View
	isFromOclcc bool
	debug       debugInfo
	decorations map[spirv.ID][]spirv.Instruction // each from its kind on
	types       map[spirv.ID]*dataType
	// variables are those outside functions, by their tags. Tag 0 is for pointers to no variable.
	variables []*variable
	tags      map[spirv.ID]int
}

// Load opens a module. It fails if a kernel uses a function or a variable that the module imports. Specialisations
// gives the bits of specialisation constants by their SpecId.
func Load(module []byte, specialisations map[uint32]uint64) (_ *Program, err error) {
	m, err := spirv.Read(module)
	if err != nil {
		return nil, err
	}
	if m.Addressing != spirv.AddressingModelPhysical64 {
		return nil, errors.New("the simulator has 64-bit addresses, and the module does not")
	}
	view, err := m.View()
	if err != nil {
		return nil, err
	}
	defer refuseMalformed(&err)
	p := &Program{
		view: view, debug: readDebugInfo(view), decorations: readDecorations(view),
		types: map[spirv.ID]*dataType{}, variables: []*variable{{}}, tags: map[spirv.ID]int{},
	}
	if err := p.readGlobals(specialisations); err != nil {
		return nil, err
	}
	description, _ := descriptor.Decode(m.Strings) // another compiler's module has none
	p.isFromOclcc = description != nil
	footprints := map[*spirv.Function]*footprint{}
	for _, entry := range m.EntryPoints {
		k := p.newKernel(entry, description)
		if err := k.measure(footprints); err != nil {
			return nil, err
		}
		p.Kernels = append(p.Kernels, k)
	}
	return p, nil
}

// refuseMalformed makes an error of the panic that comes of operands of the wrong number or type. That spares the
// compiler a copy of the validator.
func refuseMalformed(err *error) {
	if problem := recover(); problem != nil {
		*err = fmt.Errorf("the simulator cannot make sense of the module, which spirv-val may explain: %v", problem)
	}
}

func readDecorations(view *spirv.View) map[spirv.ID][]spirv.Instruction {
	all := map[spirv.ID][]spirv.Instruction{}
	for in := range slices.Concat(view.Preamble()...).Instructions() {
		switch in.Op() {
		case spirv.OpDecorate:
			all[in[1]] = append(all[in[1]], in[2:])
		case spirv.OpGroupDecorate:
			for _, target := range in[2:] {
				all[target] = append(all[target], all[in[1]]...)
			}
		}
	}
	return all
}

// decoration gives the first operand of a decoration of id.
func (p *Program) decoration(id spirv.ID, kind spirv.Decoration) (operand spirv.ID, found bool) {
	for _, d := range p.decorations[id] {
		if spirv.Decoration(d[0]) == kind {
			return d.Operand(1), true
		}
	}
	return 0, false
}

// isByValue reports whether a parameter points to a copy of an aggregate.
func (p *Program) isByValue(parameter spirv.ID) bool {
	return slices.ContainsFunc(p.decorations[parameter], func(d spirv.Instruction) bool {
		return spirv.Decoration(d[0]) == spirv.DecorationFuncParamAttr && d[1] == spirv.ID(spirv.FunctionParameterAttributeByVal)
	})
}

func (p *Program) readGlobals(specialisations map[uint32]uint64) error {
	c := newCompiler(p)
	for in := range p.view.Globals().Instructions() {
		id, _ := in.Result()
		switch in.Op() {
		case spirv.OpSpecConstant, spirv.OpSpecConstantTrue, spirv.OpSpecConstantFalse:
			number, isNumbered := p.decoration(id, spirv.DecorationSpecId)
			if bits, isGiven := specialisations[uint32(number)]; isNumbered && isGiven {
				specialise(p.view.Definition(id), bits)
			}
		case spirv.OpVariable:
			if p.typeOf(id).space != spirv.StorageClassInput {
				p.tags[id] = len(p.variables)
				p.variables = append(p.variables, c.newVariable(id))
			}
		default:
			c.declareType(in)
		}
	}
	for id, tag := range p.tags {
		v := p.variables[tag]
		if v.space == spirv.StorageClassWorkgroup || c.err != nil {
			continue
		}
		v.buffer = memory.Wrap(memory.Allocate(v.size))
		if initialiser := p.view.Definition(id).Operand(4); initialiser != 0 {
			c.writeConstant(v.buffer.Bytes(), p.typeOf(id).element, initialiser)
		}
		if v.space == spirv.StorageClassCrossWorkgroup {
			p.GlobalSize += v.size
		}
	}
	return c.err
}

func specialise(constant spirv.Instruction, bits uint64) {
	switch {
	case constant.Op() == spirv.OpSpecConstant:
		copy(constant[3:], []spirv.ID{spirv.ID(bits), spirv.ID(bits >> 32)})
	case bits != 0:
		constant[0] = constant[0]&^0xffff | spirv.ID(spirv.OpSpecConstantTrue)
	default:
		constant[0] = constant[0]&^0xffff | spirv.ID(spirv.OpSpecConstantFalse)
	}
}

package spirv

import (
	"encoding/binary"
	"strings"
)

// Verify is [Read] for a module that is going to a driver, which may crash on a bad
// one. It refuses one of oclcc's that has been damaged, and any whose structure is
// broken. It is no validator: it allows all that drivers are known to tolerate.
func Verify(data []byte) (*Module, error) {
	m, err := Read(data)
	if err != nil {
		return nil, err
	}
	sealed, err := m.checkSeal(data)
	if err == nil && !sealed {
		err = m.checkStructure(binary.LittleEndian.Uint32(data[16:]))
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Module) checkStructure(schema uint32) error {
	if schema != 0 || m.Version&0xFF0000FF != 0 {
		return truncated("its header has bits set that must be zero")
	}
	v, err := m.View()
	if err != nil {
		return err
	}
	c := verifier{View: v}
	for in := range m.Code.Instructions() {
		if in.Op().entry() != nil {
			continue
		}
		if len(m.Extensions) == 0 {
			return truncated("it has an instruction with the unknown opcode %d, and no extension", in.Op())
		}
		// A vendor's instruction may define any id.
		c.partlyKnown = true
	}
	for _, section := range [...]int{secEntryPoints, secExecutionModes, secGlobals} {
		for in := range v.sections[section].Instructions() {
			c.instruction(in, nil)
		}
	}
	for _, f := range v.Functions {
		c.function(f)
	}
	return c.err
}

// A verifier keeps the first fault that it finds.
type verifier struct {
	*View
	partlyKnown bool
	err         error
}

func (c *verifier) require(holds bool, in Instruction, problem string) {
	if !holds && c.err == nil {
		c.err = truncated("an %v %s", in.Op(), problem)
	}
}

// is reports whether an instruction, which may be a missing definition, can be of a kind.
func (c *verifier) is(in Instruction, kind bool) bool {
	return kind || c.partlyKnown && in.Op() == OpNop
}

func (op Op) declaresType() bool { return strings.HasPrefix(op.String(), "OpType") }

func (c *verifier) function(f *Function) {
	for _, in := range f.Head {
		c.instruction(in, nil)
	}
	head := c.Definition(f.ID)
	signature := c.Definition(head.Operand(4))
	c.require(signature.Op() == OpTypeFunction && len(f.Parameters()) == len(signature)-3, head, "does not match its type")
	for b, in := range f.Instructions() {
		c.instruction(in, b)
	}
}

// instruction takes a nil block for one that is in none.
func (c *verifier) instruction(in Instruction, block *Block) {
	op := in.Op()
	e := op.entry()
	if e == nil {
		return
	}
	id, typ := in.Result()
	if len(e.operands) > 0 && e.operands[0] <= kindResult {
		c.require(id != 0, in, "has no result")
	}
	if len(e.operands) > 0 && e.operands[0] == kindResultType {
		c.require(c.is(c.Definition(typ), c.Definition(typ).Op().declaresType()), in, "has a result type that is no type")
	}
	c.Operands(in, func(operand *ID) { c.operand(in, id, *operand, block) })
	switch op {
	case OpLoad:
		c.pointer(in, 3)
	case OpStore:
		c.pointer(in, 1)
		c.require(len(in) >= 3, in, "has no value")
	case OpAccessChain, OpInBoundsAccessChain, OpPtrAccessChain, OpInBoundsPtrAccessChain:
		c.pointer(in, 3)
	case OpVariable:
		c.pointer(in, 2)
	case OpFunctionCall:
		callee := c.Function(in.Operand(3))
		c.require(callee != nil && len(callee.Parameters()) == len(in)-4, in, "does not match its function")
	case OpPhi:
		c.require(len(in)%2 == 1, in, "has a value with no block")
	case OpExtInst:
		std, isStd := c.StdOf(in)
		c.require(c.Definition(in.Operand(3)).Op() == OpExtInstImport && (!isStd || find(stdInstructions[:], uint32(std)) != nil), in, "calls no known function")
	}
}

func (c *verifier) operand(in Instruction, result, operand ID, block *Block) {
	op, definition := in.Op(), c.Definition(operand)
	c.require(c.is(definition, definition.Op() != OpNop), in, "uses an id that is not defined")
	c.require(operand != result || op == OpPhi, in, "uses its own result")
	if home := c.BlockOf(operand); home != nil {
		c.require(block != nil && home.Function == block.Function, in, "uses an id from inside another function")
		namesBlocks := op.IsTerminator() || op == OpPhi || op == OpLoopMerge || op == OpSelectionMerge
		c.require(namesBlocks || definition.Op() != OpLabel, in, "uses a label as a value")
	} else if block != nil && op != OpExtInst {
		c.require(!definition.Op().declaresType(), in, "uses a type as a value")
	}
}

func (c *verifier) pointer(in Instruction, operand int) {
	typ := c.TypeOf(in.Operand(operand))
	c.require(c.is(typ, strings.Contains(typ.Op().String(), "Pointer")), in, "needs a pointer, and has none")
}

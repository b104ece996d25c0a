package spirv

import (
	"slices"

	"github.com/oclcc/oclcc/internal/slab"
)

// A View is a module taken apart into functions and blocks, to analyse, change and put together again. Its Builder
// holds all that lies outside functions, and makes new ids, types, constants and decorations.
//
// Instructions are the view's own copy, and those in functions may be changed in place. After adding, moving or
// removing instructions or blocks, or changing a branch, call [Function.Refresh]. A function remembers its analyses until
// then, so a view is for one goroutine at a time.
type View struct {
	*Builder
	// Functions has those without bodies first, as a module does.
	Functions []*Function

	definitions []definition // by id
	// functions has all that were ever in Functions, and numbers one more than the place there of each, by id.
	functions []*Function
	numbers   []int32
	// spare is room for the words of new instructions.
	spare    Code
	blocks   slab.Of[Block]
	outline  []ID // room for [Function.link]
	searches int  // counts those for callees
	indexed  int  // how much of the section of globals is in definitions
}

type definition struct {
	in    Instruction
	block *Block
}

// View opens the module's functions. It fails if they are not made of whole blocks, or if an id is out of range or
// defined twice.
func (m *Module) View() (*View, error) {
	own := *m
	own.Code = slices.Clone(m.Code)
	return own.Open()
}

// Open is View for a module whose Code is of no further use, and need not be copied.
func (m *Module) Open() (*View, error) {
	if m.Bound > MaxBound {
		return nil, truncated("it claims %d ids", m.Bound)
	}
	const usualNewIDs = 16 << 10
	b := &Builder{bound: m.Bound, version: m.Version, extensions: slices.Clone(m.Extensions)}
	v := &View{Builder: b, definitions: make([]definition, m.Bound, m.Bound+min(m.Bound, usualNewIDs)+64), numbers: make([]int32, m.Bound)}
	clear(v.definitions) // a fresh page that is read first faults again when it is written
	functions := b.adopt(m.Code)
	v.indexed, b.unique.unindexed = len(b.sections[secGlobals]), len(b.sections[secGlobals])
	for in := range m.Code[:len(m.Code)-len(functions)].Instructions() {
		if !v.claim(in) {
			return nil, misnumbered(in)
		}
	}
	code := make([]Instruction, 0, m.inFunctions) // only lines and other debugging notes are left in it at the end
	for in := range functions.Instructions() {
		switch {
		case !v.claim(in):
			return nil, misnumbered(in)
		case in.Op() != OpFunctionEnd:
			code = append(code, in)
		default:
			if err := v.openFunction(code); err != nil {
				return nil, err
			}
			code = code[len(code):]
		}
	}
	return v, nil
}

// claim defines an instruction's result, and reports whether its id was free.
func (v *View) claim(in Instruction) bool {
	id, _ := in.Result()
	if id == 0 {
		return true
	} else if id >= v.bound || v.definitions[id].in != nil {
		return false
	}
	v.definitions[id].in = in
	return true
}

func misnumbered(in Instruction) error {
	id, _ := in.Result()
	return truncated("%%%d is out of range, or defined twice", id)
}

func (v *View) openFunction(code []Instruction) error {
	f := &Function{view: v}
	start := -1
	for i, in := range code {
		switch op := in.Op(); {
		case op == OpLabel && start < 0:
			b := v.blocks.New()
			b.Label, f.Blocks, start = in.Operand(1), append(f.Blocks, b), i+1
		case op == OpLabel, op == OpFunction && f.ID != 0:
			return truncated("a block of function %%%d has no end", f.ID)
		case op.IsTerminator() && start >= 0:
			f.Blocks[len(f.Blocks)-1].Code, start = code[start:i+1:i+1], -1
		case len(f.Blocks) == 0:
			if f.Head = code[: i+1 : i+1]; op == OpFunction {
				f.ID = in.Operand(2)
			}
		case start < 0 && op != OpLine && op != OpNoLine:
			return truncated("function %%%d has an %v outside its blocks", f.ID, op)
		}
	}
	if start >= 0 || f.ID == 0 {
		return truncated("function %%%d has no start, or its last block no end", f.ID)
	}
	v.list(f)
	return f.link()
}

// AddFunction adds a function with no blocks yet. Head is its OpFunction and its parameters.
func (v *View) AddFunction(head ...Instruction) *Function {
	f := &Function{view: v, ID: head[0][2], Head: head}
	v.list(f)
	f.Refresh()
	return f
}

func (v *View) list(f *Function) {
	v.Functions, v.functions = append(v.Functions, f), append(v.functions, f)
	v.numbers = append(v.numbers, make([]int32, max(0, int(f.ID)+1-len(v.numbers)))...)
	v.numbers[f.ID] = int32(len(v.functions))
}

func (v *View) define(in Instruction, block *Block) {
	if id, _ := in.Result(); id != 0 {
		if int(id) >= len(v.definitions) {
			v.definitions = append(v.definitions, make([]definition, int(v.bound)-len(v.definitions))...)
		}
		v.definitions[id] = definition{in, block}
	}
}

// noDefinition is an OpNop, which nothing may change.
var noDefinition = [...]ID{1<<16 | ID(OpNop)}

// Definition returns the instruction that defines id, or an OpNop if there is none.
func (v *View) Definition(id ID) Instruction {
	if int(id) < len(v.definitions) && v.definitions[id].in != nil {
		return v.definitions[id].in
	}
	return v.newDefinition(id)
}

// newDefinition looks among the globals that the builder has added.
func (v *View) newDefinition(id ID) Instruction {
	if id == 0 || v.indexed == len(v.sections[secGlobals]) {
		return noDefinition[:]
	}
	v.defineGlobals()
	return v.Definition(id)
}

func (v *View) defineGlobals() {
	for in := range v.sections[secGlobals][v.indexed:].Instructions() {
		v.define(in, nil)
	}
	v.indexed = len(v.sections[secGlobals])
}

// BlockOf returns the block that defines a value, or that a label starts. It is nil for a parameter and for whatever
// lies outside functions.
func (v *View) BlockOf(id ID) *Block {
	if int(id) >= len(v.definitions) {
		return nil
	}
	return v.definitions[id].block
}

// TypeOf returns the declaration of a value's type.
func (v *View) TypeOf(id ID) Instruction {
	_, typ := v.Definition(id).Result()
	return v.Definition(typ)
}

// Integer returns the bits of a scalar constant, or false if id is none.
func (v *View) Integer(id ID) (uint64, bool) {
	switch in := v.Definition(id); in.Op() {
	case OpConstant:
		return number(in[min(3, len(in)):]), true
	case OpConstantTrue:
		return 1, true
	case OpConstantFalse:
		return 0, true
	case OpConstantNull:
		return 0, v.TypeOf(id).Op() == OpTypeInt || v.TypeOf(id).Op() == OpTypeBool
	}
	return 0, false
}

// Function returns the function with this id, or nil.
func (v *View) Function(id ID) *Function {
	if int(id) >= len(v.numbers) || v.numbers[id] == 0 {
		return nil
	}
	return v.functions[v.numbers[id]-1]
}

// Preamble returns the sections before the types: capabilities, entry points, strings, names and decorations.
func (v *View) Preamble() []Code { return v.sections[:secGlobals] }

// Globals returns the types, constants and variables outside functions.
func (v *View) Globals() Code { return v.sections[secGlobals] }

// Bytes returns the module as it now is.
func (v *View) Bytes() ([]byte, error) {
	words := 0
	for _, f := range v.Functions {
		words += f.words
	}
	out, err := v.encode(words)
	if err != nil {
		return nil, err
	}
	for _, withBody := range [...]bool{false, true} {
		for _, f := range v.Functions {
			if (len(f.Blocks) > 0) == withBody {
				f.write(func(in Instruction) { out = appendWords(out, Code(in)) })
			}
		}
	}
	return out, nil
}

// Make returns a new instruction, and declares what the module needs for it.
func (v *View) Make(op Op, operands ...ID) Instruction {
	code := v.room(1 + len(operands))
	v.Emit(&code, op, operands...)
	return Instruction(code)
}

func (v *View) room(words int) (room Code) {
	const chunk = 512
	if words > len(v.spare) {
		v.spare = make(Code, max(words, chunk))
	}
	room, v.spare = v.spare[:0:words], v.spare[words:]
	return room
}

// MakeValue is Make for an instruction with a result, which it gives a new id.
func (v *View) MakeValue(op Op, typ ID, operands ...ID) (Instruction, ID) {
	code, id := v.room(3+len(operands)), v.NewID()
	v.EmitResult(&code, op, typ, id, operands...)
	v.define(Instruction(code), nil)
	return Instruction(code), id
}

// adopt takes into the sections all that precedes the functions of a module that was read, and returns the rest.
// A section that the module has in one piece is not copied.
func (b *Builder) adopt(code Code) Code {
	current, run := secCapabilities, 0
	endRun := func() {
		if s := &b.sections[current]; len(*s) == 0 {
			*s = code[:run:run]
		} else {
			*s = append(*s, code[:run]...)
		}
		code, run = code[run:], 0
	}
	for in := range code.Instructions() {
		if in.Op() == OpFunction {
			break
		}
		if section := b.note(in); section != current {
			endRun()
			current = section
		}
		run += len(in)
	}
	endRun()
	return code
}

// note records what the builder must know of an instruction that it adopts, and returns its section.
func (b *Builder) note(in Instruction) int {
	section := secGlobals
	switch in.Op() {
	case OpCapability:
		section = secCapabilities
	case OpExtension:
		section = secExtensions
	case OpExtInstImport:
		section = secImports
		if name, _ := in.StringAt(2); name == stdSetName {
			b.stdSet = in.Operand(1)
		}
	case OpMemoryModel:
		section = secMemoryModel
	case OpEntryPoint:
		section = secEntryPoints
	case OpExecutionMode, OpExecutionModeId:
		section = secExecutionModes
	case OpString, OpSource, OpSourceContinued, OpSourceExtension:
		section = secSources
	case OpName, OpMemberName:
		section = secNames
	case OpModuleProcessed, OpDecorate, OpMemberDecorate, OpDecorationGroup, OpGroupDecorate, OpGroupMemberDecorate,
		OpDecorateId, OpDecorateString, OpMemberDecorateString:
		section = secAnnotations
	case OpVariable:
		b.globals++
	}
	return section
}

package spirv

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// margin has room for a result, so that opcodes line up.
const margin = "               "

// Text returns the module in the assembly syntax of SPIRV-Tools. Named ids, types and integer constants get names;
// words that the grammar does not cover are written raw, as !N.
func (m *Module) Text() []byte {
	// A damaged header may claim any bound.
	p := printer{code: m.Code, ids: make([]idInfo, min(m.Bound, MaxBound)), names: []string{""}, taken: map[string]bool{}}
	p.visit = p.operand
	at := 0
	for in := range m.Code.Instructions() {
		p.learn(in, at)
		at += len(in)
	}
	const bytesPerWord = 11
	p.out = fmt.Appendf(make([]byte, 0, bytesPerWord*len(m.Code)), "; SPIR-V\n; Version: %v\n; Bound: %d\n", m.Version, m.Bound)
	for in := range m.Code.Instructions() {
		p.instruction(in)
	}
	return p.out
}

type printer struct {
	walker
	code  Code
	out   []byte
	ids   []idInfo
	names []string
	taken map[string]bool
}

// idInfo has 1 more than the offset of an id's definition, and the index of its name. Either is 0 for none.
type idInfo struct{ definition, name uint32 }

func (p *printer) info(id ID) idInfo {
	if int(id) >= len(p.ids) {
		return idInfo{}
	}
	return p.ids[id]
}

// learn records what an instruction defines, and names it if it can.
func (p *printer) learn(in Instruction, at int) {
	id, typ := in.Result()
	if id != 0 && int(id) < len(p.ids) {
		p.ids[id].definition = uint32(at) + 1
	}
	switch op := in.Op(); op {
	case OpName:
		name, _ := in.StringAt(2)
		p.name(in.Operand(1), name)
	case OpDecorate:
		if Decoration(in.Operand(2)) == DecorationBuiltIn {
			p.name(in.Operand(1), BuiltIn(in.Operand(3)).String())
		}
	case OpTypeVoid, OpTypeBool, OpTypeSampler, OpTypeImage, OpTypePipe, OpTypeEvent, OpTypeReserveId:
		p.name(id, strings.ToLower(strings.TrimPrefix(op.String(), "OpType")))
	case OpTypeInt:
		p.name(id, fmt.Sprint("i", in.Operand(2)))
	case OpTypeFloat:
		p.name(id, fmt.Sprint("f", in.Operand(2)))
	case OpTypeVector:
		p.name(id, fmt.Sprintf("%sx%d", p.nameOf(in.Operand(2)), in.Operand(3)))
	case OpTypePointer:
		class := uint32(in.Operand(2))
		p.name(id, nameOf(kindStorageClass.entry(class), class)+"_"+p.nameOf(in.Operand(3)))
	case OpConstant:
		if p.definition(typ).Op() == OpTypeInt {
			p.name(id, p.nameOf(typ)+"_"+strconv.FormatUint(number(in[min(3, len(in)):]), 10))
		}
	}
}

func (p *printer) name(id ID, name string) {
	const longest = 80
	if int(id) >= len(p.ids) || p.ids[id].name != 0 {
		return
	}
	name = strings.Map(func(r rune) rune {
		if 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, name[:min(len(name), longest)])
	if name == "" || name[0] <= '9' {
		name = "_" + name
	}
	for p.taken[name] {
		name = fmt.Sprint(name, "_", id)
	}
	p.ids[id].name, p.taken[name] = uint32(len(p.names)), true
	p.names = append(p.names, name)
}

func (p *printer) nameOf(id ID) string { return string(p.appendName(nil, id)) }

func (p *printer) appendName(out []byte, id ID) []byte {
	if name := p.info(id).name; name != 0 {
		return append(out, p.names[name]...)
	}
	return strconv.AppendUint(out, uint64(id), 10)
}

func (p *printer) definition(id ID) Instruction {
	if at := p.info(id).definition; at != 0 {
		rest := p.code[at-1:]
		return Instruction(rest[:rest[0]>>16])
	}
	return Instruction{ID(OpNop)}
}

func (p *printer) instruction(in Instruction) {
	if in.Op() == OpFunction {
		p.out = append(p.out, '\n')
	}
	var room [len(margin)]byte
	result := room[:0]
	if id, _ := in.Result(); id != 0 {
		result = append(p.appendName(append(result, '%'), id), " = "...)
	}
	p.out = append(append(p.out, margin[min(len(result), len(margin)):]...), result...)
	if e := in.Op().entry(); e != nil {
		p.out = append(p.out, e.name...)
	} else {
		p.out = fmt.Appendf(p.out, "!%d", in[0])
	}

	p.in, p.caseWords, p.foreignSet = in, 1, false
	switch in.Op() {
	case OpSwitch:
		if _, typ := p.definition(in.Operand(1)).Result(); p.definition(typ).Operand(2) == 64 {
			p.caseWords = 2
		}
	case OpExtInst:
		set, _ := p.definition(in.Operand(3)).StringAt(2)
		p.foreignSet = set != stdSetName
	}
	p.walk()
	for _, word := range in[p.next:] {
		p.out = fmt.Appendf(p.out, " !%d", word)
	}
	p.out = append(p.out, '\n')
}

func (p *printer) operand(k kind, from, to int) {
	if k == kindResult {
		return
	}
	p.out = append(p.out, ' ')
	in := p.in
	word := in[from]
	switch k {
	case kindResultType, kindID, kindCase:
		p.out = p.appendName(append(p.out, '%'), word)
	case kindInteger:
		p.out = strconv.AppendUint(p.out, number(in[from:to]), 10)
	case kindString:
		text, _ := in.StringAt(from)
		p.quote(text)
	case kindNumber:
		p.constant(p.definition(in[1]), in[from:to])
	case kindExtInst:
		p.out = append(p.out, Std(word).String()...)
	case kindSpecOp:
		p.out = append(p.out, strings.TrimPrefix(Op(word).String(), "Op")...)
	default:
		start := len(p.out)
		for _, e := range k.enumerants(uint32(word)) {
			if e == nil {
				p.out = fmt.Appendf(p.out[:start], "!%d|", word)
				break
			}
			p.out = append(append(p.out, e.name...), '|')
		}
		p.out = p.out[:len(p.out)-1]
	}
}

func (p *printer) quote(text string) {
	p.out = append(p.out, '"')
	for i := range len(text) {
		if text[i] == '"' || text[i] == '\\' {
			p.out = append(p.out, '\\')
		}
		p.out = append(p.out, text[i])
	}
	p.out = append(p.out, '"')
}

func (p *printer) constant(typ Instruction, words []ID) {
	n := number(words)
	if typ.Op() != OpTypeFloat {
		p.out = strconv.AppendUint(p.out, n, 10)
		return
	}
	width, f := int(typ.Operand(2)), math.NaN()
	switch width {
	case 32:
		f = float64(math.Float32frombits(uint32(n)))
	case 64:
		f = math.Float64frombits(n)
	}
	if !math.IsNaN(f) && !math.IsInf(f, 0) {
		p.out = strconv.AppendFloat(p.out, f, 'g', -1, width)
		return
	}
	// The syntax has no decimal form for these, and Go has no half.
	p.out = p.out[:len(p.out)-1]
	for _, w := range words {
		p.out = fmt.Appendf(p.out, " !%#x", w)
	}
}

// number reads a literal of one or two words.
func number(words []ID) uint64 {
	return uint64(Instruction(words).Operand(1))<<32 | uint64(Instruction(words).Operand(0))
}

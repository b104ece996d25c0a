package spirv

import (
	"iter"
	"math/bits"
)

// Instruction is the words of one instruction, the first of which holds its length and opcode.
type Instruction []ID

// Op returns the opcode.
func (in Instruction) Op() Op { return Op(in[0] & 0xffff) }

// Operand returns the word at index i, where the opcode is at 0. It returns 0 past the end.
func (in Instruction) Operand(i int) ID {
	if i >= len(in) {
		return 0
	}
	return in[i]
}

// StringAt returns the literal string that starts at word i, and the index of the word after it.
func (in Instruction) StringAt(i int) (s string, next int) {
	next = in.stringEnd(i)
	text := make([]byte, 0, 4*(next-i))
	for ; i < next; i++ {
		for w := in[i]; byte(w) != 0; w >>= 8 {
			text = append(text, byte(w))
		}
	}
	return string(text), next
}

// stringEnd relies on the padding: the last word of a string, and no other, has a zero in its top byte.
func (in Instruction) stringEnd(i int) int {
	for i < len(in) {
		i++
		if in[i-1]>>24 == 0 {
			break
		}
	}
	return i
}

// Result returns the id that the instruction defines and its type. Either is 0 where there is none.
func (in Instruction) Result() (id, typ ID) {
	switch in.Op().shape().result {
	case 1:
		return in.Operand(1), 0
	case 2:
		if len(in) > 2 {
			return in[2], in[1]
		}
	}
	return 0, 0
}

// MapIDs replaces each id among the operands with what to returns for it. Literals are left alone, and so are the
// targets of an OpSwitch. An OpExtInst is taken to be of OpenCL.std.
func (in Instruction) MapIDs(to func(ID) ID) {
	if first, end, ok := in.plainIDs(); ok {
		for i := first; i < end; i++ {
			in[i] = to(in[i])
		}
		return
	}
	w := walker{in: in, caseWords: 1, visit: func(k kind, from, _ int) {
		if k == kindID {
			in[from] = to(in[from])
		}
	}}
	w.walk()
}

// plainIDs gives the ids among the operands, where they are in[first:end] and no other word is one, as in nearly
// every instruction. That takes a fraction of a walker's time.
func (in Instruction) plainIDs() (first, end int, ok bool) {
	const withoutIDs = MemoryAccessVolatile | MemoryAccessAligned | MemoryAccessNontemporal
	s := in.Op().shape()
	first = int(s.result) + 1
	if end = first + int(s.ids); end >= len(in) || s.tail == idTail {
		return first, len(in), true
	}
	return first, end, s.tail == literalTail || s.tail == accessTail && in[end]&^ID(withoutIDs) == 0
}

// walker splits an instruction into operands by the grammar.
type walker struct {
	in         Instruction
	next       int
	caseWords  int  // the width of an OpSwitch's literals
	foreignSet bool // an OpExtInst is of a set other than OpenCL.std
	visit      func(k kind, from, to int)
}

// walk visits each operand that the grammar accounts for, and leaves w.next at the first word that it does not.
func (w *walker) walk() {
	w.next = 1
	if e := w.in.Op().entry(); e != nil {
		w.operands(e.operands)
	}
}

func (w *walker) operands(kinds []kind) {
	for _, k := range kinds {
		for w.next < len(w.in) {
			w.operand(k &^ repeated)
			if k&repeated == 0 {
				break
			}
		}
	}
}

func (w *walker) take(k kind, words int) {
	if to := w.next + words; to <= len(w.in) {
		w.visit(k, w.next, to)
	}
	w.next = min(w.next+words, len(w.in))
}

func (w *walker) operand(k kind) {
	value := uint32(w.in[w.next])
	switch k {
	case kindString:
		w.take(k, w.in.stringEnd(w.next)-w.next)
	case kindNumber:
		w.take(k, len(w.in)-w.next)
	case kindCase:
		w.take(kindInteger, w.caseWords)
		w.take(kindCase, 1)
	case kindIDAndInteger:
		w.take(kindID, 1)
		w.take(kindInteger, 1)
	case kindExtInst:
		if e := find(stdInstructions[:], value); e != nil && !w.foreignSet {
			w.take(k, 1)
			w.operands(e.operands)
		} else {
			w.take(kindInteger, 1)
		}
	case kindSpecOp:
		w.take(k, 1)
		if e := Op(value).entry(); e != nil && len(e.operands) > 2 && Op(value) != OpSpecConstantOp {
			w.operands(e.operands[2:])
		}
	default:
		w.take(k, 1)
		for _, e := range k.enumerants(value) {
			if e != nil {
				w.operands(e.operands)
			}
		}
	}
}

// enumerants yields the value, or each bit of a mask, with its entry, which is nil if the grammar lacks it.
func (k kind) enumerants(value uint32) iter.Seq2[uint32, *entry] {
	return func(yield func(uint32, *entry) bool) {
		if k < firstEnumeration {
			return
		}
		if !enumerations[k-firstEnumeration].isMask || value == 0 {
			yield(value, k.entry(value))
			return
		}
		for rest := value; rest != 0; rest &= rest - 1 {
			bit := uint32(1) << bits.TrailingZeros32(rest)
			if !yield(bit, k.entry(bit)) {
				return
			}
		}
	}
}

// Code is a run of whole instructions.
type Code []ID

// Instructions yields each instruction, as a view of c.
func (c Code) Instructions() iter.Seq[Instruction] {
	return func(yield func(Instruction) bool) {
		for rest := c; len(rest) > 0; {
			n := max(1, int(rest[0]>>16))
			if !yield(Instruction(rest[:n:n])) {
				return
			}
			rest = rest[n:]
		}
	}
}

func (c Code) without(unwanted func(Instruction) bool) (kept Code) {
	for in := range c.Instructions() {
		if !unwanted(in) {
			kept = append(kept, in...)
		}
	}
	return kept
}

// reserve gives c with room for n more words. It doubles, where append would copy long code five times over.
func (c Code) reserve(n int) Code {
	if len(c)+n <= cap(c) {
		return c
	}
	return append(make(Code, 0, 2*len(c)+n), c...)
}

func (c Code) appendString(s string) Code {
	for i := 0; i <= len(s); i += 4 {
		var w ID
		for j := min(i+4, len(s)) - 1; j >= i; j-- {
			w = w<<8 | ID(s[j])
		}
		c = append(c, w)
	}
	return c
}

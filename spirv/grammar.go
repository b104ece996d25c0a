package spirv

import (
	"sort"
	"strconv"
)

// ID is a result id. It also stands for any other operand word, so that one list holds an instruction's operands.
type ID uint32

// Version is a SPIR-V version as the module header holds it.
type Version uint32

// The versions of SPIR-V.
const (
	Version1_0 Version = 0x10000 + iota<<8
	Version1_1
	Version1_2
	Version1_3
	Version1_4
	Version1_5
	Version1_6
)

// MakeVersion returns version major.minor.
func MakeVersion(major, minor int) Version { return Version(major<<16 | minor<<8) }

// Major returns the number before the dot.
func (v Version) Major() int { return int(v >> 16 & 0xff) }

// Minor returns the number after the dot.
func (v Version) Minor() int { return int(v >> 8 & 0xff) }

func (v Version) String() string { return strconv.Itoa(v.Major()) + "." + strconv.Itoa(v.Minor()) }

const (
	magic       = 0x07230203
	headerWords = 5
	stdSetName  = "OpenCL.std"
)

// Limits of the format, and the universal limits of section 2.17 of the specification.
const (
	MaxWords       = 65535        // in one instruction
	MaxString      = 65535        // bytes in a literal string
	MaxBound       = 4194303      // result ids
	MaxGlobals     = 65535        // variables outside functions
	MaxLocals      = 524287       // variables in one function
	MaxParameters  = 255          // of one function
	MaxMembers     = 16383        // of one struct
	MaxCases       = 16383        // of one OpSwitch
	MaxStructDepth = 255          // structs within structs
	MaxElements    = MaxWords - 3 // of one composite constant
)

// kind says how to read an operand.
type kind uint8

const (
	kindResultType kind = iota
	kindResult
	kindID
	kindInteger
	kindString
	kindNumber // as wide as the result type
	kindExtInst
	kindSpecOp
	kindCase // a literal as wide as the selector, then a label
	kindIDAndInteger
	firstEnumeration

	repeated kind = 0x80
)

// entry describes an instruction or an enumerant, and what a module needs in order to use it.
type entry struct {
	name       string
	extension  string
	operands   []kind
	value      uint32
	capability Capability
	version    Version
}

type enumeration struct {
	isMask  bool
	entries []entry
}

func find(table []entry, value uint32) *entry {
	i := sort.Search(len(table), func(i int) bool { return table[i].value >= value })
	if i == len(table) || table[i].value != value {
		return nil
	}
	return &table[i]
}

func (op Op) entry() *entry { return find(opcodes[:], uint32(op)) }

// shape is what the analyses ask of an opcode for every instruction.
type shape struct {
	// result is the index of the result's word, or 0. It is 2 after a result type.
	result uint8
	// ids counts the operands that follow it and are ids, and tail says what the rest are.
	ids  uint8
	tail tail
}

type tail uint8

const (
	literalTail tail = iota
	idTail
	accessTail // memory operands
	mixedTail
)

func (op Op) shape() shape { return shapes[min(op, Op(len(shapes)-1))] }

func (k kind) entry(value uint32) *entry {
	return find(enumerations[k-firstEnumeration].entries, value)
}

func nameOf(e *entry, value uint32) string {
	if e == nil {
		return strconv.FormatUint(uint64(value), 10)
	}
	return e.name
}

func (op Op) String() string { return nameOf(op.entry(), uint32(op)) }

func (s Std) String() string { return nameOf(find(stdInstructions[:], uint32(s)), uint32(s)) }

func (c Capability) String() string { return nameOf(kindCapability.entry(uint32(c)), uint32(c)) }

func (b BuiltIn) String() string { return nameOf(kindBuiltIn.entry(uint32(b)), uint32(b)) }

package spirv

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"
)

// ErrNotSPIRV is wrapped by the error for data that does not start as a SPIR-V module does.
var ErrNotSPIRV = errors.New("not a SPIR-V module")

// ErrDamaged is wrapped by the error for a module that is cut short or broken.
var ErrDamaged = errors.New("truncated or damaged SPIR-V module")

// Module is a module that has been read.
type Module struct {
	Version      Version
	Generator    uint32
	Bound        ID
	Addressing   AddressingModel
	Capabilities []Capability
	Extensions   []string
	EntryPoints  []EntryPoint
	Strings      []string // of each OpString, in order
	Code         Code     // all that follows the header

	ops         OpSet
	inFunctions int // instructions
}

// EntryPoint is a kernel.
type EntryPoint struct {
	Name     string
	Function ID
}

// Has reports whether the module declares a capability.
func (m *Module) Has(c Capability) bool { return slices.Contains(m.Capabilities, c) }

// Uses reports whether the module, as it was read, has one of these instructions.
func (m *Module) Uses(ops ...Op) bool { return m.ops.Has(ops...) }

// IsModule reports whether data starts with SPIR-V's magic number, in either byte order.
func IsModule(data []byte) bool {
	return len(data) >= 4 && (binary.LittleEndian.Uint32(data) == magic || binary.BigEndian.Uint32(data) == magic)
}

// Read opens an OpenCL module of either byte order. It finds a file that is foreign or cut short, but does not
// validate.
func Read(data []byte) (*Module, error) {
	if !IsModule(data) {
		return nil, fmt.Errorf("%w: it does not start with the magic number", ErrNotSPIRV)
	}
	if len(data) < 4*headerWords || len(data)%4 != 0 {
		return nil, truncated("it is %d bytes long", len(data))
	}
	words := make(Code, len(data)/4)
	swapped := binary.LittleEndian.Uint32(data) != magic
	for i := range words {
		w := binary.LittleEndian.Uint32(data[4*i:])
		if swapped {
			w = bits.ReverseBytes32(w)
		}
		words[i] = ID(w)
	}
	m := &Module{Version: Version(words[1]), Generator: uint32(words[2]), Bound: words[3], Code: words[headerWords:]}
	if m.Version.Major() != 1 {
		return nil, fmt.Errorf("unknown SPIR-V version %v", m.Version)
	}
	if err := m.scan(); err != nil {
		return nil, err
	}
	return m, nil
}

func truncated(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

// scan fills in the summary. A module has no end marker, so a cut between instructions shows only as something
// that is named and never defined.
func (m *Module) scan() error {
	var model Instruction
	var wanted []ID
	functions := map[ID]bool{}
	inFunction := false
	for rest := m.Code; len(rest) > 0; {
		n := int(rest[0] >> 16)
		if n == 0 || n > len(rest) {
			return truncated("the instruction at byte %d claims %d words, and %d are left", 4*(headerWords+len(m.Code)-len(rest)), n, len(rest))
		}
		in := Instruction(rest[:n])
		if rest = rest[n:]; inFunction {
			m.inFunctions++
		}
		m.ops.Add(in.Op())
		switch in.Op() {
		case OpCapability:
			m.Capabilities = append(m.Capabilities, Capability(in.Operand(1)))
		case OpExtension:
			name, _ := in.StringAt(1)
			m.Extensions = append(m.Extensions, name)
		case OpMemoryModel:
			model = in
		case OpEntryPoint:
			name, _ := in.StringAt(3)
			m.EntryPoints = append(m.EntryPoints, EntryPoint{name, in.Operand(2)})
			wanted = append(wanted, in.Operand(2))
		case OpString:
			text, _ := in.StringAt(2)
			m.Strings = append(m.Strings, text)
		case OpFunction:
			functions[in.Operand(2)], inFunction = true, true
		case OpFunctionEnd:
			inFunction = false
		case OpFunctionCall:
			wanted = append(wanted, in.Operand(3))
		}
	}
	switch {
	case len(model) < 3:
		return truncated("it has no memory model")
	case MemoryModel(model[2]) != MemoryModelOpenCL:
		return errors.New("the SPIR-V module is not for OpenCL: it has another API's memory model")
	case inFunction:
		return truncated("it ends inside a function")
	case len(m.EntryPoints) == 0 && !m.Has(CapabilityLinkage):
		return truncated("it has no kernel, and is not a library")
	}
	for _, id := range wanted {
		if !functions[id] {
			return truncated("function %%%d is missing", id)
		}
	}
	m.Addressing = AddressingModel(model[1])
	return nil
}

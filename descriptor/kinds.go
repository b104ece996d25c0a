package descriptor

import (
	"fmt"
	"slices"
	"strconv"
)

// Stored modules hold the numbers of the constants in this file, so a list may
// only grow at its end.

// PipeMode says how a module's pipe arguments are represented.
type PipeMode uint8

// The pipe modes. A module that uses no pipe has NoPipes.
const (
	NoPipes PipeMode = iota
	NativePipes
	SoftwarePipes
)

// ArgKind is the sort of object that a parameter takes.
type ArgKind uint8

// The kinds of parameter.
const (
	Value ArgKind = iota
	Pointer
	Image
	Sampler
	Pipe
	Queue
)

// Space is an address space.
type Space uint8

// The address spaces that a kernel parameter can have.
const (
	Private Space = iota
	Global
	Constant
	Local
)

// Access is the access qualifier of an image or a pipe.
type Access uint8

// The access qualifiers.
const (
	NoAccess Access = iota
	ReadOnly
	WriteOnly
	ReadWrite
)

// TypeKind is a scalar type or a sort of aggregate.
type TypeKind uint8

// The kinds of type. Address is a pointer stored in data, and Opaque anything
// else whose bytes mean nothing to the host, such as reserve_id_t.
const (
	Void TypeKind = iota
	Bool
	Char
	UChar
	Short
	UShort
	Int
	UInt
	Long
	ULong
	Half
	Float
	Double
	Address
	Opaque
	Array
	Struct
	Union
)

var (
	pipeModeNames = [...]string{"none", "native", "software"}
	argKindNames  = [...]string{"value", "pointer", "image", "sampler", "pipe", "queue"}
	spaceNames    = [...]string{"private", "global", "constant", "local"}
	accessNames   = [...]string{"none", "read_only", "write_only", "read_write"}
	typeKindNames = [...]string{
		"void", "bool", "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong",
		"half", "float", "double", "address", "opaque", "array", "struct", "union",
	}
)

func nameOf[E ~uint8](names []string, e E) string {
	if int(e) < len(names) {
		return names[e]
	}
	return strconv.Itoa(int(e))
}

func parseName[E ~uint8](names []string, text []byte, e *E) error {
	i := slices.Index(names, string(text))
	if i < 0 {
		return fmt.Errorf("descriptor: %q is not one of %q", text, names)
	}
	*e = E(i)
	return nil
}

func (m PipeMode) String() string { return nameOf(pipeModeNames[:], m) }

// MarshalText implements [encoding.TextMarshaler].
func (m PipeMode) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (m *PipeMode) UnmarshalText(text []byte) error { return parseName(pipeModeNames[:], text, m) }

func (k ArgKind) String() string { return nameOf(argKindNames[:], k) }

// MarshalText implements [encoding.TextMarshaler].
func (k ArgKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (k *ArgKind) UnmarshalText(text []byte) error { return parseName(argKindNames[:], text, k) }

func (s Space) String() string { return nameOf(spaceNames[:], s) }

// MarshalText implements [encoding.TextMarshaler].
func (s Space) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Space) UnmarshalText(text []byte) error { return parseName(spaceNames[:], text, s) }

func (a Access) String() string { return nameOf(accessNames[:], a) }

// MarshalText implements [encoding.TextMarshaler].
func (a Access) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (a *Access) UnmarshalText(text []byte) error { return parseName(accessNames[:], text, a) }

func (k TypeKind) String() string { return nameOf(typeKindNames[:], k) }

// MarshalText implements [encoding.TextMarshaler].
func (k TypeKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (k *TypeKind) UnmarshalText(text []byte) error { return parseName(typeKindNames[:], text, k) }

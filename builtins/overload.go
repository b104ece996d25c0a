package builtins

import "github.com/oclcc/oclcc/types"

// Overload is one form of a builtin function, matched to a call. Calls with like arguments share it.
type Overload struct {
	*Function
	// Params has a type for each argument. A pointer keeps its argument's address space, unless the form takes
	// only generic pointers.
	Params []*types.Type
	Result *types.Type
	// Pipe is the row of a pipe builtin, and otherwise nil.
	Pipe *Pipe

	shapes []shape
}

// Role is what a parameter stands for, where that restricts its value.
type Role uint8

// The roles.
const (
	AnyValue Role = iota
	MemoryOrder
	MemoryScope
	ClusterSize
)

// Role gives the role of the argument with an index.
func (o *Overload) Role(i int) Role {
	if i < len(o.shapes) {
		return o.shapes[i].role
	}
	return AnyValue
}

// Arg describes an argument of a call, after an array has become a pointer.
type Arg struct {
	Type *types.Type
	// IsZero marks the integer constant 0, which converts to pointers and events.
	IsZero bool
}

// Mismatch says why a call suits no form of a builtin.
type Mismatch struct {
	Message string
	// Arg is the index of the argument at fault, or -1 for the call as a whole.
	Arg int
	// Notes are the forms that exist.
	Notes []string
}

// The values of memory_order. They are clang's, as programs can see them.
const (
	OrderRelaxed = 0
	OrderAcquire = 2
	OrderRelease = 3
	OrderAcqRel  = 4
	OrderSeqCst  = 5
)

// The values of memory_scope, likewise.
const (
	ScopeWorkItem = iota
	ScopeWorkGroup
	ScopeDevice
	ScopeAllDevices
	ScopeSubGroup
)

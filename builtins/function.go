package builtins

import (
	"iter"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// Function is a builtin's name, with what all its forms share.
type Function struct {
	Name     string
	Family   Family
	Lowering Lowering
	// Collective is the group whose work-items must all make the call, or NoScope.
	Collective Scope
	// Shared is the widest group in which the result is the same, whatever the arguments: WorkItem for
	// get_local_id. With NoScope, the result differs only where the arguments, or what they point to, do.
	Shared Scope
	// Scope is the group that a work_group_ or sub_group_ function works across.
	Scope     Scope
	Reduction Reduction
	Rounding  Rounding
	Saturates bool

	// instructions are for signed, unsigned and floating-point operands.
	instructions [3]uint32
	// The function's forms are forms[first:first+count].
	first, count uint16
}

// Family is a chapter of the specification's builtin functions.
type Family uint8

// The families.
const (
	WorkItemQuery Family = iota
	Math
	Integer
	Common
	Geometric
	Relational
	Conversion
	LoadStore
	Shuffle
	Synchronization
	AddressSpace
	AsyncCopy
	LegacyAtomic // atomic_add, atom_add and the others of OpenCL C 1.x
	Atomic
	Group
	Imaging
	Output
	Piping
	Enqueue
	Clock
	GNU    // __builtin_*
	Media  // amd_*
	Vendor // those of one vendor's compiler
)

// Scope is a set of work-items.
type Scope uint8

// The scopes, from narrow to wide.
const (
	NoScope Scope = iota
	WorkItem
	SubGroup
	WorkGroup
)

// Reduction says whose values a group function combines.
type Reduction uint8

// The reductions.
const (
	NoReduction Reduction = iota
	Reduce
	InclusiveScan
	ExclusiveScan
	ClusteredReduce
)

// Rounding is the rounding that a name's suffix asks for.
type Rounding uint8

// The roundings.
const (
	DefaultRounding Rounding = iota
	ToNearestEven
	TowardZero
	TowardPositive
	TowardNegative
)

// Lookup finds a builtin by name, whatever version or feature it needs. It gives nil if there is none.
func Lookup(name string) *Function {
	low, high := 0, len(functions)
	for low < high {
		middle := (low + high) / 2
		switch order := strings.Compare(functions[middle].Name, name); {
		case order < 0:
			low = middle + 1
		case order > 0:
			high = middle
		default:
			return &functions[middle]
		}
	}
	for i := range pipes {
		if pipes[i].Name == name {
			return &pipes[i].Function
		}
	}
	return nil
}

// Names yields the name of every builtin.
func Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range functions {
			if !yield(functions[i].Name) {
				return
			}
		}
		for i := range pipes {
			if (i == 0 || pipes[i].Name != pipes[i-1].Name) && !yield(pipes[i].Name) {
				return
			}
		}
	}
}

// Available reports whether any form of the function exists on the target.
func (f *Function) Available(t *target.Target) bool {
	if f.Family == Piping {
		return f.pipeLack(t) == ""
	}
	return slices.ContainsFunc(f.forms(), func(form form) bool { return form.exists(t) })
}

func (f *Function) forms() []form { return forms[f.first : f.first+f.count] }

// Op gives the function's core instruction for operands of type t.
func (f *Function) Op(t *types.Type) spirv.Op { return spirv.Op(f.instruction(t)) }

// Std gives the function's OpenCL.std instruction for operands of type t.
func (f *Function) Std(t *types.Type) spirv.Std { return spirv.Std(f.instruction(t)) }

// BuiltIn gives the variable that a work-item function reads.
func (f *Function) BuiltIn() spirv.BuiltIn { return spirv.BuiltIn(f.instructions[0]) }

func (f *Function) instruction(t *types.Type) uint32 {
	switch lane := t.Lane(); {
	case lane.IsFloat():
		return f.instructions[2]
	case lane.IsSigned():
		return f.instructions[0]
	}
	return f.instructions[1]
}

package ast

import (
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// Program is one source file, or several after linking.
type Program struct {
	Types *types.Universe
	// Funcs has the functions of blocks too. After pruning, a function follows all that it calls.
	Funcs []*Func
	// Globals has every static variable, those declared in functions too, but no variable in local memory.
	Globals []*Var
	// Declared lists the records, enumerations and typedefs of file scope, in order.
	Declared []TypeDecl
}

// TypeDecl is a type that the program declares at file scope.
type TypeDecl struct {
	At   diag.Pos
	Type *types.Type
}

// Linkage says whether other files can name a function or variable.
type Linkage uint8

// The linkages.
const (
	Internal Linkage = iota
	External
	// InlineOnly is a definition that serves its own file, and that other files may repeat (C99 6.7.4).
	InlineOnly
)

// Var is a variable or a parameter.
type Var struct {
	// Name is empty for an unnamed variable. Names are not unique.
	Name string
	// Type always has an address space, which says how the variable lives: private for a call,
	// local for a work-group (it is declared by a Decl in a kernel), global or constant for the program.
	// A sampler with a constant value, or a block that captures nothing, has no Var: each use is that value.
	Type *types.Type
	// Init is nil when there is none; a static variable is then zero. That of a static variable
	// is made only of Const, String, Address, InitList, Table, and VectorLit of scalar Consts.
	// The initialiser of an atomic, at any depth, has the type of the atomic's value.
	Init Expr
	At   diag.Pos
	// Index is below the function's NumLocals for a private or local variable. Parameters come first.
	Index int32
	// Align is the alignment that an attribute asked for, or 0.
	Align   int32
	Linkage Linkage
	IsParam bool
	// Undefined marks a static variable that is only declared, as extern.
	Undefined bool
	// AddressTaken is set by an AddrOf, or the decay, of the variable or a part of it.
	AddressTaken bool
	// Modified is set when the variable or a part of it is assigned, incremented or decremented.
	Modified bool
	// Used is set by any reference, or by the unused attribute.
	Used bool
}

// IsStatic reports whether the variable lives as long as the program.
func (v *Var) IsStatic() bool { return v.Type.Space == types.Global || v.Type.Space == types.Constant }

// Alignment gives the variable's alignment in bytes.
func (v *Var) Alignment() int64 { return max(v.Type.Align(), int64(v.Align)) }

// Func is a function or a kernel.
type Func struct {
	// Name is unique among kernels. Other functions may share one, as overloads or from different files.
	Name string
	// Type is the function's type, in its bare form; Result and Params have the types as written.
	Type   *types.Type
	Result *types.Type
	Params []*Var
	// Body is nil for a function that is only declared.
	Body *Block
	// At is the name, and Start the first token of the declaration.
	At, Start diag.Pos
	Attributes
	IsKernel bool
	// Defined is set from the start of the body on.
	Defined bool
	Linkage Linkage
	// NoContract is set when FP_CONTRACT is OFF anywhere in the body.
	NoContract bool
	// Collective is the widest group whose work-items must all call the function: that of the builtins
	// that it reaches. Pruning adds those in other files.
	Collective builtins.Scope
	// InDriver marks a function without a body that the driver has, or that the printer defines for it.
	InDriver bool
	// Label is the name that an assembly label gives it there.
	Label string
	// NeedsRoutines is set by pruning when the body calls a builtin that no module can hold.
	NeedsRoutines bool
	// UsesPipes is set when the body calls a pipe builtin.
	UsesPipes bool
	// Traps is set when the body calls __builtin_trap. Rewriting traps adds the callers.
	Traps bool

	NumLocals, NumLabels int
	// Calls has the first call of each function that the body calls, and then its block literals. Pruning sets it.
	Calls []CallSite
}

// CallSite is a place where a function is called.
type CallSite struct {
	Func *Func
	At   diag.Pos
}

// Attributes are those of a function that reach the module. Zero means absent.
type Attributes struct {
	RequiredWorkGroupSize, WorkGroupSizeHint [3]uint32
	RequiredSubGroupSize                     uint32
	VecTypeHint                              *types.Type
	Inline, AlwaysInline, NoInline           bool
	Overloadable                             bool
	// Vendor has the text of those that only the source form carries.
	Vendor []string
}

// NewLocal adds a private or local variable to the function.
func (f *Func) NewLocal(name string, t *types.Type, at diag.Pos) *Var {
	f.NumLocals++
	return &Var{Name: name, Type: t, At: at, Index: int32(f.NumLocals - 1)}
}

// Ref gives a reference to the variable.
func (v *Var) Ref(at diag.Pos) *VarRef { return &VarRef{Typed{T: v.Type, At: at}, v} }

package ast

import (
	"math"

	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// Node is a statement or an expression. An expression in a statement's place is evaluated for its effects.
type Node interface {
	Pos() diag.Pos
}

// Expr is an expression.
type Expr interface {
	Node
	Type() *types.Type
}

// Typed is the part that all expressions share. At is the operator, or the only token.
type Typed struct {
	T  *types.Type
	At diag.Pos
	// Op is the operator of a Unary, Binary, Assign or IncDec. It and the flags live here, where there is room.
	Op Op
	// Parenthesized is only for warnings.
	Parenthesized bool
	// Explicit marks a Convert that the user wrote as a cast, and a Deref written with a star.
	Explicit bool
	// Postfix marks an IncDec that gives the old value.
	Postfix bool
}

// Type gives the expression's type.
func (t *Typed) Type() *types.Type { return t.T }

// Pos gives the place at which messages about the expression point.
func (t *Typed) Pos() diag.Pos { return t.At }

// Bad stands for an expression whose error has been reported. Its type is Invalid.
type Bad struct{ Typed }

// Const is a scalar constant. Bits holds:
//   - an integer as [types.Type.Wrap] leaves it;
//   - a floating value as the bits of a float64, already rounded to its type;
//   - 0 for a null pointer, event_t, clk_event_t or queue_t;
//   - all ones for CLK_NULL_RESERVE_ID and CLK_NULL_EVENT;
//   - for a sampler, its CLK_ flags.
type Const struct {
	Typed
	Bits uint64
}

// Float gives the value of a floating constant.
func (c *Const) Float() float64 { return math.Float64frombits(c.Bits) }

// IsZero reports whether the constant compares equal to zero.
func (c *Const) IsZero() bool { return c.Bits == 0 || c.T.IsFloat() && c.Float() == 0 }

// String is a string literal: an lvalue array of constant char. Value lacks the final NUL.
// As the initialiser of a char array it has that array's type, and is cut or padded with zeros to fit.
type String struct {
	Typed
	Value string
}

// VarRef is the lvalue of a variable.
type VarRef struct {
	Typed
	Var *Var
}

// Unary is Neg, Complement or Not. Not gives 0 or 1 as an int for a scalar, and 0 or -1 in each lane for a vector.
type Unary struct {
	Typed
	X Expr
}

// Deref is the lvalue *X. p->f is a Member of a Deref.
type Deref struct {
	Typed
	X Expr
}

// AddrOf is &X, for an lvalue that is not part of a vector.
type AddrOf struct {
	Typed
	X Expr
}

// Binary is X Op Y. Both operands have one type, except that:
//   - pointer Add or Sub integer has the pointer as X, and a Y of any integer type from int up;
//   - scalar LogicalAnd and LogicalOr take any two conditions, and skip Y when X decides.
//
// Equal and NotEqual also take two clk_event_t or two queue_t. Pointer Sub pointer counts elements.
// A shift's count has X's type and is not yet reduced modulo the width.
// Comparisons and logical operators give 0 or 1 as an int for scalars, and 0 or -1 in each lane for vectors.
type Binary struct {
	Typed
	X, Y Expr
}

// Assign is X = Y, where Y has X's type and Op is None. Otherwise it is X Op= Y: X is evaluated once,
// its value is converted to Y's type, and the result is converted back. A pointer X takes an integer Y, as in Binary.
type Assign struct {
	Typed
	X, Y Expr
}

// IncDec is ++ (Op is Add) or -- (Sub) of a number, vector or pointer.
type IncDec struct {
	Typed
	X Expr
}

// Conditional is Cond ? Then : Else. A vector Cond is of integers as wide as the result's
// lanes: both arms are evaluated, and each lane is chosen by its top bit.
type Conditional struct {
	Typed
	Cond, Then, Else Expr
}

// Comma evaluates X for its effects and gives the value of Y.
type Comma struct {
	Typed
	X, Y Expr
}

// Convert changes X to the node's type. The two types decide how:
//   - number to number, and number or pointer to bool;
//   - a scalar of the lane type to a vector, filling every lane;
//   - an array to a pointer to its first element;
//   - pointer to pointer, changing the target, the address space (to or from generic) or both;
//   - pointer to integer, and integer to pointer;
//   - a block to a generic pointer to its captures;
//   - anything to void;
//   - a type to itself, which only makes an lvalue a value.
type Convert struct {
	Typed
	X Expr
}

// Reinterpret keeps X's bits as another type of the same size: as_type on numbers and vectors,
// where 3 lanes count as 4. Linking also uses it between records that two files declare alike.
type Reinterpret struct {
	Typed
	X Expr
}

// Index is X[Index], where X is an array (not decayed), a pointer or a vector. Index is any integer from int up.
// It is an lvalue when X is one or is a pointer.
//
// An Index that is a Const with no place directly follows the bracket. Nodes share it until [Index.Unshare].
type Index struct {
	Typed
	X, Index Expr
}

// Unshare gives the node an Index of its own, which may then be changed.
func (e *Index) Unshare() { e.Index = e.placedIndex() }

// placedIndex gives the Index, or a copy of a shared one that has its place.
func (e *Index) placedIndex() Expr {
	if k, ok := e.Index.(*Const); ok && k.At == 0 && e.At != 0 {
		return &Const{Typed{T: k.T, At: e.At + 1}, k.Bits}
	}
	return e.Index
}

// Member is X.Field, and an lvalue when X is one.
type Member struct {
	Typed
	X     Expr
	Field *types.Field
}

// Swizzle picks the first T.Lanes() of Lanes from the vector X, and is an lvalue when X is one.
// X is never a Swizzle. The hi and odd halves of a 3-vector name its lane 3: reading it gives any value, and writing it does nothing.
type Swizzle struct {
	Typed
	X     Expr
	Lanes [16]uint8
}

// VectorLit joins scalars and vectors of its lane type, which fill it exactly.
type VectorLit struct {
	Typed
	Parts []Expr
}

// Call calls a function of the program, or a kernel as a function.
type Call struct {
	Typed
	Func *Func
	Args []Expr
}

// BuiltinCall calls a builtin. Args have the types of Overload.Params.
// An argument of a block type gives its captures' address, and [BlockOf] finds its literal.
type BuiltinCall struct {
	Typed
	Overload *builtins.Overload
	Args     []Expr
}

// InitList is the value of an array, struct or union, and appears only as an initialiser or within another InitList.
// Elems are in order of Index, without repeats; a union has at most one. What is left out is zero, and Elems may be empty.
type InitList struct {
	Typed
	Elems []Init
}

// Init gives a value to the element or field with that index.
type Init struct {
	Index int64
	Value Expr
}

// CompoundLit is the lvalue of an unnamed variable. One in private memory is initialised at each evaluation.
type CompoundLit struct {
	Typed
	Var *Var
}

// Address is a constant pointer, Offset bytes into Base, which is a VarRef of a static variable or a String.
// It appears only in the initialisers of static variables. Its type may point to any type, in Base's space or generic.
type Address struct {
	Typed
	Base   Expr
	Offset int64
}

// StmtExpr runs Body and then gives Value, which is nil when the type is void.
type StmtExpr struct {
	Typed
	Body  *Block
	Value Expr
}

// BlockLit initialises Captures, a struct that starts with its own size and alignment as two ints, and
// gives its address as a generic pointer. Func takes that address, as a generic void pointer, before the block's parameters.
// Captures is static, in global memory, when the block captures nothing.
type BlockLit struct {
	Typed
	Func     *Func
	Captures *Var
}

// BlockOf gives the literal that an expression of a block type stands for. Block variables are constants, so there is always one.
func BlockOf(e Expr) *BlockLit {
	for {
		switch x := e.(type) {
		case *BlockLit:
			return x
		case *VarRef:
			e = x.Var.Init
		case *Convert:
			e = x.X
		case *Comma:
			e = x.Y
		case *CapturedBlock:
			return x.Literal
		default:
			return nil
		}
	}
}

// CapturedBlock is a block that a variable or another block has copied: X is the generic pointer to its captures.
type CapturedBlock struct {
	Typed
	X       Expr
	Literal *BlockLit
}

// IsLvalue reports whether e designates an object.
func IsLvalue(e Expr) bool { return e.Type().Space != types.NoSpace }

// RootVar gives the variable that the lvalue e is or is part of, or nil if e is reached through a pointer.
func RootVar(e Expr) *Var {
	for {
		switch x := e.(type) {
		case *VarRef:
			return x.Var
		case *CompoundLit:
			return x.Var
		case *Member:
			e = x.X
		case *Swizzle:
			e = x.X
		case *Index:
			if x.X.Type().Kind == types.Pointer {
				return nil
			}
			e = x.X
		default:
			return nil
		}
	}
}

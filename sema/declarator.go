package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

const (
	// MaxObjectSize bounds the size of any array or record, in bytes.
	MaxObjectSize = 1 << 31
	// MaxTypeDepth bounds pointers, arrays and records inside one another, which typedefs can pile up without nesting.
	MaxTypeDepth = 2000
)

// Declarator is a name, and the steps that lead from its type to that of the specifiers.
type Declarator struct {
	Name
	// Steps run from the name outward: for `*p[3]`, the array and then the pointer.
	Steps []Step
	// Attributes include those of the specifiers.
	Attributes Attributes
}

// Step is one derivation in a declarator.
type Step struct {
	// Kind is Pointer, Block, Array or Function.
	Kind types.Kind
	Qualifiers
	At diag.Pos
	// Length is nil for an array with empty brackets.
	Length ast.Expr
	Params []Param
	// Variadic is the place of a function's ellipsis, or 0.
	Variadic diag.Pos
}

// Param is a parameter, with its type already adjusted.
type Param struct {
	Name
	Type *types.Type
}

// DeclaredType gives the type that a declarator makes of the specifiers' type.
func (c *Checker) DeclaredType(s *Specifiers, d *Declarator) *types.Type {
	return c.derive(c.vectorized(s.Type, &d.Attributes), d.Steps)
}

func (c *Checker) derive(t *types.Type, steps []Step) *types.Type {
	for i := len(steps) - 1; i >= 0 && t.Kind != types.Invalid; i-- {
		switch step := &steps[i]; step.Kind {
		case types.Pointer:
			t = c.qualify(step.At, c.pointerTo(step.At, t), step.Qualifiers)
		case types.Block:
			t = c.qualify(step.At, c.blockOf(step.At, t), step.Qualifiers)
		case types.Array:
			t = c.arrayOf(step, t)
		default:
			t = c.functionReturning(step, t)
		}
		c.checkDepth(steps[i].At, t)
	}
	return t
}

func (c *Checker) checkDepth(at diag.Pos, t *types.Type) {
	if t.Depth() > MaxTypeDepth {
		c.reporter.Fatalf(at, "types are nested more deeply than the limit of %d", MaxTypeDepth)
	}
}

func (c *Checker) pointerTo(at diag.Pos, t *types.Type) *types.Type {
	switch {
	case t.Kind == types.Function:
		c.errorf(at, "OpenCL C has no function pointers")
	case isUnaddressable(t):
		c.errorf(at, "a pointer cannot point to '%s'", t)
	case t.Space == types.NoSpace:
		return c.types.PointerIn(t, c.pointee)
	default:
		return c.types.Pointer(t)
	}
	return invalid()
}

func (c *Checker) blockOf(at diag.Pos, t *types.Type) *types.Type {
	switch {
	case !c.require(target.DeviceEnqueue, at, "a block"):
	case t.Kind != types.Function:
		c.errorf(at, "'^' declares a block, which needs a parameter list")
	default:
		return c.types.Block(t)
	}
	return invalid()
}

func (c *Checker) arrayOf(step *Step, elem *types.Type) *types.Type {
	length, ok := int64(types.Unsized), true
	if step.Length != nil {
		length, ok = c.IntegerConstant(step.Length, "the length of an array")
	}
	switch {
	case !ok:
	case !elem.IsComplete():
		c.errorf(step.At, "an array cannot have elements of the incomplete type '%s'", elem)
	case isUnaddressable(elem):
		c.errorf(step.At, "an array cannot have elements of type '%s'", elem)
	case elem.Size()%elem.Align() != 0:
		c.errorf(step.At, "an array cannot have elements of type '%s', whose size is not a multiple of its alignment", elem)
	case step.Length != nil && length < 0:
		c.reject(step.Length, "the length of an array cannot be negative")
	case c.fitsObject(step.At, length, elem):
		return c.types.Array(elem, length)
	}
	return invalid()
}

// fitsObject checks that so many elements are within MaxObjectSize.
func (c *Checker) fitsObject(at diag.Pos, count int64, elem *types.Type) bool {
	fits := count <= MaxObjectSize/max(elem.Size(), 1)
	if !fits {
		c.errorf(at, "the object is larger than the limit of %d bytes", int64(MaxObjectSize))
	}
	return fits
}

func (c *Checker) functionReturning(step *Step, result *types.Type) *types.Type {
	params := make([]*types.Type, len(step.Params))
	for i, p := range step.Params {
		params[i] = p.Type
	}
	switch {
	case step.Variadic != 0:
		c.errorf(step.Variadic, "OpenCL C has no variadic functions")
	case result.Kind == types.Array, result.Kind == types.Function, isUnaddressable(result):
		c.errorf(step.At, "a function cannot return '%s'", result)
	case result.Space > types.Private:
		c.errorf(step.At, "a function's result cannot have an address space")
	case result.Kind == types.Half:
		c.require(target.FP16, step.At, "returning a half")
	}
	return c.types.Function(result, params)
}

// Parameter checks the declaration of a parameter, and adjusts its type (C99 6.7.5.3).
func (c *Checker) Parameter(s *Specifiers, d *Declarator) Param {
	t := c.DeclaredType(s, d)
	at := d.At
	switch t.Kind {
	case types.Array:
		quals := Qualifiers{}
		if len(d.Steps) > 0 {
			quals = d.Steps[0].Qualifiers
		}
		t = c.qualify(at, c.pointerTo(at, t.Elem), quals)
	case types.Function:
		t = c.pointerTo(at, t)
	case types.Image:
		t = c.types.Qualify(c.types.Image(t.Shape, max(t.Access, types.ReadOnly)), t.Quals, t.Space)
	case types.Pipe:
		t = c.types.Qualify(c.types.Pipe(t.Elem, max(t.Access, types.ReadOnly)), t.Quals, t.Space)
	}
	switch {
	case s.Storage != NoStorage || s.Kernel || s.Inline:
		c.errorf(s.At, "a parameter cannot be declared typedef, static, extern, inline or kernel")
	case t.Space > types.Private:
		c.errorf(at, "a parameter cannot be in the %s address space%s", t.Space, hintIf(!t.IsOpaque(), "; did you mean a pointer?"))
	case t.Kind == types.Void, t.Kind == types.Block, t.Kind == types.Atomic:
		c.errorf(at, "a parameter cannot have type '%s'", t)
	case t.Kind == types.Half && !c.require(target.FP16, at, "a half parameter"):
	default:
		return Param{d.Name, c.types.Qualify(t, t.Quals, types.Private)}
	}
	return Param{d.Name, invalid()}
}

// TypeName gives the type in a cast or a sizeof.
func (c *Checker) TypeName(s *Specifiers, d *Declarator) *types.Type {
	if s.Storage != NoStorage || s.Kernel || s.Inline {
		c.errorf(s.At, "a type name cannot have typedef, static, extern, inline or kernel")
	}
	return c.DeclaredType(s, d)
}

// DeclareTypedef declares a name for the type t.
func (c *Checker) DeclareTypedef(d *Declarator, t *types.Type) {
	earlier := c.inScope(d.Sym)
	if earlier != nil && earlier.kind == typedefSymbol && (earlier.typ.Canonical() == t.Canonical() || t.Kind == types.Invalid) {
		return
	}
	name := c.text(d.Name)
	if t.Record != nil && t.Record.Alias == "" {
		t.Record.Alias = name
	}
	if t.Enum != nil && t.Enum.Alias == "" {
		t.Enum.Alias = name
	}
	if d.Attributes.packed {
		c.warnf(diag.WarnIgnoredAttributes, d.At, "'packed' has no effect on a typedef; put it right after the closing brace")
	}
	named := c.types.NamedAligned(name, t, d.Attributes.align)
	c.declare(symbol{Name: d.Name, kind: typedefSymbol, typ: named})
	c.noteDeclared(d.At, named)
}

func (c *Checker) noteDeclared(at diag.Pos, t *types.Type) {
	if c.depth == 0 {
		c.program.Declared = append(c.program.Declared, ast.TypeDecl{At: at, Type: t})
	}
}

// StaticAssert checks _Static_assert(cond, message).
func (c *Checker) StaticAssert(at diag.Pos, cond ast.Expr, message string) {
	if n, ok := c.IntegerConstant(cond, "the condition of '_Static_assert'"); ok && n == 0 {
		c.errorf(at, "static assertion failed%s", hintIf(message != "", ": "+message))
	}
}

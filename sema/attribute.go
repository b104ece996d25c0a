package sema

import (
	"math"
	"math/bits"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// Attributes gathers the __attribute__ lists of a declaration, a record or a loop.
type Attributes struct {
	function  ast.Attributes
	condition *Condition
	align     int64
	// vectorLanes and vectorBytes are two ways to ask for a vector type, at vectorAt.
	vectorLanes, vectorBytes int32
	vectorAt                 diag.Pos
	unroll                   int32
	packed, unused           bool
}

// Arguments says how the parser reads what follows an attribute's name.
type Arguments uint8

// The forms of arguments.
const (
	UnknownAttribute Arguments = iota // any tokens
	SkippedArguments                  // any tokens, for an attribute that is known to change nothing here
	ExprArguments
	TypeArgument
	ConditionArguments
)

// AttributeName strips the underscores that may surround an attribute's name.
func AttributeName(text string) string {
	if len(text) > 4 && strings.HasPrefix(text, "__") && strings.HasSuffix(text, "__") {
		return text[2 : len(text)-2]
	}
	return text
}

// AttributeArguments gives the form of an attribute's arguments.
func AttributeArguments(name string) Arguments {
	switch name {
	case "vec_type_hint":
		return TypeArgument
	case "enable_if":
		return ConditionArguments
	case "aligned", "packed", "unused", "used", "ext_vector_type", "vector_size", "overloadable", "always_inline", "noinline",
		"reqd_work_group_size", "work_group_size_hint", "intel_reqd_sub_group_size", "reqd_sub_group_size", "opencl_unroll_hint":
		return ExprArguments
	case "const", "pure", "convergent", "nothrow", "noreturn", "noduplicate", "nonnull", "nosvm", "endian", "deprecated",
		"warn_unused_result", "may_alias", "fallthrough", "format", "visibility", "flatten", "cold", "hot", "nodebug", "optnone", "max_constant_size",
		"annotate", "artificial", "leaf", "minsize", "noescape", "maybe_undef", "assume_aligned", "internal_linkage":
		return SkippedArguments
	}
	if isVendorAttribute(name) {
		return ExprArguments
	}
	return UnknownAttribute
}

// IgnoreAttribute deals with an attribute whose arguments were skipped.
func (c *Checker) IgnoreAttribute(at diag.Pos, name string) {
	switch {
	case name == "address_space" || name == "mode" || name == "cleanup" || name == "alias" || name == "transparent_union":
		c.errorf(at, "the attribute '%s' is not supported, and ignoring it would change the program's meaning", name)
	case AttributeArguments(name) == UnknownAttribute:
		c.warnf(diag.WarnUnknownAttributes, at, "unknown attribute '%s' is ignored", name).Span(at, at)
	}
}

// TypeAttribute records vec_type_hint.
func (c *Checker) TypeAttribute(a *Attributes, at diag.Pos, t *types.Type) {
	if t.Lane().IsArithmetic() && t.Kind != types.Bool {
		a.function.VecTypeHint = t.Bare()
	} else if t.Kind != types.Invalid {
		c.errorf(at, "'vec_type_hint' needs a built-in scalar or vector type, not '%s'", t)
	}
}

// Attribute records an attribute that takes expressions, or nothing.
func (c *Checker) Attribute(a *Attributes, at diag.Pos, name string, args []ast.Expr) {
	switch name {
	case "packed":
		a.packed = true
	case "unused", "used":
		a.unused = true
	case "overloadable":
		a.function.Overloadable = true
	case "always_inline":
		a.function.AlwaysInline = true
	case "noinline":
		a.function.NoInline = true
	case "aligned":
		a.align = max(a.align, c.alignment(at, args))
	case "ext_vector_type":
		a.vectorAt, a.vectorLanes = at, int32(c.counts(at, name, args, 1)[0])
	case "vector_size":
		a.vectorAt, a.vectorBytes = at, int32(c.counts(at, name, args, 1)[0])
	case "reqd_work_group_size":
		a.function.RequiredWorkGroupSize = c.counts(at, name, args, 3)
	case "work_group_size_hint":
		a.function.WorkGroupSizeHint = c.counts(at, name, args, 3)
	case "intel_reqd_sub_group_size", "reqd_sub_group_size":
		a.function.RequiredSubGroupSize = c.counts(at, name, args, 1)[0]
	case "opencl_unroll_hint":
		if a.unroll = ast.UnrollFully; len(args) > 0 {
			a.unroll = int32(c.counts(at, name, args, 1)[0])
		}
	default:
		c.vendorAttribute(a, at, name, args)
	}
}

// Unroll gives the hint for a loop, as in [ast.Loop].
func (a *Attributes) Unroll() int32 { return a.unroll }

// counts gives the arguments of an attribute that takes n positive integers. Those in error are 0.
func (c *Checker) counts(at diag.Pos, name string, args []ast.Expr, n int) (values [3]uint32) {
	if len(args) != n {
		c.errorf(at, "wrong number of arguments to '%s': it takes %d, not %d", name, n, len(args))
		return values
	}
	for i, arg := range args {
		if value, ok := c.IntegerConstant(arg, "an argument of '"+name+"'"); value > 0 && value <= math.MaxInt32 {
			values[i] = uint32(value)
		} else if ok {
			c.reject(arg, "an argument of '%s' must be from 1 to %d", name, math.MaxInt32)
		}
	}
	return values
}

func (c *Checker) alignment(at diag.Pos, args []ast.Expr) int64 {
	const (
		bareAligned  = 16 // what clang gives aligned with no argument
		maxAlignment = 1 << 28
	)
	if len(args) == 0 {
		return bareAligned
	}
	n := c.counts(at, "aligned", args, 1)[0]
	if bits.OnesCount32(n) > 1 || n > maxAlignment {
		c.reject(args[0], "an alignment must be a power of two, at most %d", maxAlignment)
		return 0
	}
	return int64(n)
}

// vectorized applies ext_vector_type or vector_size.
func (c *Checker) vectorized(t *types.Type, a *Attributes) *types.Type {
	if a.vectorLanes == 0 && a.vectorBytes == 0 || t.Kind == types.Invalid {
		return t
	}
	lanes := int64(a.vectorLanes)
	if size := max(t.Size(), 1); lanes == 0 && int64(a.vectorBytes)%size == 0 {
		lanes = int64(a.vectorBytes) / size
	}
	if !t.IsArithmetic() || t.Kind == types.Bool || !types.IsVectorLength(lanes) && !types.IsPiecedLength(lanes) {
		c.errorf(a.vectorAt, "a vector must have 1, 2, 3, 4, 8, 16, 32 or 64 elements of a built-in scalar type")
		return invalid()
	}
	return c.types.Qualify(c.types.Pieced(t, int(lanes)), t.Quals, t.Space)
}

package sema

import (
	"slices"
	"strconv"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// This file has what only a vendor's compiler understands, and the source form carries through to it.

// AssemblyOperand checks an operand whose constraint is at the given place.
func (c *Checker) AssemblyOperand(at diag.Pos, operand *ast.AssemblyOperand, isOutput bool) {
	switch {
	case isOutput && !operand.IsOutput():
		c.errorf(at, "the constraint of an output must start with '=' or '+'")
	case !isOutput && operand.IsOutput():
		c.errorf(at, "the constraint of an input cannot start with '=' or '+'")
	case isOutput:
		c.modifiable(ast.First(operand.X), operand.X, operand.X.Type())
	case !strings.Contains(operand.Constraint, "m"):
		operand.X, _ = c.value(operand.X)
	}
	if t := operand.X.Type(); t.Kind == types.Void || t.Kind == types.Function || t.IsOpaque() {
		c.reject(operand.X, "inline assembly cannot take an operand of type '%s'", t.Unqualified())
	}
}

// Assembly gives the statement. An empty text only holds back a compiler, so where there may be no assembler it
// becomes the operands' effects, and a fence if it clobbers memory.
func (c *Checker) Assembly(n *ast.Assembly) ast.Node {
	if c.target.HasAssembler() || strings.TrimSpace(n.Text) != "" {
		return n
	}
	var effects []ast.Node
	for i, operand := range n.Operands {
		// An input whose constraint is a number shares that output's register.
		if tied, err := strconv.Atoi(operand.Constraint); err == nil && tied >= 0 && tied < i && n.Operands[tied].IsOutput() {
			effects[tied] = c.Block(n.At, n.At, nil)
			effects = append(effects, c.Assign(n.At, ast.None, n.Operands[tied].X, operand.X))
		} else {
			effects = append(effects, c.discard(operand.X))
		}
	}
	if slices.Contains(n.Clobbers, "memory") {
		const localAndGlobal = 3
		effects = append(effects, c.callNamed(n.At, "mem_fence", c.constant(types.Basic(types.UInt), n.At, localAndGlobal)))
	}
	return c.Block(n.At, n.At, effects)
}

// isVendorAttribute reports whether name is an attribute of functions that takes integers and strings.
func isVendorAttribute(name string) bool {
	switch name {
	case "launch_bounds", "maxnreg", "target", "max_work_group_size", "max_global_work_dim", "uses_global_work_offset",
		"num_compute_units", "num_simd_work_items", "intel_reqd_workgroup_walk_order":
		return true
	}
	return hasAnyPrefix(name, "amdgpu_", "qcom_", "xcl_")
}

// vendorAttribute records an attribute as text, with the values of its arguments.
func (c *Checker) vendorAttribute(a *Attributes, at diag.Pos, name string, args []ast.Expr) {
	if !c.target.Portable {
		c.warnf(diag.WarnUnknownAttributes, at, "the attribute '%s' is ignored: only the source form can carry it", name).Span(at, at)
		return
	}
	values := make([]string, len(args))
	for i, arg := range args {
		if text, ok := arg.(*ast.String); ok {
			values[i] = strconv.QuoteToASCII(text.Value)
		} else {
			n, _ := c.IntegerConstant(arg, "an argument of '"+name+"'")
			values[i] = strconv.FormatInt(n, 10)
		}
	}
	if len(args) > 0 {
		name += "(" + strings.Join(values, ", ") + ")"
	}
	a.function.Vendor = append(slices.Clip(a.function.Vendor), name)
}

// isVendorFunction reports whether a name is kept for the builtins and libraries of drivers.
func isVendorFunction(name string) bool {
	return hasAnyPrefix(name, "__builtin_", "__nvvm_", "__nv_", "__ockl_", "__ocml_", "__llvm_", "amd_", "arm_", "intel_", "qcom_")
}

// NameInDriver notes the assembly label of a function that is only declared, which may be empty. With one, or with a
// vendor's name, the function is the driver's unless the program defines it.
func (c *Checker) NameInDriver(f *ast.Func, label string) {
	if label != "" {
		f.Label = label
	}
	f.InDriver = c.target.Portable && !f.Defined && (f.Label != "" || isVendorFunction(f.Name))
}

func hasAnyPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

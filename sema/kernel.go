package sema

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// checkKernel applies the rules of OpenCL C 6.11 to a declaration of f.
func (c *Checker) checkKernel(f *ast.Func) {
	if f.Name == "main" {
		c.errorf(f.At, "a function cannot be called 'main' in OpenCL C")
	}
	if !f.IsKernel {
		if f.RequiredWorkGroupSize[0]|f.WorkGroupSizeHint[0]|f.RequiredSubGroupSize != 0 || f.VecTypeHint != nil {
			c.errorf(f.At, "'%s' has an attribute that only a kernel can have", f.Name)
		}
		return
	}
	switch {
	case f.Result.Kind != types.Void && f.Result.Kind != types.Invalid:
		c.errorf(f.At, "a kernel must return void, not '%s'", f.Result)
	case f.Linkage == ast.Internal:
		c.errorf(f.At, "a kernel cannot be static")
	case f.Overloadable:
		c.errorf(f.At, "a kernel cannot be overloadable")
	}
	for _, p := range f.Params {
		if reason := c.whyNotKernelParam(p.Type); reason != "" {
			c.errorf(p.At, "a kernel's parameter cannot have type '%s': %s", p.Type.Unqualified(), reason).Span(p.At, p.At)
		}
	}
}

func (c *Checker) whyNotKernelParam(t *types.Type) string {
	switch t.Kind {
	case types.Pointer:
		for ; t.Kind == types.Pointer; t = t.Elem {
			if t.Elem.Space == types.Private || t.Elem.Space == types.Generic {
				return "a pointer must point to global, local or constant memory"
			}
			if t.Elem.Kind == types.Pointer && c.target.Std < target.CL20 {
				return "the host cannot pass a pointer to a pointer before OpenCL C 2.0"
			}
		}
		return ""
	case types.Struct, types.Union:
		if t.Record.Alias == "ndrange_t" {
			return "the host cannot pass it"
		}
	}
	switch {
	case t.HoldsAddressSized():
		return "the size of size_t and its like may differ between the host and the device"
	case t.Holds(types.Bool):
		return "the size of bool may differ between the host and the device"
	case t.Holds(types.Event), t.Holds(types.ClkEvent), t.Holds(types.ReserveID):
		return "the host cannot pass it"
	}
	return ""
}

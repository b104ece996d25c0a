package printer

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/types"
)

// This file spells what only a driver with OpenCL C 2.0 or later is given.

// Each driver chooses the values of these, so they are written by name.
var (
	orderNames = [...]string{
		builtins.OrderRelaxed: "relaxed", builtins.OrderAcquire: "acquire", builtins.OrderRelease: "release",
		builtins.OrderAcqRel: "acq_rel", builtins.OrderSeqCst: "seq_cst",
	}
	scopeNames = [...]string{
		builtins.ScopeWorkItem: "work_item", builtins.ScopeWorkGroup: "work_group", builtins.ScopeDevice: "device",
		builtins.ScopeAllDevices: "all_svm_devices", builtins.ScopeSubGroup: "sub_group",
	}
)

// orderedArguments writes the arguments of an atomic function, a fence or a barrier.
func (p *printer) orderedArguments(call *ast.BuiltinCall) {
	i := 0
	p.arguments(call.Args, func(arg ast.Expr) {
		switch role := call.Overload.Role(i); {
		case role == builtins.MemoryScope:
			p.enumerator("memory_scope", scopeNames[:], arg)
		case role == builtins.MemoryOrder:
			p.enumerator("memory_order", orderNames[:], arg)
		case call.Overload.Family == builtins.Synchronization:
			p.fenceFlags(arg)
		default:
			p.exact(lessQualified(arg))
		}
		i++
	})
}

func (p *printer) enumerator(kind string, names []string, e ast.Expr) {
	if c, ok := e.(*ast.Const); ok {
		p.write(kind, "_", names[c.Bits])
		return
	}
	p.primitive("oclcc_" + kind)
	p.write("oclcc_", kind)
	p.arguments([]ast.Expr{e}, p.assigned)
}

// enqueuedBlock writes a block that captures one struct, and calls its function on a copy.
func (p *printer) enqueuedBlock(block *ast.BlockLit) {
	defer p.ordinary.leave(p.ordinary.enter())
	p.declareFunction(block.Func)
	args := make([]string, len(block.Func.Params))
	p.write("^(")
	for i, param := range block.Func.Params[1:] {
		args[i+1] = p.ordinary.takeInScope(param.Name)
		p.separate(i)
		p.declaration(param.Type, args[i+1])
	}
	if args[0] = "0"; len(args) == 1 {
		p.write("void")
	}
	p.write(") { ")
	if v := block.Captures; !v.IsStatic() {
		own := p.ordinary.takeInScope("own")
		p.declaration(v.Type, own)
		p.write(" = ", p.variableName(v), "; ")
		args[0] = "&" + own
	}
	p.write(p.funcs[block.Func], "(")
	for i, arg := range args {
		p.separate(i)
		p.write(arg)
	}
	p.write("); }")
}

// declareFunction gives a prototype to a function that is still to come, as one is when a kernel enqueues itself.
func (p *printer) declareFunction(f *ast.Func) {
	if p.declared[f] {
		return
	}
	p.declared[f] = true
	locals := p.locals
	p.locals = make([]string, max(f.NumLocals, len(f.Params)))
	p.declare(func() {
		defer p.ordinary.leave(p.ordinary.enter())
		p.heading(f)
		p.write(";\n")
	})
	p.locals = locals
}

// isNDRange reports whether t is ndrange_t, whose members are the driver's.
func isNDRange(t *types.Type) bool { return t.Record != nil && t.Record.Alias == "ndrange_t" }

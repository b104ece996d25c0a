package rewrite

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// refuse reports the first thing in each function that the driver lacks, and that nothing can stand for.
func (p *supplier) refuse() {
	for _, f := range p.program.Funcs {
		r := refusal{target: p.target}
		if f.Body != nil {
			ast.Inspect(f.Body, r.visit)
		}
		for _, param := range f.Params {
			r.checkType(param.Type, param.At)
		}
		r.checkType(f.Result, f.At)
		if at, reason := r.first(); reason != "" {
			p.report.Errorf(at, "%s", reason)
		}
	}
}

// A refusal holds the first call and the first type that cannot be expressed.
type refusal struct {
	target         *target.Target
	callAt, typeAt diag.Pos
	call, typ      string
}

// first prefers the call, which is what makes a program need such a type.
func (r *refusal) first() (diag.Pos, string) {
	if r.call != "" {
		return r.callAt, r.call
	}
	return r.typeAt, r.typ
}

func (r *refusal) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.BuiltinCall:
		if why := r.whyNoForm(n); why != "" && r.call == "" {
			r.callAt, r.call = n.At, "'"+n.Overload.Name+"'"+r.inWhat()+why
		}
	case *ast.Decl:
		r.checkType(n.Var.Type, n.Var.At)
	case *ast.Const:
		r.checkType(n.T, n.At)
	case *ast.Convert:
		r.checkType(n.T, n.At)
	}
	return true
}

func (r *refusal) checkType(t *types.Type, at diag.Pos) {
	for t.Kind == types.Pointer || t.Kind == types.Array {
		t = t.Elem
	}
	switch {
	case r.typ != "":
	case (t.Holds(types.Queue) || t.Holds(types.ClkEvent)) && r.lacks(target.DeviceEnqueue):
		r.typeAt, r.typ = at, "type '"+t.Unqualified().String()+"'"+r.inWhat()+noEnqueue
	case t.Kind == types.Image && t.Access == types.ReadWrite && r.lacks(target.ReadWriteImages):
		r.typeAt, r.typ = at, "a read_write image"+r.inWhat()+"where a kernel either reads or writes an image"
	}
}

func (r *refusal) lacks(f target.Feature) bool { return r.target.Supplies(f) }

func (r *refusal) inWhat() string {
	if r.target.Driver.Std < target.CL20 {
		return " cannot be expressed in OpenCL C 1.2, "
	}
	return " cannot be expressed for this driver, "
}

const noEnqueue = "where only the host can enqueue kernels"

func (r *refusal) whyNoForm(call *ast.BuiltinCall) string {
	switch f := call.Overload; {
	case f.Family == builtins.Enqueue && r.lacks(target.DeviceEnqueue):
		return noEnqueue
	case f.Family == builtins.Clock && r.lacks(target.KernelClock):
		return "which has no clock"
	case f.Lowering == builtins.BlockAccess && call.Args[0].Type().Kind == types.Image && r.lacks(target.IntelSubgroups):
		return "which cannot reach the bytes of an image"
	}
	return ""
}

// refuseInt64 reports the first 64-bit integer that no name gave away: a wide literal makes one, and so does a test for overflow.
func (p *supplier) refuseInt64() {
	p.editBodies(func(n ast.Node) ast.Node {
		if e, ok := n.(ast.Expr); ok && needsInt64(e) && !p.report.HasErrors() {
			p.report.Errorf(e.Pos(), "this is worked out in 64 bits, which needs %s", p.target.Explain(target.Int64))
		}
		return n
	})
}

func needsInt64(e ast.Expr) bool {
	call, isCall := e.(*ast.BuiltinCall)
	return e.Type().Lane().IsInteger() && e.Type().Bits() == 64 || isCall && call.Overload.Lowering == builtins.Overflow
}

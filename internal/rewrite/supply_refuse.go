package rewrite

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// refuse reports the first thing in each function that OpenCL C 1.2 has no way to say.
func (p *supplier) refuse() {
	for _, f := range p.program.Funcs {
		var r refusal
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
		if why := whyNoForm(n); why != "" && r.call == "" {
			r.callAt, r.call = n.At, "'"+n.Overload.Name+"' cannot be expressed in OpenCL C 1.2, "+why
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
	case t.Holds(types.Queue) || t.Holds(types.ClkEvent):
		r.typeAt, r.typ = at, "type '"+t.Unqualified().String()+"' cannot be expressed in OpenCL C 1.2, "+noEnqueue
	case t.Kind == types.Image && t.Access == types.ReadWrite:
		r.typeAt, r.typ = at, "a read_write image cannot be expressed in OpenCL C 1.2, where a kernel either reads or writes an image"
	}
}

const noEnqueue = "where only the host can enqueue kernels"

func whyNoForm(call *ast.BuiltinCall) string {
	switch f := call.Overload; {
	case f.Family == builtins.Enqueue:
		return noEnqueue
	case f.Family == builtins.Clock:
		return "which has no clock"
	case f.Lowering == builtins.BlockAccess && call.Args[0].Type().Kind == types.Image:
		return "which cannot reach the bytes of an image"
	}
	return ""
}

package rewrite

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/types"
)

// favourWholeWarps gives each kernel that asks for the size of its sub-group a second body, for work-groups made of
// whole warps, in which that size is a constant. A driver unrolls a loop only if it knows the step.
func (p *supplier) favourWholeWarps() {
	w := &wholeWarps{supplier: p, copies: map[*ast.Func]*ast.Func{}}
	original := p.program.Funcs
	p.program.Funcs = make([]*ast.Func, 0, len(original))
	for _, f := range original {
		switch {
		case f.Body == nil || !w.asksSize(f):
		case f.IsKernel:
			w.split(f)
		default:
			w.copies[f] = w.copyOf(f)
			w.copies[f].Name, w.copies[f].Linkage = f.Name+"_whole", ast.Internal
			p.program.Funcs = append(p.program.Funcs, w.copies[f])
		}
		p.program.Funcs = append(p.program.Funcs, f)
	}
}

type wholeWarps struct {
	*supplier
	// copies has the second form of each function that asks, itself or through others.
	copies map[*ast.Func]*ast.Func
	test   *ast.Func
}

func isSizeQuery(n ast.Node) bool {
	call, ok := n.(*ast.BuiltinCall)
	return ok && call.Overload.Name == "get_sub_group_size"
}

func (w *wholeWarps) asksSize(f *ast.Func) (asks bool) {
	ast.Inspect(f.Body, func(n ast.Node) bool {
		call, isCall := n.(*ast.Call)
		asks = asks || isSizeQuery(n) || isCall && w.copies[call.Func] != nil
		return !asks
	})
	return asks
}

func (w *wholeWarps) copyOf(f *ast.Func) *ast.Func {
	made := f.Clone()
	editBottomUp(made, func(n ast.Node) ast.Node {
		if call, ok := n.(*ast.Call); ok && w.copies[call.Func] != nil {
			call.Func = w.copies[call.Func]
		} else if isSizeQuery(n) {
			rename(n.(*ast.BuiltinCall), "get_max_sub_group_size")
		}
		return n
	})
	return made
}

// split makes a kernel choose between its two bodies, which share its variables in local memory.
func (w *wholeWarps) split(f *ast.Func) {
	var shared []ast.Node
	f.Body.Stmts = slices.DeleteFunc(f.Body.Stmts, func(n ast.Node) bool {
		decl, ok := n.(*ast.Decl)
		if ok = ok && decl.Var.Type.Space == types.Local; ok {
			shared = append(shared, decl)
		}
		return ok
	})
	whole := w.copyOf(f).Body
	ast.Inspect(whole, func(n ast.Node) bool {
		if label, ok := n.(*ast.Label); ok {
			label.Index += f.NumLabels
		}
		return true
	})
	f.NumLabels *= 2
	if w.test == nil {
		routines := w.library.withPrelude(w.target, "", "static bool oclcc_whole_warps(void) { return WHOLE_WARPS; }").Funcs
		w.test = routines[len(routines)-1]
	}
	choice := &ast.If{Located: f.Body.Located, Cond: callOf(w.test, f.At), Then: whole, Else: f.Body}
	f.Body = &ast.Block{Located: f.Body.Located, End: f.Body.End, Stmts: append(shared, choice)}
}

// rename makes a call one of another builtin that takes the same arguments.
func rename(call *ast.BuiltinCall, name string) {
	renamed := *call.Overload
	renamed.Function = builtins.Lookup(name)
	call.Overload = &renamed
}

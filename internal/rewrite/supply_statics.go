package rewrite

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// freezeStatics moves to constant memory the global variables that are only ever read by name, and refuses the others.
func (p *supplier) freezeStatics() {
	isGlobal := func(v *ast.Var) bool { return v.Type.Space == types.Global }
	if !slices.ContainsFunc(p.program.Globals, isGlobal) {
		return
	}
	for _, v := range p.program.Globals {
		if isGlobal(v) && p.checkFreezable(v) {
			v.Type = p.inSpace(v.Type, types.Constant)
		}
	}
	p.editBodies(func(n ast.Node) ast.Node {
		if e, ok := n.(ast.Expr); ok && e.Type().Space == types.Global {
			if root := ast.RootVar(e); root != nil && root.Type.Space == types.Constant {
				ast.Retype(e, p.inSpace(e.Type(), types.Constant))
			}
		}
		return n
	})
}

// refuseLostAddresses reports the initialisers that would crash a kernel.
func (p *supplier) refuseLostAddresses() {
	for _, v := range p.program.Globals {
		if v.Init == nil || v.Type.Kind == types.Pointer && v.Type.Space == types.Global {
			continue
		}
		var lost ast.Expr
		ast.Inspect(v.Init, func(n ast.Node) bool {
			if e, ok := n.(ast.Expr); ok && lost == nil && e.Type().Space == types.Global && ast.RootVar(e) != nil {
				lost = e
			}
			return lost == nil
		})
		if lost != nil {
			p.report.Errorf(lost.Pos(), "given source, PoCL loses a global variable's address in the initialiser of an array, a struct or a constant").
				Notef(0, "store it from a kernel, or use a PoCL that takes SPIR-V")
		}
	}
}

// dropUnusedStatics keeps the static variables that are still needed, now that blocks have none.
func (p *supplier) dropUnusedStatics() {
	if !slices.ContainsFunc(p.program.Globals, func(v *ast.Var) bool { return v.Type.Space == types.Global || v.Type.Kind == types.Block }) {
		return
	}
	used := map[*ast.Var]bool{}
	var visit func(ast.Node) bool
	use := func(v *ast.Var) {
		if v.IsStatic() && !used[v] {
			if used[v] = true; v.Init != nil {
				ast.Inspect(v.Init, visit)
			}
		}
	}
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.VarRef:
			use(n.Var)
		case *ast.CompoundLit:
			use(n.Var)
		}
		return true
	}
	for _, v := range p.program.Globals {
		if p.isShared(v) {
			use(v)
		}
	}
	for _, f := range p.program.Funcs {
		if f.Body != nil {
			ast.Inspect(f.Body, visit)
		}
	}
	p.program.Globals = slices.DeleteFunc(p.program.Globals, func(v *ast.Var) bool { return !used[v] })
}

// isShared reports whether another file may use a static variable.
func (p *supplier) isShared(v *ast.Var) bool {
	return p.target.Library && v.Linkage == ast.External && v.Type.Kind != types.Block
}

func (p *supplier) checkFreezable(v *ast.Var) bool {
	var reason string
	switch {
	case v.Modified:
		reason = "it is written"
	case v.AddressTaken:
		reason = "its address is taken"
	case p.isShared(v):
		reason = "other files can use it"
	default:
		return true
	}
	driver, name := "this driver", "this literal"
	if p.target.Driver.Std < target.CL20 {
		driver = "OpenCL C 1.2"
	}
	if v.Name != "" {
		name = "'" + v.Name + "'"
	}
	p.report.Errorf(v.At, "%s has no static variables in global memory, and %s cannot move to constant memory because %s", driver, name, reason).
		Notef(0, "pass a buffer to the kernel instead, or declare it constant")
	return false
}

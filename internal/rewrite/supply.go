package rewrite

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// Supply puts in other terms what the driver lacks, and reports what has no other terms. For source it leaves only
// what package printer can write. The program must be linked and pruned, and its software pipes already replaced.
//
// Records change in place: take descriptors first.
func Supply(p *ast.Program, t *target.Target, library Library, r *diag.Reporter) {
	s := &supplier{program: p, types: p.Types, target: t, library: library, report: r}
	pointers := t.Std >= target.CL20 && t.Supplies(target.GenericAddressSpace)
	for _, step := range [...]struct {
		needed bool
		run    func()
	}{
		{pointers || t.Portable && t.Std >= target.CL20, s.openBlocks},
		{t.Supplies(target.ProgramScopeVariables), s.freezeStatics},
		{pointers || t.Portable, s.refuse},
		{t.LosesAddresses, s.refuseLostAddresses},
		{!t.Has(target.Int64), s.refuseInt64},
		{pointers, s.resolveSpaces},
		{t.Portable, s.avoidEmptyArrays},
		{t.Portable, s.separateLanes},
		{t.Portable, s.padTriples},
		{t.Portable, s.storeLists},
		{t.Supplies(target.Subgroups) && t.SubGroupSize != 1, s.favourWholeWarps},
		{t.Portable || !t.Driver.IsComplete() || slices.ContainsFunc(p.Funcs, func(f *ast.Func) bool { return f.NeedsRoutines }), s.replaceBuiltins},
		{t.Portable && t.Std >= target.CL20 && t.SuppliesAtomics(), s.plainAtomics},
		{t.Portable, s.receiveArguments},
		{t.Portable, s.settleVariables},
	} {
		if step.needed && !r.HasErrors() {
			step.run()
		}
	}
}

type supplier struct {
	program *ast.Program
	types   *types.Universe
	target  *target.Target
	library Library
	report  *diag.Reporter
	// captures has the records that hold what blocks capture.
	captures map[*types.Record]bool
}

// isEntry reports whether a function may be called from outside the program.
func (p *supplier) isEntry(f *ast.Func) bool {
	return f.IsKernel || p.target.Library && f.Linkage == ast.External
}

// editBodies replaces each node of every function, children first, with what edit returns.
func (p *supplier) editBodies(edit func(ast.Node) ast.Node) {
	for _, f := range p.program.Funcs {
		editBottomUp(f, edit)
	}
}

// inSpace gives t in another address space.
func (p *supplier) inSpace(t *types.Type, space types.Space) *types.Type {
	return p.types.Qualify(t, t.Quals, space)
}

func (p *supplier) addressOf(object ast.Expr) ast.Expr {
	if deref, ok := object.(*ast.Deref); ok {
		return deref.X
	}
	return &ast.AddrOf{Typed: ast.Typed{T: p.types.Pointer(object.Type()), At: object.Pos()}, X: object}
}

// objectAt gives the lvalue of type t at an address.
func (p *supplier) objectAt(t *types.Type, address ast.Expr) ast.Expr {
	return &ast.Deref{Typed: ast.Typed{T: t, At: address.Pos()}, X: convertedTo(p.types.Pointer(t), address)}
}

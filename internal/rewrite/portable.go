package rewrite

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// Portable leaves in p only what package printer can write as OpenCL C 1.2, and reports what 1.2 cannot express.
// The program must be linked, pruned and free of pipes. The library function compiles OpenCL C 3.0 with p's types.
//
// Records change in place, and the Overload of a builtin keeps its old parameter types: take descriptors first.
func Portable(p *ast.Program, t *target.Target, library func(source string) *ast.Program, r *diag.Reporter) {
	port := &portable{program: p, types: p.Types, target: t, library: library, report: r}
	steps := [...]func(){
		port.openBlocks, port.freezeStatics, port.refuse, port.resolveSpaces,
		port.separateLanes, port.padTriples, port.replaceBuiltins, port.copyArguments,
	}
	for _, step := range steps {
		if step(); r.HasErrors() {
			return
		}
	}
}

type portable struct {
	program *ast.Program
	types   *types.Universe
	target  *target.Target
	library func(source string) *ast.Program
	report  *diag.Reporter
	// captures has the records that hold what blocks capture.
	captures map[*types.Record]bool
}

// isEntry reports whether a function may be called from outside the program.
func (p *portable) isEntry(f *ast.Func) bool {
	return f.IsKernel || p.target.Library && f.Linkage == ast.External
}

// editBodies replaces each node of every function, children first, with what edit returns.
func (p *portable) editBodies(edit func(ast.Node) ast.Node) {
	for _, f := range p.program.Funcs {
		editBottomUp(f, edit)
	}
}

func editBottomUp(f *ast.Func, edit func(ast.Node) ast.Node) {
	var walk func(ast.Node) ast.Node
	walk = func(n ast.Node) ast.Node {
		ast.EditChildren(n, walk)
		return edit(n)
	}
	if f.Body != nil {
		ast.EditChildren(f.Body, walk)
	}
}

// inSpace gives t in another address space.
func (p *portable) inSpace(t *types.Type, space types.Space) *types.Type {
	return p.types.Qualify(t, t.Quals, space)
}

func constantOf(t *types.Type, bits uint64, at diag.Pos) ast.Expr {
	return &ast.Const{Typed: ast.Typed{T: t.Unqualified(), At: at}, Bits: bits}
}

func convertedTo(t *types.Type, e ast.Expr) ast.Expr {
	if types.Same(t, e.Type()) {
		return e
	}
	return &ast.Convert{Typed: ast.Typed{T: t.Unqualified(), At: e.Pos()}, X: e}
}

// callOf calls f, converting each argument.
func callOf(f *ast.Func, at diag.Pos, args ...ast.Expr) *ast.Call {
	for i, arg := range args {
		args[i] = convertedTo(f.Params[i].Type, arg)
	}
	return &ast.Call{Typed: ast.Typed{T: f.Result, At: at}, Func: f, Args: args}
}

// afterEffectsOf gives value, once effects has been evaluated.
func afterEffectsOf(effects, value ast.Expr) ast.Expr {
	if isSimple(effects) {
		return value
	}
	return afterAll([]ast.Expr{convertedTo(types.Basic(types.Void), effects)}, value)
}

// isSimple reports whether e is a constant or a private variable, which can be evaluated any number of times.
func isSimple(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Const:
		return true
	case *ast.VarRef:
		return e.T.Space == types.Private && e.T.Quals&types.Volatile == 0
	}
	return false
}

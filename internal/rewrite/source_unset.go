package rewrite

// The printer gives each private variable something to start from, where it is declared. That leaves two kinds unset.

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// settleVariables declares at the top of its function each variable whose declaration a jump may pass, and makes local
// memory that nothing writes volatile.
func (p *supplier) settleVariables() {
	for _, f := range p.program.Funcs {
		if f.Body != nil {
			j := jumps{temporaries: temporaries{types: p.types, f: f}}
			j.visit(f.Body)
			j.declare()
		}
	}
}

type jumps struct {
	temporaries
	// These count what has been visited. The cases are those of the innermost switch.
	gotos, labels, cases int
}

func (j *jumps) visit(n ast.Node) ast.Node {
	switch n := n.(type) {
	case *ast.Goto:
		j.gotos++
	case *ast.Label:
		j.labels++
	case *ast.Case:
		j.cases++
	case *ast.Switch:
		defer func(outer int) { j.cases = outer }(j.cases)
	case *ast.Decl:
		if v := n.Var; v.Type.Space == types.Local && !v.Modified && !v.AddressTaken {
			v.Type = j.types.Qualify(v.Type, v.Type.Quals|types.Volatile, types.Local)
		}
	case *ast.Block:
		j.block(n)
		return n
	}
	ast.EditChildren(n, j.visit)
	return n
}

func (j *jumps) block(b *ast.Block) {
	first, end := 0, 0 // the statements that a jump may pass
	for i, s := range b.Stmts {
		if b == j.f.Body && j.gotos == 0 {
			first = i
		}
		before := j.labels + j.cases
		if j.visit(s); j.labels+j.cases > before {
			end = i
		}
	}
	for i := first; i < end; i++ {
		if d, ok := b.Stmts[i].(*ast.Decl); ok && canStartEarlier(d.Var) {
			v := d.Var
			if b.Stmts[i] = (&ast.Block{}); v.Init != nil {
				b.Stmts[i] = assignmentOf(v.Ref(v.At), v.Init)
			}
			v.Init, v.Type, v.Modified = nil, j.types.Qualify(v.Type, v.Type.Quals&^types.Const, types.Private), true
			j.decls = append(j.decls, d)
		}
	}
}

// canStartEarlier reports whether an assignment can stand for a variable's initialiser.
func canStartEarlier(v *ast.Var) bool {
	t := v.Type
	isAggregate := t.Kind == types.Array || t.IsRecord()
	return t.Space == types.Private && !t.Innermost().IsOpaque() && !slices.ContainsFunc([]types.Kind{types.Atomic, types.Block}, t.Holds) &&
		(v.Init == nil || !isAggregate)
}

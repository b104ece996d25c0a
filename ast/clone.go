package ast

import (
	"slices"

	"github.com/oclcc/oclcc/types"
)

// Clone copies a function with its parameters, locals and labels.
// The copy shares types, static variables and callees with the original.
func (f *Func) Clone() *Func {
	c := cloner{vars: map[*Var]*Var{}, labels: map[*Label]*Label{}, cases: map[*Case]*Case{}}
	made := *f
	made.Calls = slices.Clone(f.Calls)
	made.Params = make([]*Var, len(f.Params))
	for i, p := range f.Params {
		made.Params[i] = c.variable(p)
	}
	if f.Body != nil {
		made.Body = c.node(f.Body).(*Block)
	}
	return &made
}

// CloneExpr copies an expression that has no statements, blocks or compound literals. The copy refers to the same variables.
func CloneExpr(e Expr) Expr { return new(cloner).node(e).(Expr) }

// A cloner remembers the copy of each thing that several nodes can refer to.
type cloner struct {
	vars   map[*Var]*Var
	labels map[*Label]*Label
	cases  map[*Case]*Case
}

func copyOf[T any](original *T) *T {
	made := *original
	return &made
}

func copyOnce[T any](copies map[*T]*T, original *T) *T {
	if copies[original] == nil {
		copies[original] = copyOf(original)
	}
	return copies[original]
}

func (c *cloner) variable(v *Var) *Var {
	if v.IsStatic() || c.vars == nil {
		return v
	}
	return copyOnce(c.vars, v)
}

func (c *cloner) node(n Node) Node {
	made := c.shallow(n)
	EditChildren(made, c.node)
	return made
}

// shallow copies a node and the lists that hold its children, but not the children.
func (c *cloner) shallow(n Node) Node {
	switch n := n.(type) {
	case *VarRef:
		return &VarRef{n.Typed, c.variable(n.Var)}
	case *CompoundLit:
		return &CompoundLit{n.Typed, c.variable(n.Var)}
	case *BlockLit:
		return &BlockLit{n.Typed, n.Func, c.variable(n.Captures)}
	case *Block:
		return &Block{n.Located, n.End, slices.Clone(n.Stmts)}
	case *Decl:
		return &Decl{n.Located, c.variable(n.Var)}
	case *Switch:
		made := &Switch{n.Located, n.Tag, n.Body, make([]*Case, len(n.Cases))}
		for i, label := range n.Cases {
			made.Cases[i] = copyOnce(c.cases, label)
		}
		return made
	case *Case:
		return copyOnce(c.cases, n)
	case *Label:
		return copyOnce(c.labels, n)
	case *Goto:
		return &Goto{n.Located, copyOnce(c.labels, n.Label)}
	case *Assembly:
		made := copyOf(n)
		made.Operands = slices.Clone(n.Operands)
		return made
	case *If:
		return copyOf(n)
	case *Loop:
		return copyOf(n)
	case *Return:
		return copyOf(n)
	case Expr:
		return Copy(n)
	}
	return n // Break and Continue hold nothing.
}

// Copy copies one node of an expression, so that its type and children can be replaced.
// A node that names a variable is given back as it is.
func Copy(e Expr) Expr {
	switch n := e.(type) {
	case *Const:
		return copyOf(n)
	case *String:
		return copyOf(n)
	case *Unary:
		return copyOf(n)
	case *Deref:
		return copyOf(n)
	case *AddrOf:
		return copyOf(n)
	case *Binary:
		return copyOf(n)
	case *Assign:
		return copyOf(n)
	case *IncDec:
		return copyOf(n)
	case *Conditional:
		return copyOf(n)
	case *Comma:
		return copyOf(n)
	case *Convert:
		return copyOf(n)
	case *Reinterpret:
		return copyOf(n)
	case *Index:
		return copyOf(n)
	case *Member:
		return copyOf(n)
	case *Swizzle:
		return copyOf(n)
	case *Address:
		return copyOf(n)
	case *StmtExpr:
		return copyOf(n)
	case *CapturedBlock:
		return copyOf(n)
	case *VectorLit:
		return &VectorLit{n.Typed, slices.Clone(n.Parts)}
	case *Call:
		return &Call{n.Typed, n.Func, slices.Clone(n.Args)}
	case *BuiltinCall:
		return &BuiltinCall{n.Typed, n.Overload, slices.Clone(n.Args)}
	case *InitList:
		return &InitList{n.Typed, slices.Clone(n.Elems)}
	}
	return e
}

// Retype changes the type of an expression in place.
func Retype(e Expr, t *types.Type) { e.(interface{ typed() *Typed }).typed().T = t }

func (t *Typed) typed() *Typed { return t }

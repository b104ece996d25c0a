package ast

// Inspect calls visit for n and, where visit returns true, for the nodes below it in order of evaluation.
func Inspect(n Node, visit func(Node) bool) {
	var walk func(Node) Node
	walk = func(n Node) Node {
		if visit(n) {
			EditChildren(n, walk)
		}
		return n
	}
	walk(n)
}

// EditChildren replaces each child of n that is not nil with what edit returns for it,
// which must be an Expr for an Expr and a Block for the body of a StmtExpr.
// The initialiser of a private variable is a child of the node that declares it.
// The body of a block is not: it belongs to the block's own Func.
func EditChildren(n Node, edit func(Node) Node) {
	e := editor(edit)
	switch n := n.(type) {
	case *Unary:
		e.exprs(&n.X)
	case *Deref:
		e.exprs(&n.X)
	case *AddrOf:
		e.exprs(&n.X)
	case *IncDec:
		e.exprs(&n.X)
	case *Convert:
		e.exprs(&n.X)
	case *Reinterpret:
		e.exprs(&n.X)
	case *Member:
		e.exprs(&n.X)
	case *Swizzle:
		e.exprs(&n.X)
	case *CapturedBlock:
		e.exprs(&n.X)
	case *Binary:
		e.exprs(&n.X, &n.Y)
	case *Assign:
		e.exprs(&n.X, &n.Y)
	case *Comma:
		e.exprs(&n.X, &n.Y)
	case *Index:
		e.exprs(&n.X, &n.Index)
	case *Conditional:
		e.exprs(&n.Cond, &n.Then, &n.Else)
	case *VectorLit:
		e.list(n.Parts)
	case *Call:
		e.list(n.Args)
	case *BuiltinCall:
		e.list(n.Args)
	case *InitList:
		for i := range n.Elems {
			e.exprs(&n.Elems[i].Value)
		}
	case *Address:
		e.exprs(&n.Base)
	case *CompoundLit:
		e.initializer(n.Var)
	case *BlockLit:
		e.initializer(n.Captures)
	case *StmtExpr:
		n.Body = edit(n.Body).(*Block)
		e.exprs(&n.Value)
	default:
		e.statement(n)
	}
}

type editor func(Node) Node

func (e editor) statement(n Node) {
	switch n := n.(type) {
	case *Block:
		for i := range n.Stmts {
			e.node(&n.Stmts[i])
		}
	case *Decl:
		e.initializer(n.Var)
	case *If:
		e.exprs(&n.Cond)
		e.node(&n.Then)
		e.node(&n.Else)
	case *Loop:
		e.node(&n.Init)
		if n.TestLast {
			e.node(&n.Body)
			e.exprs(&n.Cond)
			return
		}
		e.exprs(&n.Cond)
		e.node(&n.Body)
		e.exprs(&n.Post)
	case *Switch:
		e.exprs(&n.Tag)
		e.node(&n.Body)
	case *Return:
		e.exprs(&n.Value)
	case *Assembly:
		for i := range n.Operands {
			e.exprs(&n.Operands[i].X)
		}
	}
}

func (e editor) node(slot *Node) {
	if *slot != nil {
		*slot = e(*slot)
	}
}

// Inlined, it would triple the stack that a deep tree takes.
//
//go:noinline
func (e editor) exprs(slots ...*Expr) {
	for _, slot := range slots {
		if *slot == nil {
			continue
		}
		old := Node(*slot)
		if edited := e(old); edited != old { // the assertion is slow, and few walks change anything
			*slot = edited.(Expr)
		}
	}
}

func (e editor) list(exprs []Expr) {
	for i := range exprs {
		e.exprs(&exprs[i])
	}
}

func (e editor) initializer(v *Var) {
	if !v.IsStatic() {
		e.exprs(&v.Init)
	}
}

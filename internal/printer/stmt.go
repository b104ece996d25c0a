package printer

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/types"
)

// braced writes a statement as a block, whether or not it is one.
func (p *printer) braced(n ast.Node) {
	defer p.ordinary.leave(p.ordinary.enter())
	p.write("{")
	p.statements(n)
	p.newline()
	p.write("}")
}

// statements writes the statements of a block, or any other one statement, indented.
func (p *printer) statements(n ast.Node) {
	list := []ast.Node{n}
	if block, ok := n.(*ast.Block); ok {
		list = block.Stmts
	}
	p.indent++
	for i, s := range list {
		switch {
		case isSilent(s):
		case isLabel(s):
			p.label(s)
			if i+1 == len(list) || !canFollowLabel(list[i+1]) {
				p.write(";")
			}
		default:
			p.newline()
			p.statement(s)
		}
	}
	p.indent--
}

// isSilent reports whether a statement leaves no text. Static variables are written at file scope.
func isSilent(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.Block:
		return len(n.Stmts) == 0
	case *ast.Decl:
		return n.Var.IsStatic()
	}
	return false
}

func isLabel(n ast.Node) bool {
	switch n.(type) {
	case *ast.Label, *ast.Case:
		return true
	}
	return false
}

func canFollowLabel(n ast.Node) bool {
	_, isDecl := n.(*ast.Decl)
	return !isDecl && !isSilent(n)
}

func (p *printer) label(n ast.Node) {
	p.indent--
	p.newline()
	p.indent++
	switch n := n.(type) {
	case *ast.Label:
		p.write(p.labelName(n))
	case *ast.Case:
		if n.IsDefault {
			p.write("default")
			break
		}
		p.write("case ")
		p.assigned(&ast.Const{Typed: ast.Typed{T: p.switchType}, Bits: n.Value})
	}
	p.write(":")
}

func (p *printer) statement(n ast.Node) {
	switch n := n.(type) {
	case *ast.Block:
		p.braced(n)
		return
	case *ast.If:
		p.ifChain(n)
		return
	case *ast.Loop:
		p.loop(n)
		return
	case *ast.Switch:
		p.switchStatement(n)
		return
	case *ast.Decl:
		p.variable(n.Var, p.nameLocal(n.Var))
		p.touchIfLarge(n.Var)
	case *ast.Assembly:
		p.assembly(n)
	case *ast.Goto:
		p.write("goto ", p.labelName(n.Label))
	case *ast.Break:
		p.write("break")
	case *ast.Continue:
		p.write("continue")
	case *ast.Return:
		p.write("return")
		if n.Value != nil {
			p.write(" ")
			p.assigned(n.Value)
		}
	case ast.Expr:
		p.effects(n)
	}
	p.write(";")
}

// effects writes an expression whose value is not used, less a last operand that only names it.
func (p *printer) effects(e ast.Expr) {
	if comma, ok := e.(*ast.Comma); ok {
		if ref, ok := comma.Y.(*ast.VarRef); ok && ref.T.Quals&types.Volatile == 0 {
			e = comma.X
		}
	}
	p.expr(e, commaLevel)
}

// test writes a statement's condition in its parentheses.
func (p *printer) test(keyword string, cond ast.Expr) {
	p.write(keyword, " (")
	p.expr(cond, conditionalLevel)
	p.write(")")
}

func (p *printer) ifChain(n *ast.If) {
	for {
		p.test("if", n.Cond)
		p.write(" ")
		p.braced(n.Then)
		if n.Else == nil {
			return
		}
		p.write(" else ")
		next, ok := n.Else.(*ast.If)
		if !ok {
			p.braced(n.Else)
			return
		}
		n = next
	}
}

func (p *printer) switchStatement(n *ast.Switch) {
	p.write("switch (")
	p.expr(promoted(n.Tag), conditionalLevel)
	p.write(") ")
	outer := p.switchType
	p.switchType = n.Tag.Type()
	p.braced(n.Body)
	p.switchType = outer
}

func (p *printer) loop(n *ast.Loop) {
	if block, ok := n.Init.(*ast.Block); ok && !isOneDeclaration(block) {
		rest := *n
		rest.Init = nil
		p.braced(&ast.Block{Stmts: append(slices.Clip(block.Stmts), &rest)})
		return
	}
	defer p.ordinary.leave(p.ordinary.enter())
	if n.Unroll != 0 {
		// opencl_unroll_hint came with 2.0. A driver that does not know this pragma ignores it.
		p.write("#pragma unroll")
		if n.Unroll != ast.UnrollFully {
			p.write(" ")
			p.number(int64(n.Unroll))
		}
		p.newline()
	}
	switch {
	case n.TestLast:
		p.write("do ")
		p.braced(n.Body)
		p.test(" while", n.Cond)
		p.write(";")
		return
	case n.Init == nil && n.Post == nil && n.Cond != nil:
		p.test("while", n.Cond)
	default:
		p.forClauses(n)
	}
	p.write(" ")
	p.braced(n.Body)
}

// isOneDeclaration reports whether a block's variables can share one type specifier in a for statement.
func isOneDeclaration(block *ast.Block) bool {
	var shared *types.Type
	for i, s := range block.Stmts {
		decl, ok := s.(*ast.Decl)
		if !ok || decl.Var.Type.Space != types.Private {
			return false
		}
		t := decl.Var.Type
		if i > 0 && (t != shared || t.Kind == types.Pointer || t.Kind == types.Array || decl.Var.Align != 0) {
			return false
		}
		shared = t
	}
	return true
}

func (p *printer) forClauses(n *ast.Loop) {
	p.write("for (")
	switch init := n.Init.(type) {
	case *ast.Block:
		for i, s := range init.Stmts {
			if v := s.(*ast.Decl).Var; i == 0 {
				p.variable(v, p.nameLocal(v))
			} else {
				p.write(", ", p.nameLocal(v))
				p.optionalInitializer(v)
			}
		}
	case ast.Expr:
		p.effects(init)
	}
	p.write(";")
	if n.Cond != nil {
		p.write(" ")
		p.expr(n.Cond, conditionalLevel)
	}
	p.write(";")
	if n.Post != nil {
		p.write(" ")
		p.effects(n.Post)
	}
	p.write(")")
}

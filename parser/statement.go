package parser

import (
	"slices"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
	"github.com/oclcc/oclcc/sema"
)

// blockContents reads a block up to its closing brace, in the current scope.
//
//	block = "{" { label | declaration | statement } "}"
func (p *parser) blockContents() *ast.Block {
	open, mark := p.expect(lexer.LBrace), len(p.stmts)
	for p.tok.Kind != lexer.RBrace && p.tok.Kind != lexer.EOF {
		chain := p.chain
		p.item()
		p.unlink(chain)
		p.recover()
	}
	return p.popBlock(open, mark)
}

func (p *parser) popBlock(at diag.Pos, mark int) *ast.Block {
	block := p.Block(at, p.tok.Pos, p.stmts[mark:])
	p.stmts = p.stmts[:mark]
	return block
}

func (p *parser) scopedBlock() *ast.Block {
	p.OpenScope()
	block := p.blockContents()
	p.CloseScope()
	p.closing(lexer.RBrace, block.At)
	return block
}

// item pushes on p.stmts what the next label, declaration or statement gives.
func (p *parser) item() {
	switch {
	case p.isName() && (p.isAhead(0, lexer.LBracket) || p.isAhead(0, lexer.Assign)) && p.TypeNamed(p.tok.Sym) == nil:
		stmt := p.expressionStatement() // as most are, which spares them the questions below
		p.stmts = append(p.stmts, stmt)
	case p.label():
	case p.word == keywordExtension:
		p.next()
	case p.word == keywordAttribute:
		p.attributedItem()
	case p.startsDeclaration():
		p.declaration(inFunction)
	default:
		stmt := p.unlabeled()
		p.stmts = append(p.stmts, stmt)
	}
}

func (p *parser) startsDeclaration() bool {
	return p.startsType(p.tok) || p.word == keywordStaticAssert || p.isName() && p.isUnknownType()
}

// attributedItem reads attributes, and the loop, declaration or empty statement that they are for.
func (p *parser) attributedItem() {
	var s sema.Specifiers
	p.attributes(&s.Attributes)
	if p.startsDeclaration() {
		p.declarationAfter(&s, inFunction)
		return
	}
	if unroll := s.Attributes.Unroll(); unroll != 0 {
		p.setHint(unroll, p.previous.Pos)
	}
	stmt := p.statement()
	p.stmts = append(p.stmts, stmt)
}

// label pushes a label on p.stmts, and reports whether there was one.
//
//	label = ( name | "case" conditional [ "..." conditional ] | "default" ) ":"
func (p *parser) label() bool {
	switch {
	case p.word == keywordCase || p.word == keywordDefault:
		var low, high ast.Expr
		word := p.word
		at := p.take()
		if word == keywordCase {
			if low = p.conditional(); p.accept(lexer.Ellipsis) {
				high = p.conditional()
			}
		}
		p.stmts = p.Case(p.stmts, at, low, high)
	case p.isName() && p.peek().Kind == lexer.Colon:
		p.stmts = append(p.stmts, p.Label(p.name()))
	default:
		return false
	}
	p.expect(lexer.Colon)
	return true
}

// statement reads the body of an if, a loop or a switch. One with labels becomes a block.
func (p *parser) statement() ast.Node {
	p.enter()
	defer p.leave()
	at, mark := p.tok.Pos, len(p.stmts)
	for p.label() {
	}
	switch {
	case p.word == keywordAttribute:
		p.attributedItem()
	case p.startsType(p.tok):
		p.fail(p.tok.Pos, "a declaration cannot be the body of a statement; put it in braces")
	case len(p.stmts) == mark:
		return p.unlabeled()
	default:
		stmt := p.unlabeled()
		p.stmts = append(p.stmts, stmt)
	}
	return p.popBlock(at, mark)
}

// statement = block | if | switch | loop | jump | [ expression ] ";"
func (p *parser) unlabeled() ast.Node {
	switch p.word {
	case keywordIf:
		return p.ifStatement()
	case keywordSwitch:
		return p.switchStatement()
	case keywordFor, keywordWhile, keywordDo:
		return p.loop()
	case keywordGoto, keywordBreak, keywordContinue, keywordReturn:
		stmt := p.jump()
		p.semicolon()
		return stmt
	case keywordAsm:
		return p.assembly()
	case keywordElse:
		p.fail(p.tok.Pos, "this 'else' follows no 'if'")
	}
	switch at := p.tok.Pos; p.tok.Kind {
	case lexer.LBrace:
		p.enter()
		block := p.scopedBlock()
		p.leave()
		return block
	case lexer.Semicolon:
		return p.Block(p.take(), at, nil)
	}
	return p.expressionStatement()
}

func (p *parser) expressionStatement() ast.Node {
	e := p.Effect(p.expression())
	p.semicolon()
	return e
}

// condition = "(" expression ")"
func (p *parser) condition() ast.Expr {
	open := p.expect(lexer.LParen)
	cond := p.Condition(p.expression())
	p.closing(lexer.RParen, open)
	return cond
}

// if = "if" condition statement [ "else" statement ]
//
// A chain of else-if is a loop here, so that it does not count as nesting.
func (p *parser) ifStatement() ast.Node {
	type arm struct {
		at   diag.Pos
		cond ast.Expr
		then ast.Node
	}
	var few [4]arm
	arms := few[:0]
	var result ast.Node
	outer := p.IsDead()
	for {
		p.link()
		chain := p.chain
		a := arm{at: p.take(), cond: p.condition()}
		was := p.Guard(a.cond, true)
		a.then = p.statement()
		p.Unguard(was)
		p.unlink(chain)
		arms = append(arms, a)
		if p.word != keywordElse {
			break
		}
		p.next()
		if p.Guard(a.cond, false); p.word != keywordIf {
			result = p.statement()
			break
		}
	}
	p.Unguard(outer)
	for _, a := range slices.Backward(arms) {
		result = p.If(a.at, a.cond, a.then, result)
	}
	return result
}

// switch = "switch" "(" expression ")" statement
func (p *parser) switchStatement() ast.Node {
	at := p.take()
	open := p.expect(lexer.LParen)
	p.BeginSwitch(at, p.expression())
	p.closing(lexer.RParen, open)
	return p.EndSwitch(p.statement())
}

// loop = "while" condition statement | "do" statement "while" condition ";" | "for" for-header statement
func (p *parser) loop() ast.Node {
	loop := &ast.Loop{Located: ast.Located{At: p.tok.Pos}, TestLast: p.word == keywordDo, Unroll: p.takeHint()}
	word := p.word
	p.next()
	p.OpenScope()
	switch word {
	case keywordWhile:
		loop.Cond = p.condition()
	case keywordFor:
		p.forHeader(loop)
	}
	p.BeginLoop()
	loop.Body = p.statement()
	p.EndLoop()
	p.CloseScope()
	if loop.TestLast {
		if p.word != keywordWhile {
			p.expected("'while'")
		}
		p.next()
		loop.Cond = p.condition()
		p.semicolon()
	}
	return loop
}

// for-header = "(" ( declaration | [ expression ] ";" ) [ expression ] ";" [ expression ] ")"
func (p *parser) forHeader(loop *ast.Loop) {
	open := p.expect(lexer.LParen)
	switch at, mark := p.tok.Pos, len(p.stmts); {
	case p.accept(lexer.Semicolon):
	case p.startsDeclaration():
		p.declaration(inFunction)
		loop.Init = p.popBlock(at, mark)
	default:
		loop.Init = p.Effect(p.expression())
		p.expect(lexer.Semicolon)
	}
	if p.tok.Kind != lexer.Semicolon {
		loop.Cond = p.Condition(p.expression())
	}
	p.expect(lexer.Semicolon)
	if p.tok.Kind != lexer.RParen {
		loop.Post = p.Effect(p.expression())
	}
	p.closing(lexer.RParen, open)
	p.inForHeader = p.failed
}

// jump = "goto" name | "break" | "continue" | "return" [ expression ]
func (p *parser) jump() ast.Node {
	word := p.word
	switch at := p.take(); word {
	case keywordGoto:
		if name := p.name(); name.Sym != 0 {
			return p.Goto(at, name)
		}
		return sema.Bad(at)
	case keywordBreak:
		return p.Break(at)
	case keywordContinue:
		return p.Continue(at)
	default:
		var value ast.Expr
		if p.tok.Kind != lexer.Semicolon {
			value = p.expression()
		}
		return p.Return(at, value)
	}
}

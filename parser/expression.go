package parser

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
	"github.com/oclcc/oclcc/sema"
	"github.com/oclcc/oclcc/types"
)

var binaryOps = [lexer.KindCount]ast.Op{
	lexer.Star: ast.Mul, lexer.Slash: ast.Div, lexer.Percent: ast.Rem, lexer.Plus: ast.Add, lexer.Minus: ast.Sub,
	lexer.Shl: ast.Shl, lexer.Shr: ast.Shr, lexer.Less: ast.Less, lexer.Greater: ast.Greater,
	lexer.LessEq: ast.LessEqual, lexer.GreaterEq: ast.GreaterEqual, lexer.Eq: ast.Equal, lexer.NotEq: ast.NotEqual,
	lexer.Amp: ast.And, lexer.Caret: ast.Xor, lexer.Pipe: ast.Or, lexer.AndAnd: ast.LogicalAnd, lexer.OrOr: ast.LogicalOr,
}

var assignmentOps = [lexer.KindCount]ast.Op{
	lexer.StarAssign: ast.Mul, lexer.SlashAssign: ast.Div, lexer.PercentAssign: ast.Rem,
	lexer.PlusAssign: ast.Add, lexer.MinusAssign: ast.Sub, lexer.ShlAssign: ast.Shl, lexer.ShrAssign: ast.Shr,
	lexer.AmpAssign: ast.And, lexer.CaretAssign: ast.Xor, lexer.PipeAssign: ast.Or,
}

var prefixOps = [lexer.KindCount]ast.Op{
	lexer.Plus: ast.Add, lexer.Minus: ast.Neg, lexer.Tilde: ast.Complement, lexer.Not: ast.Not, lexer.Inc: ast.Add, lexer.Dec: ast.Sub,
}

// expression = assignment { "," assignment }
func (p *parser) expression() ast.Expr {
	x := p.assignment()
	for p.tok.Kind == lexer.Comma {
		p.link()
		at := p.take()
		x = p.Comma(at, x, p.assignment())
	}
	return x
}

// assignment = conditional [ assignment-operator assignment ]
func (p *parser) assignment() ast.Expr {
	x := p.unary()
	if binaryOps[p.tok.Kind] != ast.None || p.tok.Kind == lexer.Question {
		x = p.conditionalFrom(x)
	}
	if kind := p.tok.Kind; kind == lexer.Assign || assignmentOps[kind] != ast.None {
		p.link()
		at := p.take()
		return p.Assign(at, assignmentOps[kind], x, p.assignment())
	}
	return x
}

// conditional = binary [ "?" [ expression ] ":" conditional ]
func (p *parser) conditional() ast.Expr { return p.conditionalFrom(p.unary()) }

// conditionalFrom is conditional after its first operand, x.
func (p *parser) conditionalFrom(x ast.Expr) ast.Expr {
	if binaryOps[p.tok.Kind] != ast.None {
		x = p.binary(x, 1)
	}
	if p.tok.Kind != lexer.Question {
		return x
	}
	p.link()
	at := p.take()
	var then ast.Expr
	if p.tok.Kind != lexer.Colon {
		p.enter()
		was := p.Guard(x, true)
		then = p.expression()
		p.Unguard(was)
		p.leave()
	}
	p.expect(lexer.Colon)
	was := p.Guard(x, false)
	otherwise := p.conditional()
	p.Unguard(was)
	return p.Conditional(at, x, then, otherwise)
}

// binary reads the operators after x that have at least the given precedence.
//
//	binary = unary { binary-operator unary }
func (p *parser) binary(x ast.Expr, precedence int) ast.Expr {
	for op := binaryOps[p.tok.Kind]; op.Precedence() >= precedence; op = binaryOps[p.tok.Kind] {
		p.link()
		at := p.take()
		var was bool
		if op.IsLogical() {
			was = p.Guard(x, op == ast.LogicalAnd)
		}
		y := p.unary()
		if binaryOps[p.tok.Kind].Precedence() > op.Precedence() {
			y = p.binary(y, op.Precedence()+1)
		}
		if op.IsLogical() {
			p.Unguard(was)
		}
		x = p.Binary(at, op, x, y)
	}
	return x
}

// unary = prefixed | primary { suffix }
func (p *parser) unary() ast.Expr {
	var x ast.Expr
	switch tok := p.tok; {
	case tok.Kind == lexer.Number:
		x = p.Number(tok.Pos, tok.Sym)
		p.next()
	case p.isName():
		p.next()
		x = p.Identifier(sema.Name{Sym: tok.Sym, At: tok.Pos}, p.tok.Kind == lexer.LParen)
	default:
		p.enter()
		x = p.prefixed()
		p.leave()
		return x
	}
	if !startsSuffix[p.tok.Kind] {
		return x
	}
	return p.suffixes(x)
}

// prefixed = prefix-operator unary | measure | parenthesized | primary { suffix }
func (p *parser) prefixed() ast.Expr {
	switch kind := p.tok.Kind; kind {
	case lexer.LParen:
		return p.parenthesized()
	case lexer.Plus, lexer.Minus, lexer.Tilde, lexer.Not:
		at := p.take()
		return p.Unary(at, prefixOps[kind], p.unary())
	case lexer.Inc, lexer.Dec:
		at := p.take()
		return p.IncDec(at, prefixOps[kind], p.unary(), false)
	case lexer.Star:
		at := p.take()
		return p.Deref(at, p.unary())
	case lexer.Amp:
		at, was := p.take(), p.TakingAddress(true)
		x := p.unary()
		p.TakingAddress(was)
		return p.AddressOf(at, x)
	}
	switch p.word {
	case keywordSizeof:
		return p.measure(sema.SizeOf)
	case keywordAlignof:
		return p.measure(sema.AlignOf)
	case keywordVecStep:
		return p.measure(sema.VecStep)
	case keywordExtension:
		p.next()
		return p.unary()
	}
	return p.suffixes(p.primary())
}

// measure = ( "sizeof" | "_Alignof" | "vec_step" ) ( "(" type-name ")" | unary )
func (p *parser) measure(m sema.Measure) ast.Expr {
	at := p.take()
	defer p.Unguard(p.Guard(nil, true))
	if p.tok.Kind != lexer.LParen || !p.startsType(p.peek()) {
		return p.MeasureExpr(at, m, p.unary())
	}
	open := p.take()
	t := p.typeName()
	p.closing(lexer.RParen, open)
	if p.tok.Kind == lexer.LBrace {
		return p.MeasureExpr(at, m, p.suffixes(p.compoundLiteral(open, t)))
	}
	return p.MeasureType(at, m, t)
}

// parenthesized = "(" type-name ")" cast-operand | ( "(" expression ")" | "(" block ")" ) { suffix }
func (p *parser) parenthesized() ast.Expr {
	open := p.take()
	var x ast.Expr
	switch {
	case p.startsType(p.tok):
		t := p.typeName()
		p.closing(lexer.RParen, open)
		return p.castOperand(open, t)
	case p.tok.Kind == lexer.LBrace:
		x = p.statementExpression()
	default:
		x = sema.Parenthesize(p.expression())
	}
	p.closing(lexer.RParen, open)
	return p.suffixes(x)
}

// cast-operand = ( initializer-list | "(" arguments ")" ) { suffix } | unary
//
// A list in parentheses after a vector type is a vector literal, and suffixes apply to the whole literal.
func (p *parser) castOperand(at diag.Pos, t *types.Type) ast.Expr {
	if p.tok.Kind == lexer.LBrace {
		return p.suffixes(p.compoundLiteral(at, t))
	}
	if _, lanes := t.VectorShape(); lanes == 0 || p.tok.Kind != lexer.LParen || p.startsType(p.peek()) || p.peek().Kind == lexer.LBrace {
		return p.Cast(at, t, p.unary())
	}
	mark := p.arguments()
	parts := p.exprs[mark:]
	p.exprs = p.exprs[:mark]
	if len(parts) == 1 && !parts[0].Type().IsArithmetic() && !types.Same(parts[0].Type(), t) {
		// (float4)(s).x can only mean a cast of s.x.
		return p.Cast(at, t, p.suffixes(parts[0]))
	}
	return p.suffixes(p.VectorLiteral(at, t, parts))
}

var startsSuffix = [lexer.KindCount]bool{
	lexer.LBracket: true, lexer.LParen: true, lexer.Dot: true, lexer.Arrow: true, lexer.Inc: true, lexer.Dec: true,
}

// suffix = "[" expression "]" | "(" arguments ")" | ( "." | "->" ) name | "++" | "--"
func (p *parser) suffixes(x ast.Expr) ast.Expr {
	for kind := p.tok.Kind; startsSuffix[kind]; kind = p.tok.Kind {
		p.link()
		switch kind {
		case lexer.LBracket:
			open := p.tok.Pos
			x = p.Index(open, x, p.subscript())
		case lexer.LParen:
			mark := p.arguments()
			x = p.Call(x, p.exprs[mark:])
			p.exprs = p.exprs[:mark]
		case lexer.Dot, lexer.Arrow:
			p.next()
			if name := p.name(); name.Sym != 0 {
				x = p.Member(x, name, kind == lexer.Arrow)
			}
		default:
			x = p.IncDec(p.take(), prefixOps[kind], x, true)
		}
	}
	return x
}

// subscript = "[" expression "]"
func (p *parser) subscript() ast.Expr {
	if p.isAhead(0, lexer.Number) && p.isAhead(1, lexer.RBracket) { // as most in unrolled code are
		number := p.ahead[p.at]
		index := p.Number(number.Pos, number.Sym)
		p.skip(2)
		return index
	}
	open := p.take()
	p.enter()
	index := p.expression()
	p.leave()
	p.closing(lexer.RBracket, open)
	return index
}

// arguments pushes a list in parentheses on p.exprs, and gives the place of its first expression there.
//
//	arguments = [ assignment { "," assignment } ]
func (p *parser) arguments() (mark int) {
	mark = len(p.exprs)
	open := p.take()
	p.enter()
	for more := p.tok.Kind != lexer.RParen; more; more = p.accept(lexer.Comma) {
		arg := p.assignment()
		p.exprs = append(p.exprs, arg)
	}
	p.leave()
	p.closing(lexer.RParen, open)
	return mark
}

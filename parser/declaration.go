package parser

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/lexer"
	"github.com/oclcc/oclcc/sema"
	"github.com/oclcc/oclcc/types"
)

// scope says where a declaration is.
type scope bool

const (
	atFileScope scope = true
	inFunction  scope = false
)

// declaration pushes on p.stmts the statements that declare any local variables.
//
//	declaration = specifiers [ init-declarator { "," init-declarator } ] ";" | static-assertion
//	function-definition = specifiers declarator block
func (p *parser) declaration(where scope) {
	var s sema.Specifiers
	switch {
	case p.word == keywordStaticAssert:
		p.staticAssertion()
	case p.word == keywordAsm:
		p.fail(p.tok.Pos, "inline assembly must be a statement in a function")
	case p.tok.Kind != lexer.Ident || p.word != notKeyword && !p.word.isSpecifier():
		p.expected("a declaration")
	default:
		p.declarationAfter(&s, where)
	}
}

// declarationAfter reads a declaration, of which s may already have the first attributes.
func (p *parser) declarationAfter(s *sema.Specifiers, where scope) {
	p.specifiers(s)
	if p.tok.Kind == lexer.Semicolon {
		p.DeclareNothing(s)
		p.next()
		return
	}
	for first := true; first || p.accept(lexer.Comma); first = false {
		var d sema.Declarator
		mark := p.declarator(s, &d, named)
		if first && p.tok.Kind == lexer.LBrace && len(d.Steps) > 0 && d.Steps[0].Kind == types.Function && s.Storage != sema.Typedef {
			p.functionDefinition(s, &d, where)
			p.release(mark)
			return
		}
		if d.Sym != 0 && !p.DeclaresPrintf(&d) {
			p.declare(s, &d)
		}
		p.release(mark)
	}
	p.semicolon()
}

// init-declarator = declarator [ "=" initializer ]
func (p *parser) declare(s *sema.Specifiers, d *sema.Declarator) {
	t := p.DeclaredType(s, d)
	hasInit := p.tok.Kind == lexer.Assign
	switch {
	case s.Storage == sema.Typedef:
		p.DeclareTypedef(d, t)
	case s.Auto && len(d.Steps) == 0 && p.accept(lexer.Assign):
		t, value := p.AutoType(s, p.assignment())
		v := p.DeclareVariable(s, d, t, true)
		init := p.NewInitializer(v.Type)
		init.Value(value)
		p.endVariable(d, v, init)
	case s.Auto:
		p.fail(d.At, "'__auto_type' needs a plain name and an initialiser")
	case t.Kind == types.Function && !p.failed:
		label := p.assemblyLabel()
		p.attributes(&d.Attributes)
		p.NameInDriver(p.DeclareFunction(s, d, t, false), label)
	default:
		v := p.DeclareVariable(s, d, t, hasInit)
		var init *sema.Initializer
		if p.accept(lexer.Assign) {
			init = p.NewInitializer(v.Type)
			p.initializer(init)
		}
		p.endVariable(d, v, init)
	}
}

func (p *parser) endVariable(d *sema.Declarator, v *ast.Var, init *sema.Initializer) {
	if decl := p.EndVariable(d.Name, v, init); decl != nil {
		p.stmts = append(p.stmts, decl)
	}
}

func (p *parser) functionDefinition(s *sema.Specifiers, d *sema.Declarator, where scope) {
	if where == inFunction {
		p.fail(d.At, "a function cannot be defined inside another; is a '}' missing above?")
		return
	}
	var f *ast.Func
	if t := p.DeclaredType(s, d); t.Kind == types.Function {
		f = p.DeclareFunction(s, d, t, true)
	} else {
		f = p.BrokenFunction(s, d)
	}
	p.BeginBody(f, d.Steps[0].Params)
	body := p.blockContents()
	p.EndBody(body) // before the brace is passed, since a pragma after it belongs to the file
	p.closing(lexer.RBrace, body.At)
}

// initializer = assignment | "{" [ element { "," element } [ "," ] ] "}"
// element = [ designators "=" ] initializer
func (p *parser) initializer(init *sema.Initializer) {
	if p.tok.Kind != lexer.LBrace {
		init.Value(p.assignment())
		return
	}
	open := p.take()
	p.enter()
	init.Open(open)
	for more := true; more && p.tok.Kind != lexer.RBrace; more = p.accept(lexer.Comma) {
		if p.numbers(init); p.tok.Kind == lexer.RBrace {
			break
		}
		chain := p.chain
		if p.tok.Kind == lexer.Dot || p.tok.Kind == lexer.LBracket {
			repeated := p.designators(init)
			p.initializer(init)
			init.Repeat(repeated)
		} else {
			p.initializer(init)
		}
		p.unlink(chain)
	}
	init.Close()
	p.leave()
	p.closeBrace(open)
}

// numbers reads elements that are a number and a comma, as those of tables are, without the descent through expressions.
func (p *parser) numbers(init *sema.Initializer) {
	for {
		switch {
		case p.tok.Kind == lexer.Number && p.isAhead(0, lexer.Comma):
			init.Value(p.Number(p.tok.Pos, p.tok.Sym))
			p.skip(1)
		case p.tok.Kind == lexer.Minus && p.isAhead(0, lexer.Number) && p.isAhead(1, lexer.Comma):
			number := p.ahead[p.at]
			init.Value(p.Unary(p.tok.Pos, ast.Neg, p.Number(number.Pos, number.Sym)))
			p.skip(2)
		default:
			return
		}
	}
}

// designators = { "." name | "[" conditional "]" } [ "[" conditional "..." conditional "]" ]
func (p *parser) designators(init *sema.Initializer) (repeated sema.Range) {
	for {
		switch at := p.tok.Pos; {
		case p.accept(lexer.Dot):
			init.Field(p.name())
		case p.accept(lexer.LBracket):
			init.Element(p.conditional())
			isRange := p.accept(lexer.Ellipsis)
			if isRange {
				repeated = init.Range(p.conditional())
			}
			if p.closing(lexer.RBracket, at); isRange && (p.tok.Kind == lexer.Dot || p.tok.Kind == lexer.LBracket) {
				p.fail(p.tok.Pos, "a designator after a range is not supported: put it in braces, as in [0 ... 3] = {.x = 1}")
			}
		default:
			p.expect(lexer.Assign)
			return repeated
		}
	}
}

// static-assertion = "_Static_assert" "(" conditional [ "," string ] ")" ";"
func (p *parser) staticAssertion() {
	at := p.take()
	open := p.expect(lexer.LParen)
	cond, message := p.conditional(), ""
	if p.accept(lexer.Comma) {
		message = p.stringLiteral()
	}
	p.closing(lexer.RParen, open)
	p.StaticAssert(at, cond, message)
	p.semicolon()
}

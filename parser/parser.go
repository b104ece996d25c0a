package parser

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
	"github.com/oclcc/oclcc/sema"
)

// Go cannot recover from a stack overflow, so these bound the depth of the tree for every stage.
const (
	// MaxNesting bounds brackets, statements, declarators and prefix operators inside one another.
	MaxNesting = 2000
	// MaxChain bounds the operators of one expression, together with the else-if arms above it.
	MaxChain = 120_000
)

// Source gives tokens in batches, each valid until the next is asked for. The last token is EOF, and repeats.
type Source interface {
	Next() []lexer.Token
}

type parser struct {
	*sema.Checker
	source   Source
	names    *lexer.Names
	reporter *diag.Reporter

	tok, previous lexer.Token
	// word is the keyword that tok is, or notKeyword.
	word keyword
	// ahead[at:] are the tokens after tok.
	ahead []lexer.Token
	at    int
	// keywords has, by Sym, the keyword that each name has been found to be.
	keywords []keyword

	recovery
	nesting, chain int
	// inExpression counts the statement expressions and blocks that are open.
	inExpression int
	inPragma     bool
	hint         unrollHint
	// declaredParams are those of the declarator whose attributes are being read.
	declaredParams []sema.Param

	// These stacks hold the parts of the lists being read.
	exprs  []ast.Expr
	stmts  []ast.Node
	steps  []sema.Step
	params []sema.Param
}

// Parse reads a whole file, and gives its tree.
//
//	translation-unit = { declaration | function-definition }
func Parse(source Source, checker *sema.Checker, names *lexer.Names, reporter *diag.Reporter) *ast.Program {
	p := start(source, checker, names, reporter)
	for p.tok.Kind != lexer.EOF && !reporter.Stopped() {
		p.chain = 0
		switch {
		case p.accept(lexer.Semicolon):
		case p.word == keywordExtension:
			p.next()
		case p.tok.Kind == lexer.RBrace:
			p.errorf(p.tok.Pos, "this '}' closes nothing")
			p.next()
		default:
			p.declaration(atFileScope)
			p.recover()
		}
	}
	p.Mute(false)
	return checker.Finish()
}

// Constant reads tokens as one expression, with the names of a file that has been parsed, and gives
// its value if that is a constant number or a string. Mistakes go to reporter, and give nil.
func Constant(source Source, checker *sema.Checker, names *lexer.Names, reporter *diag.Reporter) ast.Expr {
	defer checker.Aside(reporter)()
	p := start(source, checker, names, reporter)
	e := p.expression()
	if p.expect(lexer.EOF); reporter.HasErrors() {
		return nil
	}
	return checker.ConstantValue(e)
}

func start(source Source, checker *sema.Checker, names *lexer.Names, reporter *diag.Reporter) *parser {
	p := &parser{Checker: checker, source: source, names: names, reporter: reporter}
	p.next()
	return p
}

// next moves to the following token, and past any pragmas.
func (p *parser) next() {
	if p.at == len(p.ahead) && !p.refill() {
		return
	}
	tok := &p.ahead[p.at]
	p.previous, p.tok = p.tok, *tok
	p.at++
	if p.word = notKeyword; tok.Kind >= lexer.LParen {
		return
	}
	switch tok.Kind {
	case lexer.Ident:
		if p.word = p.keywords[tok.Sym]; p.word == unclassified {
			p.word = p.keywordOf(*tok)
		}
	case lexer.Pragma:
		p.pragmas()
	case lexer.EOF, lexer.Invalid:
		// Whatever is being read is cut short, and would only be misjudged.
		p.Mute(true)
	}
}

// refill gets more tokens, unless the parser is abandoning a construct.
func (p *parser) refill() bool {
	if p.failed {
		return false
	}
	p.CountTokens(p.tok.Pos, len(p.ahead)) // only now, when the constants among them have been taken off
	p.ahead, p.at = p.source.Next(), 0
	if missing := p.names.Len() - len(p.keywords); missing > 0 {
		p.keywords = append(p.keywords, make([]keyword, missing)...)
	}
	return true
}

// peek gives the token after the current one.
func (p *parser) peek() lexer.Token {
	if p.at == len(p.ahead) && !p.refill() {
		return p.tok
	}
	return p.ahead[p.at]
}

// isAhead reports whether the token so many places after the next is at hand, and of a kind. It serves short cuts.
func (p *parser) isAhead(places int, kind lexer.Kind) bool {
	i := p.at + places
	return i < len(p.ahead) && p.ahead[i].Kind == kind
}

// skip is next after passing so many tokens that isAhead has vouched for.
func (p *parser) skip(n int) {
	p.at += n
	p.tok = p.ahead[p.at-1]
	p.next()
}

// take gives the current token's place, and moves on.
func (p *parser) take() diag.Pos {
	at := p.tok.Pos
	p.next()
	return at
}

func (p *parser) accept(kind lexer.Kind) bool {
	if p.tok.Kind != kind {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(kind lexer.Kind) diag.Pos {
	if p.tok.Kind != kind {
		p.missing(kind)
		return p.tok.Pos
	}
	return p.take()
}

// closing is expect for the bracket that matches the one at open.
func (p *parser) closing(kind lexer.Kind, open diag.Pos) {
	if !p.accept(kind) {
		p.missing(kind).Notef(open, "to match this bracket")
	}
}

func (p *parser) isName() bool { return p.tok.Kind == lexer.Ident && p.word == notKeyword }

func (p *parser) name() sema.Name {
	name := sema.Name{At: p.tok.Pos}
	if !p.isName() {
		p.expected("a name")
		return name
	}
	name.Sym = p.tok.Sym
	p.next()
	return name
}

func (p *parser) text() string { return p.tok.Text(p.names) }

// enter goes one level deeper. Its caller must leave.
func (p *parser) enter() {
	if p.nesting++; p.nesting > MaxNesting {
		p.exceed("constructs are nested more deeply than the limit of %d", MaxNesting)
	}
}

func (p *parser) leave() { p.nesting-- }

// link counts one more operator or else-if arm.
func (p *parser) link() {
	if p.chain++; p.chain > MaxChain {
		p.exceed("an expression or a chain of else-if has more parts than the limit of %d", MaxChain)
	}
}

// unlink forgets the operators counted since the chain had that length, once their expression is whole.
func (p *parser) unlink(length int) {
	if p.inExpression == 0 {
		p.chain = length
	}
}

package parser

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/lexer"
)

// assembly = "asm" { "volatile" | "inline" } "(" string [ ":" operands [ ":" operands [ ":" clobbers ] ] ] ")" ";"
// clobbers = [ string { "," string } ]
func (p *parser) assembly() ast.Node {
	n := &ast.Assembly{Located: ast.Located{At: p.take()}}
	for ; p.word == keywordVolatile || p.word == keywordInline; p.next() {
		n.Volatile = n.Volatile || p.word == keywordVolatile
	}
	open := p.expect(lexer.LParen)
	n.Text = p.requiredString()
	n.Basic = p.tok.Kind != lexer.Colon
	for section := 0; section < 3 && p.accept(lexer.Colon); section++ {
		for more := p.tok.Kind != lexer.Colon && p.tok.Kind != lexer.RParen; more; more = p.accept(lexer.Comma) {
			if section == 2 {
				n.Clobbers = append(n.Clobbers, p.requiredString())
			} else {
				n.Operands = append(n.Operands, p.assemblyOperand(section == 0))
			}
		}
	}
	p.closing(lexer.RParen, open)
	p.semicolon()
	return p.Assembly(n)
}

// operands = [ operand { "," operand } ]
// operand = [ "[" name "]" ] string "(" expression ")"
func (p *parser) assemblyOperand(isOutput bool) (operand ast.AssemblyOperand) {
	if at := p.tok.Pos; p.accept(lexer.LBracket) {
		operand.Name = p.text()
		p.expect(lexer.Ident)
		p.closing(lexer.RBracket, at)
	}
	at := p.tok.Pos
	operand.Constraint = p.requiredString()
	open := p.expect(lexer.LParen)
	operand.X = p.expression()
	p.closing(lexer.RParen, open)
	p.AssemblyOperand(at, &operand, isOutput)
	return operand
}

// assemblyLabel gives the name by which the driver knows a function, if its declarator has one.
//
//	assembly-label = [ "asm" "(" string ")" ]
func (p *parser) assemblyLabel() string {
	if p.word != keywordAsm {
		return ""
	}
	p.next()
	defer p.closing(lexer.RParen, p.expect(lexer.LParen))
	return p.requiredString()
}

func (p *parser) requiredString() string {
	if p.tok.Kind != lexer.String {
		p.expected("a string")
	}
	return p.stringLiteral()
}

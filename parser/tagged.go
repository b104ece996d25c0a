package parser

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
	"github.com/oclcc/oclcc/sema"
	"github.com/oclcc/oclcc/types"
)

// tagged-type = ( "struct" | "union" | "enum" ) attributes ( name | [ name ] [ ":" type-name ] "{" contents "}" attributes )
func (p *parser) taggedType() *types.Type {
	word := p.word
	at := p.take()
	var attributes sema.Attributes
	p.attributes(&attributes)
	tag := sema.Name{At: at}
	if p.tok.Kind != lexer.LBrace && p.tok.Kind != lexer.Colon {
		if tag = p.name(); tag.Sym == 0 {
			return types.Basic(types.Invalid)
		}
	}
	kind := types.Struct
	if word == keywordUnion {
		kind = types.Union
	}
	switch hasBody := p.tok.Kind == lexer.LBrace; {
	case word == keywordEnum && (hasBody || p.tok.Kind == lexer.Colon && (tag.Sym == 0 || p.startsType(p.peek()))):
		return p.enumBody(at, tag, &attributes)
	case word == keywordEnum:
		return p.EnumTag(tag)
	case hasBody || tag.Sym == 0:
		t := p.RecordTag(kind, tag, sema.TagDefinition)
		p.recordBody(at, t, &attributes)
		return t
	case p.tok.Kind == lexer.Semicolon:
		return p.RecordTag(kind, tag, sema.TagDeclaration)
	}
	return p.RecordTag(kind, tag, sema.TagReference)
}

// record-body = "{" { member-declaration | static-assertion | ";" } "}"
func (p *parser) recordBody(at diag.Pos, t *types.Type, attributes *sema.Attributes) {
	open := p.expect(lexer.LBrace)
	p.enter()
	record := p.BeginRecord(t)
	for p.tok.Kind != lexer.RBrace && p.tok.Kind != lexer.EOF {
		switch {
		case p.accept(lexer.Semicolon):
		case p.word == keywordExtension:
			p.next()
		case p.word == keywordStaticAssert:
			p.staticAssertion()
		default:
			p.memberDeclaration(&record)
		}
	}
	p.leave()
	p.closeBrace(open)
	p.attributes(attributes)
	p.EndRecord(&record, at, attributes)
}

// member-declaration = specifiers [ declarator { "," declarator } ] ";"
func (p *parser) memberDeclaration(record *sema.Record) {
	var s sema.Specifiers
	if !p.typeSpecifiers(&s) {
		return
	}
	for more := true; more; more = p.accept(lexer.Comma) {
		var d sema.Declarator
		style := named
		if p.tok.Kind == lexer.Semicolon || p.tok.Kind == lexer.Colon {
			style = unnamed
		}
		mark := p.declarator(&s, &d, style)
		if p.tok.Kind == lexer.Colon {
			p.BitField(p.take())
			p.conditional()
		}
		p.Field(record, &s, &d)
		p.release(mark)
	}
	p.semicolon()
}

// enum-body = "{" enumerator { "," enumerator } [ "," ] "}"
// enumerator = name attributes [ "=" conditional ]
func (p *parser) enumBody(at diag.Pos, tag sema.Name, attributes *sema.Attributes) *types.Type {
	var enum sema.Enum
	if p.accept(lexer.Colon) {
		p.FixEnum(&enum, p.tok.Pos, p.typeName())
	}
	open := p.expect(lexer.LBrace)
	p.enter()
	for more := true; more; more = p.accept(lexer.Comma) && p.tok.Kind != lexer.RBrace {
		name, chain := p.name(), p.chain
		p.attributes(new(sema.Attributes))
		var value ast.Expr
		if p.accept(lexer.Assign) {
			value = p.conditional()
		}
		if name.Sym != 0 {
			p.Enumerator(&enum, name, value)
		}
		p.chain = chain
	}
	p.leave()
	p.closeBrace(open)
	p.attributes(attributes)
	return p.EndEnum(&enum, at, tag, attributes)
}

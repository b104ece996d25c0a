package parser

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/lexer"
	"github.com/oclcc/oclcc/sema"
	"github.com/oclcc/oclcc/types"
)

// startsType reports whether a declaration or a type name starts with tok.
func (p *parser) startsType(tok lexer.Token) bool {
	if tok.Kind != lexer.Ident {
		return false
	}
	word := p.keywordOf(tok)
	return word.isSpecifier() || word == notKeyword && p.TypeNamed(tok.Sym) != nil
}

// isUnknownType reports whether the current name, which is not a type's, stands where only a type could.
func (p *parser) isUnknownType() bool {
	following := p.peek()
	if following.Kind == lexer.Ident {
		return p.keywordOf(following) != keywordAttribute && (following.Flags&lexer.LineStart == 0 || !p.IsDeclared(p.tok.Sym))
	}
	return following.Kind == lexer.Star && !p.IsDeclared(p.tok.Sym)
}

var keywordTypes = [...]types.Kind{
	keywordVoid: types.Void, keywordBool: types.Bool, keywordChar: types.Char, keywordInt: types.Int,
	keywordHalf: types.Half, keywordFloat: types.Float, keywordDouble: types.Double,
}

// specifiers = { storage-class | function-specifier | qualifier | attributes | type-specifier }
func (p *parser) specifiers(s *sema.Specifiers) {
	s.At = p.tok.Pos
	for p.tok.Kind == lexer.Ident && p.specifier(s) {
	}
	p.Resolve(s)
}

// specifier reads one specifier, and reports whether there was one.
func (p *parser) specifier(s *sema.Specifiers) bool {
	at := p.tok.Pos
	switch word := p.word; word {
	case notKeyword:
		return p.typedefName(s)
	case keywordVoid, keywordBool, keywordChar, keywordInt, keywordHalf, keywordFloat, keywordDouble:
		p.SetType(s, at, types.Basic(keywordTypes[word]))
	case keywordShort:
		s.Shorts = 1
	case keywordLong:
		s.Longs = min(s.Longs+1, 3)
	case keywordSigned:
		s.Signed = 1
	case keywordUnsigned:
		s.Unsigned = 1
	case keywordStruct, keywordUnion, keywordEnum:
		p.SetType(s, at, p.taggedType())
		s.HasTag = true
		return true
	case keywordTypeof:
		p.SetType(s, at, p.typeOf())
		return true
	case keywordAutoType:
		p.SetType(s, at, types.Basic(types.Void))
		s.Auto = true
	case keywordTypedef, keywordStatic, keywordExtern:
		p.SetStorage(s, at, sema.Typedef+sema.Storage(word-keywordTypedef))
	case keywordReadOnly, keywordWriteOnly, keywordReadWrite:
		p.SetAccess(s, at, types.ReadOnly+types.Access(word-keywordReadOnly))
	case keywordInline:
		s.Inline = true
	case keywordKernel:
		s.Kernel = true
	case keywordPipe:
		s.Pipe = true
	case keywordNoreturn:
	case keywordAlignas:
		p.alignAs(&s.Attributes)
		return true
	case keywordAuto:
		p.errorf(at, "OpenCL C has no storage class '%s'", p.text()).Span(at, at)
	case keywordUnsupported:
		p.fail(at, "'%s' is not supported in OpenCL C", p.text()).Span(at, at)
		s.Type = types.Basic(types.Invalid)
	default:
		return p.qualifier(&s.Qualifiers, &s.Attributes)
	}
	p.next()
	return true
}

func (p *parser) typedefName(s *sema.Specifiers) bool {
	if s.HasType() && (s.Type == nil || s.Type.Kind != types.Invalid || p.peek().Kind != lexer.Ident) {
		return false
	}
	t := p.TypeNamed(p.tok.Sym)
	switch {
	case s.HasType():
	case t != nil:
		s.Type = t
	case p.isUnknownType() || p.peek().Kind == lexer.Star:
		s.Type = p.UnknownType(sema.Name{Sym: p.tok.Sym, At: p.tok.Pos})
	default:
		return false
	}
	p.next()
	return true
}

// qualifier reads one qualifier or list of attributes, and reports whether there was one.
//
//	qualifier = "const" | "volatile" | "restrict" | address-space
func (p *parser) qualifier(q *sema.Qualifiers, a *sema.Attributes) bool {
	switch word := p.word; word {
	case keywordConst, keywordVolatile, keywordRestrict:
		q.Quals |= types.Const << (word - keywordConst)
	case keywordPrivate, keywordGlobal, keywordConstant, keywordLocal, keywordGeneric:
		p.SetSpace(q, p.tok.Pos, types.Private+types.Space(word-keywordPrivate))
	case keywordNullability:
	case keywordAttribute:
		p.attributes(a)
		return true
	default:
		return false
	}
	p.next()
	return true
}

func (p *parser) qualifiers(q *sema.Qualifiers, a *sema.Attributes) {
	for p.qualifier(q, a) {
	}
}

// typeof = "typeof" "(" ( type-name | expression ) ")"
func (p *parser) typeOf() *types.Type {
	p.next()
	defer p.closing(lexer.RParen, p.expect(lexer.LParen))
	if p.startsType(p.tok) {
		return p.typeName()
	}
	p.enter()
	defer p.leave()
	defer p.Unguard(p.Guard(nil, true))
	return p.TypeOf(p.expression())
}

// alignas = "_Alignas" "(" ( type-name | conditional ) ")"
func (p *parser) alignAs(a *sema.Attributes) {
	at := p.take()
	open := p.expect(lexer.LParen)
	var alignment ast.Expr
	if p.startsType(p.tok) {
		alignment = p.MeasureType(at, sema.AlignOf, p.typeName())
	} else {
		alignment = p.conditional()
	}
	p.closing(lexer.RParen, open)
	p.Attribute(a, at, "aligned", []ast.Expr{alignment})
}

// attributes = { "__attribute__" "(" "(" [ attribute ] { "," [ attribute ] } ")" ")" }
func (p *parser) attributes(a *sema.Attributes) {
	for p.word == keywordAttribute {
		p.next()
		outer, inner := p.expect(lexer.LParen), p.expect(lexer.LParen)
		for more := true; more; more = p.accept(lexer.Comma) {
			if p.tok.Kind == lexer.Ident {
				p.attribute(a)
			}
		}
		p.closing(lexer.RParen, inner)
		p.closing(lexer.RParen, outer)
	}
}

// attribute = word [ "(" ( arguments | type-name ) ")" | enable-if ]
func (p *parser) attribute(a *sema.Attributes) {
	name := sema.AttributeName(p.text())
	at := p.take()
	hasArguments := p.tok.Kind == lexer.LParen
	switch sema.AttributeArguments(name) {
	case sema.ExprArguments:
		mark := len(p.exprs)
		if hasArguments {
			p.arguments()
		}
		p.Attribute(a, at, name, p.exprs[mark:])
		p.exprs = p.exprs[:mark]
	case sema.ConditionArguments:
		p.enableIf(a)
	case sema.TypeArgument:
		open := p.expect(lexer.LParen)
		p.TypeAttribute(a, at, p.typeName())
		p.closing(lexer.RParen, open)
	default:
		if hasArguments {
			p.skipBalanced(lexer.LParen, lexer.RParen)
		}
		p.IgnoreAttribute(at, name)
	}
}

// enable-if = "(" assignment "," string ")"
func (p *parser) enableIf(a *sema.Attributes) {
	open := p.expect(lexer.LParen)
	p.enter()
	cond := p.BeginCondition(p.declaredParams)
	test := p.assignment()
	p.expect(lexer.Comma)
	p.EndCondition(a, cond, test, p.stringLiteral())
	p.leave()
	p.closing(lexer.RParen, open)
}

package preprocess

import (
	"slices"
	"strings"

	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
)

// pragma reads a pragma's body from source, and runs it or leaves it pending
// for the parser. If at is not 0, it is the position of every token.
func (p *Preprocessor) pragma(source *lexer.Lexer, start, at diag.Pos) {
	mark := len(p.scratch)
	p.scratch = append(p.scratch, lexer.Token{Kind: lexer.Pragma, Flags: spacing, Pos: start})
	for end := false; !end; {
		token := source.Next()
		if end = token.Kind == lexer.Newline; end {
			token.Kind = lexer.PragmaEnd
		}
		if !p.hasRoom(mark, token) {
			return
		}
		if token.Flags &^= lexer.LineStart; at != 0 {
			token.Pos = at
		}
		p.scratch = append(p.scratch, token)
	}
	tokens := p.scratch[mark:]
	p.scratch = p.scratch[:mark]
	if p.ownPragma(tokens[1:]) {
		return
	}
	namespace := p.text(tokens[1])
	for i, token := range slices.Backward(tokens) {
		if i == 1 || namespace == "OPENCL" || namespace == "STDC" {
			token.Flags |= lexer.NoExpand
		}
		p.unread(token)
	}
}

// ownPragma runs a pragma that concerns the preprocessor, and reports whether
// it was one. The body ends with PragmaEnd.
func (p *Preprocessor) ownPragma(body []lexer.Token) bool {
	switch name := p.text(body[0]); name {
	case "once":
		p.files.markOnce(p.inclusion.file)
	case "push_macro", "pop_macro":
		var operand string
		if len(body) == 5 && body[1].Kind == lexer.LParen && body[3].Kind == lexer.RParen {
			operand, _ = p.stringValue(body[2])
		}
		switch {
		case operand == "":
			p.errorf(body[0].Pos, `#pragma %s needs a macro's name, as in %[1]s("NAME")`, name)
		case name == "push_macro":
			p.pushMacro(p.names.Intern(operand))
		default:
			p.popMacro(p.names.Intern(operand), body[0].Pos)
		}
	case "GCC":
		return p.messagePragma(body[1:])
	default:
		return false
	}
	return true
}

// messagePragma runs #pragma GCC warning "text" and #pragma GCC error "text".
func (p *Preprocessor) messagePragma(body []lexer.Token) bool {
	kind := p.text(body[0])
	i := slices.IndexFunc(body, func(t lexer.Token) bool { return t.Kind == lexer.String })
	if i < 0 || kind != "warning" && kind != "error" {
		return false
	}
	if text, _ := p.stringValue(body[i]); kind == "error" {
		p.errorf(body[0].Pos, "%s", text)
	} else {
		p.warnf(diag.WarnCpp, body[0].Pos, "%s", text)
	}
	return true
}

func (p *Preprocessor) pushMacro(name lexer.Sym) {
	if p.macros.pushed == nil {
		p.macros.pushed = map[lexer.Sym][]*macro{}
	}
	p.macros.pushed[name] = append(p.macros.pushed[name], p.lookup(name))
}

func (p *Preprocessor) popMacro(name lexer.Sym, pos diag.Pos) {
	stack := p.macros.pushed[name]
	if len(stack) == 0 {
		p.warnf(diag.WarnIgnoredPragmas, pos, "pop_macro of '%s' has no push_macro before it", p.names.Text(name))
		return
	}
	p.setMacro(name, stack[len(stack)-1])
	p.macros.pushed[name] = stack[:len(stack)-1]
}

// runPragmaOperator reads the operand of _Pragma, and runs it (C99 6.10.9).
func (p *Preprocessor) runPragmaOperator(name lexer.Token) {
	var operand [3]lexer.Token
	for i, kind := range [...]lexer.Kind{lexer.LParen, lexer.String, lexer.RParen} {
		var ok bool
		if operand[i], ok = p.expect(p.next(), kind, name); !ok {
			return
		}
	}
	text := strings.TrimPrefix(p.text(operand[1]), "L")
	if p.charge(len(text)) {
		source := lexer.New(unescapeQuotes(text[1:len(text)-1]), name.Pos, p.names)
		source.InDirective = true
		p.pragma(&source, name.Pos, name.Pos)
	}
}

func unescapeQuotes(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(text)
}

package preprocess

import (
	"path"
	"strconv"
	"strings"

	"github.com/oclcc/oclcc/lexer"
)

// builtin is a macro whose value is worked out at each use.
type builtin uint8

const (
	lineMacro builtin = iota + 1
	fileMacro
	fileNameMacro
	counterMacro
	includeLevelMacro
	pragmaOperator
	hasInclude
	hasIncludeNext
	hasAttribute
	hasBuiltin
	hasExtension
	hasFeature
)

var builtinNames = [...]string{
	lineMacro: "__LINE__", fileMacro: "__FILE__", fileNameMacro: "__FILE_NAME__", counterMacro: "__COUNTER__",
	includeLevelMacro: "__INCLUDE_LEVEL__", pragmaOperator: "_Pragma",
	hasInclude: "__has_include", hasIncludeNext: "__has_include_next", hasAttribute: "__has_attribute",
	hasBuiltin: "__has_builtin", hasExtension: "__has_extension", hasFeature: "__has_feature",
}

// expandBuiltin replaces a use of b, and reports whether it did.
func (p *Preprocessor) expandBuiltin(b builtin, name lexer.Token) bool {
	if b == pragmaOperator && (p.nesting > 0 || p.lexer.InDirective) {
		return false // in an argument, it takes effect where that is used
	}
	p.descend()
	kind, value := lexer.Number, ""
	switch b {
	case lineMacro:
		value = strconv.Itoa(p.reporter.Sources.Line(name.Pos).Line)
	case fileMacro:
		kind, value = lexer.String, quote(p.reporter.Sources.Line(name.Pos).File)
	case fileNameMacro:
		kind, value = lexer.String, quote(path.Base(p.reporter.Sources.Line(name.Pos).File))
	case counterMacro:
		value = strconv.Itoa(p.counter)
		p.counter++
	case includeLevelMacro:
		value = strconv.Itoa(len(p.suspended))
	case pragmaOperator:
		p.runPragmaOperator(name)
	default:
		if value = "0"; p.query(b, name) {
			value = "1"
		}
	}
	p.nesting--
	if value != "" && p.charge(len(value)/bytesPerToken) {
		p.unread(lexer.Token{Kind: kind, Flags: name.Flags & spacing, Pos: name.Pos, Sym: p.names.Intern(value)})
	}
	return true
}

// query reads the operand of a __has_ operator, and answers it.
func (p *Preprocessor) query(b builtin, name lexer.Token) bool {
	if _, ok := p.expect(p.read(), lexer.LParen, name); !ok {
		return false
	}
	var answer bool
	if b == hasInclude || b == hasIncludeNext {
		h, ok := p.headerName()
		if !ok {
			return false
		}
		found, _ := p.find(h, b == hasIncludeNext)
		answer = found != nil
	} else {
		operand, ok := p.expect(p.read(), lexer.Ident, name)
		if !ok {
			return false
		}
		answer = p.config.has(b, p.text(operand))
	}
	_, ok := p.expect(p.read(), lexer.RParen, name)
	return ok && answer
}

func (c *Config) has(b builtin, name string) bool {
	ask := func(f func(string) bool) bool { return f != nil && f(name) }
	if b == hasBuiltin {
		return ask(c.HasBuiltin)
	}
	if len(name) > 4 && strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__") {
		name = name[2 : len(name)-2]
	}
	if b == hasAttribute {
		return ask(c.HasAttribute)
	}
	return ask(c.HasFeature) || b == hasExtension && ask(c.HasExtension)
}

// expect checks a token in the operand of the operator name, and puts it back
// if it is of the wrong kind.
func (p *Preprocessor) expect(token lexer.Token, kind lexer.Kind, name lexer.Token) (lexer.Token, bool) {
	if token.Kind == kind {
		return token, true
	}
	wanted := kind.String()
	if kind >= lexer.LParen {
		wanted = "'" + wanted + "'"
	}
	p.errorf(name.Pos, "expected %s in the operand of '%s'", wanted, p.text(name))
	p.unread(token)
	return token, false
}

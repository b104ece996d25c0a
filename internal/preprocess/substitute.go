package preprocess

import (
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
)

// substitution builds the replacement of one macro call on the scratch stack
// (C99 6.10.3.1 to 6.10.3.3).
type substitution struct {
	*Preprocessor
	macro *macro
	args  []argument
	base  diag.Pos
}

func (s *substitution) substitute(body []lexer.Token) {
	for len(body) > 0 && !s.halted {
		token := body[0]
		if token.Kind < lexer.KindCount {
			token.Pos += s.base
			s.scratch = append(s.scratch, token)
			body = body[1:]
			continue
		}
		if token.Kind != pasteOp {
			body = s.operand(body)
			continue
		}
		for len(body) > 1 && body[0].Kind == pasteOp {
			body = body[1:]
		}
		right, left := body[0], len(s.scratch)-1
		body = s.operand(body)
		if s.scratch[left].Kind == lexer.Comma && right.Kind == rawParameter && s.isVariadic(right.Sym) {
			// GNU's ", ## __VA_ARGS__" pastes nothing, and drops the comma
			// when there are no such arguments.
			if s.scratch[left+1].Kind == placemarker {
				s.scratch[left] = lexer.Token{Kind: placemarker}
			}
		} else if !s.halted {
			s.paste(left, token.Pos+s.base)
		}
	}
}

func (s *substitution) isVariadic(index lexer.Sym) bool {
	return s.macro.variadic && int32(index) == s.macro.params-1
}

// operand appends at least one token for what body starts with, and returns
// the rest of body.
func (s *substitution) operand(body []lexer.Token) []lexer.Token {
	token, rest, start := body[0], body[1:], len(s.scratch)
	token.Pos += s.base
	switch token.Kind {
	case parameter:
		s.appendArgument(s.args[token.Sym].expanded)
	case rawParameter:
		s.appendArgument(s.args[token.Sym].raw)
	case optionalOp:
		if !s.args[s.macro.params-1].expanded.empty() {
			s.substitute(rest[:token.Sym])
		}
		rest = rest[token.Sym:]
	case stringizeOp:
		rest = s.operand(rest)
		literal := s.stringize(s.scratch[start:], token.Pos)
		s.scratch = append(s.scratch[:start], literal)
	default:
		s.scratch = append(s.scratch, token)
	}
	if len(s.scratch) == start {
		s.scratch = append(s.scratch, lexer.Token{Kind: placemarker})
	}
	first := &s.scratch[start]
	first.Flags = first.Flags&^spacing | token.Flags&spacing
	return rest
}

func (s *substitution) appendArgument(tokens span) {
	if s.charge(int(tokens.end - tokens.start)) {
		s.scratch = append(s.scratch, s.scratch[tokens.start:tokens.end]...)
	}
}

// paste joins the token at index on the scratch stack with the next one.
func (s *substitution) paste(index int, operator diag.Pos) {
	left, right := s.scratch[index], s.scratch[index+1]
	joined := left
	if left.Kind == placemarker || isMistake(right) {
		joined = right
	} else if right.Kind != placemarker && !isMistake(left) {
		s.spelling = append(append(s.spelling[:0], s.text(left)...), s.text(right)...)
		if !s.charge(len(s.spelling)) {
			return
		}
		var ok bool
		if joined, ok = lexer.Glue(s.spelling, s.names); !ok {
			s.errorf(operator, "pasting '%s' and '%s' does not give one token", s.text(left), s.text(right))
			joined = mistake(operator)
		}
		joined.Pos = operator
	}
	joined.Flags = joined.Flags&^spacing | left.Flags&spacing
	s.scratch[index] = joined
	s.scratch = append(s.scratch[:index+1], s.scratch[index+2:]...)
}

// stringize returns the string literal that spells tokens.
func (s *substitution) stringize(tokens []lexer.Token, operator diag.Pos) lexer.Token {
	text := append(s.spelling[:0], '"')
	space := false
	for _, token := range tokens {
		space = space || token.Flags&lexer.SpaceBefore != 0
		if token.Kind == placemarker {
			continue
		}
		if space && len(text) > 1 {
			text = append(text, ' ')
		}
		space = false
		spelling := s.text(token)
		if !s.charge(len(spelling)) {
			break
		}
		if spelling == `\` {
			text = append(text, spelling...)
		} else {
			text = appendEscaped(text, spelling)
		}
	}
	s.spelling = append(text, '"')
	literal, ok := lexer.Glue(s.spelling, s.names)
	if !ok {
		s.errorf(operator, "'#' does not give a valid string literal: %s", s.spelling)
		literal = mistake(operator)
	}
	literal.Pos = operator
	return literal
}

// appendEscaped appends text as the inside of a string literal.
func appendEscaped(dst []byte, text string) []byte {
	for i := range len(text) {
		switch c := text[i]; c {
		case '"', '\\':
			dst = append(dst, '\\', c)
		case '\n':
			dst = append(dst, `\n`...)
		default:
			dst = append(dst, c)
		}
	}
	return dst
}

func quote(text string) string { return string(append(appendEscaped([]byte{'"'}, text), '"')) }

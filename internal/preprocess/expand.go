package preprocess

import (
	"slices"

	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
)

// span is a run of tokens on the scratch stack.
type span struct{ start, end int32 }

func (s span) empty() bool { return s.start == s.end }

// argument is one argument of a macro call.
type argument struct {
	raw, expanded span
	// unexpanded means that raw names a macro, and expanded is not yet made.
	unexpanded bool
}

// expandFrom returns token, or if it is a macro the first token that is left
// after expansion.
func (p *Preprocessor) expandFrom(token lexer.Token) lexer.Token {
	for token.Kind == lexer.Ident && token.Flags&lexer.NoExpand == 0 {
		m := p.lookup(token.Sym)
		if m == nil {
			break
		}
		if m.disabled {
			token.Flags |= lexer.NoExpand
			break
		}
		if len(p.pending) == 0 {
			p.useStart, p.useTokens = token.Pos, 0
		}
		if !p.expand(m, token) {
			break
		}
		token = p.read()
	}
	return token
}

// expand replaces one use of m, and reports whether name was one.
func (p *Preprocessor) expand(m *macro, name lexer.Token) bool {
	if m.builtin != 0 {
		return p.expandBuiltin(m.builtin, name)
	}
	p.compile(m)
	scratchMark, argumentMark := len(p.scratch), len(p.arguments)
	if m.functionLike {
		if next := p.read(); next.Kind != lexer.LParen {
			p.unread(next)
			return false
		}
	}
	if !m.functionLike || p.collectArguments(m, name) {
		p.replace(m, name, argumentMark)
	} else {
		p.unread(mistake(name.Pos))
	}
	p.scratch, p.arguments = p.scratch[:scratchMark], p.arguments[:argumentMark]
	return true
}

// replace pushes the replacement of m, whose arguments start at firstArgument.
func (p *Preprocessor) replace(m *macro, name lexer.Token, firstArgument int) {
	if !p.charge(len(m.body) + 1) {
		return
	}
	base := name.Pos
	if m.pos != 0 && len(m.body) > 0 {
		if base = p.reporter.Sources.AddExpansion(m.pos, m.nameSize+uint32(len(m.text)), name.Pos); base == 0 {
			p.fatalf(p.useStart, "the macros expanded so far are more than 2 GiB of text")
			return
		}
	}
	if m.plain {
		p.push(m, m.body, base)
	} else {
		p.expandArguments(m, firstArgument)
		start := len(p.scratch)
		s := substitution{p, m, p.arguments[firstArgument:], base}
		s.substitute(m.body)
		p.push(m, p.scratch[start:], 0)
	}
	p.carried = name.Flags & spacing
}

// push makes tokens, moved by offset, the next ones read, with m disabled.
func (p *Preprocessor) push(m *macro, tokens []lexer.Token, offset diag.Pos) {
	m.disabled = true
	p.active = append(p.active, m)
	pending := append(p.pending, lexer.Token{Kind: endOfMacro})
	for _, token := range slices.Backward(tokens) {
		if token.Kind == placemarker {
			pending[len(pending)-1].Flags |= token.Flags & lexer.SpaceBefore
			continue
		}
		token.Pos += offset
		pending = append(pending, token)
	}
	p.pending = pending
}

// charge counts n tokens against the limits, and reports whether to go on.
func (p *Preprocessor) charge(n int) bool {
	const cancelCheckBits = 16
	before := p.allTokens
	p.useTokens += n
	p.allTokens += n
	switch {
	case p.useTokens > MaxExpansionTokens:
		p.fatalf(p.useStart, "macro expansion is past the limit of %d tokens", MaxExpansionTokens)
	case p.allTokens > MaxTotalExpansionTokens:
		p.fatalf(p.useStart, "macro expansions are past the limit of %d tokens in all", MaxTotalExpansionTokens)
	case before>>cancelCheckBits != p.allTokens>>cancelCheckBits:
		p.checkCancelled()
	}
	return !p.halted
}

// hasRoom reports whether a definition, a call or a pragma whose tokens are on the scratch stack from start on may have another.
func (p *Preprocessor) hasRoom(start int, at lexer.Token) bool {
	return len(p.scratch)-start < min(MaxExpansionTokens, MaxTotalExpansionTokens-p.allTokens) || p.runOutOfRoom(start, at)
}

func (p *Preprocessor) runOutOfRoom(start int, at lexer.Token) bool {
	p.useStart, p.useTokens = at.Pos, 0
	return p.charge(len(p.scratch) - start + 1)
}

// chargeSpelling counts a long token from a macro as several, for a reader
// whose work grows with its length.
func (p *Preprocessor) chargeSpelling(spelling string) {
	if len(p.pending) > 0 {
		p.charge(len(spelling) / bytesPerToken)
	}
}

// collectArguments reads from after a call's '(' to its ')'.
func (p *Preprocessor) collectArguments(m *macro, name lexer.Token) bool {
	first, start := len(p.arguments), len(p.scratch)
	arg := argument{raw: span{start: int32(start)}}
	for depth := 0; ; {
		token := p.read()
		switch kind := token.Kind; {
		case kind == lexer.Ident:
			if inner := p.lookup(token.Sym); inner != nil && inner.disabled {
				token.Flags |= lexer.NoExpand
			} else if inner != nil {
				arg.unexpanded = true
			}
		case kind == lexer.LParen || kind == lexer.Pragma:
			depth++
		case depth > 0 && (kind == lexer.RParen || kind == lexer.PragmaEnd):
			depth--
		case kind == lexer.RParen,
			kind == lexer.Comma && depth == 0 && (!m.variadic || len(p.arguments)-first < int(m.params)-1):
			arg.raw.end = int32(len(p.scratch))
			arg.expanded = arg.raw
			p.arguments = append(p.arguments, arg)
			if kind == lexer.RParen {
				return p.charge(len(p.scratch)-start) && p.checkArgumentCount(m, name, first)
			}
			arg = argument{raw: span{start: arg.raw.end}}
			continue
		case endsInput(kind) || kind == lexer.PragmaEnd:
			p.unterminatedCall(name, token)
			return false
		}
		if !p.hasRoom(start, name) {
			return false
		}
		token.Flags &^= lexer.LineStart
		p.scratch = append(p.scratch, token)
	}
}

func (p *Preprocessor) unterminatedCall(name, end lexer.Token) {
	const format = "the call of macro '%s' has no closing ')'"
	if end.Kind == lexer.EOF {
		p.fatalf(name.Pos, format, p.text(name)) // it took the rest of the file
	} else {
		p.errorf(name.Pos, format, p.text(name))
		p.unread(end)
	}
}

// checkArgumentCount also supplies variable arguments that were left out.
func (p *Preprocessor) checkArgumentCount(m *macro, name lexer.Token, first int) bool {
	have, need, atLeast := len(p.arguments)-first, int(m.params), ""
	if have == need || need == 0 && have == 1 && p.arguments[first].raw.empty() {
		return true
	}
	if m.variadic {
		if need, atLeast = need-1, "at least "; have == need {
			p.arguments = append(p.arguments, argument{})
			return true
		}
	}
	which := "many"
	if have < need {
		which = "few"
	}
	p.errorf(name.Pos, "too %s arguments to macro '%s': it takes %s%d, and has %d", which, p.text(name), atLeast, need, have).
		noteDefinition(m, "the macro is defined here")
	return false
}

// expandArguments expands the arguments that m's body uses in that form.
func (p *Preprocessor) expandArguments(m *macro, first int) {
	left := 0
	for _, arg := range p.arguments[first:] {
		if arg.unexpanded {
			left++
		}
	}
	for i := 0; left > 0 && i < len(m.body); i++ {
		index := first + int(m.body[i].Sym)
		if m.body[i].Kind == optionalOp {
			index = first + int(m.params) - 1
		} else if m.body[i].Kind != parameter {
			continue
		}
		if arg := p.arguments[index]; arg.unexpanded {
			expanded := p.expandArgument(arg.raw)
			p.arguments[index] = argument{raw: arg.raw, expanded: expanded}
			left--
		}
	}
}

// descend counts a level of operands. The caller takes it off again.
func (p *Preprocessor) descend() {
	if p.nesting++; p.nesting > MaxNesting {
		p.fatalf(p.useStart, "macro calls are nested past the limit of %d", MaxNesting)
	}
}

func (p *Preprocessor) expandArgument(raw span) span {
	p.descend()
	p.unread(lexer.Token{Kind: endOfArgument})
	for i := raw.end - 1; i >= raw.start; i-- {
		p.unread(p.scratch[i])
	}
	start := int32(len(p.scratch))
	for token := p.next(); token.Kind != endOfArgument && !p.halted; token = p.next() {
		p.scratch = append(p.scratch, token)
	}
	p.nesting--
	return span{start, int32(len(p.scratch))}
}

package parser

import (
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
)

// unrollHint is a hint that waits for the loop whose first token is at loop.
type unrollHint struct {
	count int32
	loop  diag.Pos
}

// pragmas reads the pragmas that start at the current token. They may stand between any two tokens.
func (p *parser) pragmas() {
	if p.inPragma {
		return
	}
	previous := p.previous
	var unroll int32
	var unrollAt diag.Pos
	for p.inPragma = true; p.tok.Kind == lexer.Pragma; p.next() {
		p.next()
		at := p.tok.Pos
		if count := p.pragma(); count != 0 {
			unroll, unrollAt = count, at
		}
		if p.failed && !p.resume() {
			break
		}
		for p.tok.Kind != lexer.PragmaEnd && p.tok.Kind != lexer.EOF {
			p.next()
		}
	}
	p.inPragma, p.previous = false, previous
	if unroll != 0 {
		p.setHint(unroll, unrollAt)
	}
}

// pragma reads as much of a pragma's body as matters, and gives the unroll hint if it is one.
//
//	pragma = "OPENCL" opencl-pragma | "STDC" "FP_CONTRACT" switch | "pack" pack | "unroll" [ conditional ] | "nounroll"
//	       | ( "clang" | "GCC" ) "diagnostic" diagnostic
func (p *parser) pragma() (unroll int32) {
	at := p.tok.Pos
	switch {
	case p.acceptWord("OPENCL"), p.acceptWord("STDC"):
		p.languagePragma(at)
	case p.acceptWord("pack"):
		p.pack(at)
	case p.acceptWord("nounroll"):
		return 1
	case p.acceptWord("unroll"):
		if p.tok.Kind == lexer.PragmaEnd {
			return ast.UnrollFully
		}
		return p.UnrollCount(p.conditional())
	case (p.acceptWord("clang") || p.acceptWord("GCC")) && p.acceptWord("diagnostic"):
		p.diagnosticPragma(at)
	case p.tok.Kind != lexer.PragmaEnd:
		p.reporter.Warnf(diag.WarnUnknownPragmas, at, "unknown pragma is ignored")
	}
	return 0
}

func (p *parser) acceptWord(word string) bool {
	return p.tok.Kind == lexer.Ident && p.text() == word && p.accept(lexer.Ident)
}

// opencl-pragma = "EXTENSION" name ":" ( "enable" | "disable" ) | "FP_CONTRACT" ( "ON" | "OFF" | "DEFAULT" )
func (p *parser) languagePragma(at diag.Pos) {
	switch {
	case p.acceptWord("FP_CONTRACT"):
		if off := p.acceptWord("OFF"); off || p.acceptWord("ON") || p.acceptWord("DEFAULT") {
			p.SetContraction(!off)
			return
		}
	case p.acceptWord("EXTENSION") && p.isName():
		if name := p.name(); p.accept(lexer.Colon) {
			if enable := p.acceptWord("enable"); enable || p.acceptWord("disable") || p.acceptWord("begin") || p.acceptWord("end") {
				p.Extension(name, enable)
				return
			}
		}
	case p.acceptWord("SELECT_ROUNDING_MODE") && !p.acceptWord("rte"):
		p.errorf(at, "'#pragma OPENCL SELECT_ROUNDING_MODE' is not supported: SPIR-V kernels round to nearest even")
		return
	}
	p.reporter.Warnf(diag.WarnIgnoredPragmas, at, "this pragma is not understood, and is ignored")
}

// diagnostic = "push" | "pop" | ( "ignored" | "warning" | "error" | "fatal" ) string
func (p *parser) diagnosticPragma(at diag.Pos) {
	r := p.reporter
	switch {
	case p.acceptWord("push"):
		r.PushPolicy(at)
	case p.acceptWord("pop"):
		if !r.PopPolicy(at) {
			r.Warnf(diag.WarnIgnoredPragmas, at, "'diagnostic pop' has no matching push")
		}
	case p.acceptWord("ignored"):
		r.ApplyFrom(at, "no-"+p.warningName())
	case p.acceptWord("warning"):
		name := p.warningName()
		r.ApplyFrom(at, name, "no-error="+name)
	case p.acceptWord("error") || p.acceptWord("fatal"):
		r.ApplyFrom(at, "error="+p.warningName())
	default:
		r.Warnf(diag.WarnIgnoredPragmas, at, "this pragma is not understood, and is ignored")
	}
}

// warningName reads "-WNAME", and gives NAME.
func (p *parser) warningName() string {
	if p.tok.Kind != lexer.String {
		p.reporter.Warnf(diag.WarnIgnoredPragmas, p.tok.Pos, `this pragma needs a warning's option, as in "-Wformat"`)
		return ""
	}
	return strings.TrimPrefix(p.stringLiteral(), "-W")
}

// pack = "(" [ "pop" | "push" [ "," conditional ] | conditional ] ")"
func (p *parser) pack(at diag.Pos) {
	open := p.expect(lexer.LParen)
	switch {
	case p.tok.Kind == lexer.RParen:
		p.Pack(nil)
	case p.acceptWord("pop"):
		p.PopPack(at)
	case p.acceptWord("push"):
		if p.PushPack(); p.accept(lexer.Comma) {
			p.Pack(p.conditional())
		}
	default:
		p.Pack(p.conditional())
	}
	p.closing(lexer.RParen, open)
}

// setHint keeps an unroll hint, written at a place, for the loop that starts at the current token.
func (p *parser) setHint(count int32, at diag.Pos) {
	switch p.word {
	case keywordFor, keywordWhile, keywordDo, keywordAttribute:
		p.hint = unrollHint{count, p.tok.Pos}
	default:
		p.reporter.Warnf(diag.WarnIgnoredPragmas, at, "the unroll hint is ignored, since no loop follows it")
	}
}

func (p *parser) takeHint() int32 {
	if p.hint.loop != p.tok.Pos {
		return 0
	}
	return p.hint.count
}

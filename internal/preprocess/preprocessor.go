package preprocess

import (
	"context"
	"io/fs"

	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/lexer"
)

// Config holds what a run depends on besides its source.
type Config struct {
	// Target decides the predefined macros. It must not be nil.
	Target *target.Target
	// FS is the only place where included files are looked for. It may be nil.
	FS          fs.FS
	IncludeDirs []string
	// Undefines are applied first, then Defines ("NAME" or "NAME=VALUE"), and
	// then the files in Includes are read, all before the source.
	Undefines, Defines, Includes []string
	// These answer the __has_ operators of the same names, and may be nil.
	// Underscores around an attribute or feature, as in __packed__, are removed.
	HasAttribute, HasBuiltin, HasExtension, HasFeature func(name string) bool
}

// Kinds of token that never leave this package.
const (
	endOfMacro    = lexer.KindCount + iota // below a replacement on the pending stack
	endOfArgument                          // below an argument that is being expanded
	placemarker                            // an empty operand
	parameter                              // in a body; Sym is its index
	rawParameter                           // the same beside # or ##, so not expanded
	stringizeOp
	pasteOp
	optionalOp // __VA_OPT__; Sym counts the tokens after it that it holds
)

const spacing = lexer.LineStart | lexer.SpaceBefore

// Preprocessor turns one source file and what it includes into tokens.
type Preprocessor struct {
	ctx      context.Context
	config   Config
	names    *lexer.Names
	reporter *diag.Reporter

	lexer     lexer.Lexer
	inclusion inclusion
	suspended []suspendedFile
	files     fileSet

	conditionals []conditional
	macros       macroTable

	pending   []lexer.Token // read from the end, before the lexer
	scratch   []lexer.Token // arguments and replacements being built
	arguments []argument
	active    []*macro    // one for each endOfMacro in pending
	spelling  []byte      // of the token that # or ## is making
	carried   lexer.Flags // spacing that a macro's name leaves to the next token
	nesting   int
	counter   int

	useStart  diag.Pos // the outermost macro use being expanded
	useTokens int
	allTokens int

	held []report
	// deliver is report, unless a Stream works ahead.
	deliver  func([]report) bool
	halted   bool
	inPragma bool
}

// New returns a Preprocessor for source, the decoded text of the file name;
// see [ReadFile] and [Decode].
func New(ctx context.Context, config Config, names *lexer.Names, reporter *diag.Reporter, name, source string) *Preprocessor {
	p := &Preprocessor{ctx: ctx, config: config, names: names, reporter: reporter}
	p.deliver = p.report
	const stackSize = 32
	stacks := make([]lexer.Token, 2*stackSize)
	p.pending, p.scratch = stacks[:0:stackSize], stacks[stackSize:stackSize]
	p.files.main = file{name: name, text: source}
	p.enter(&p.files.main, 0, 0)
	if text := commandLine(&config); text != "" {
		p.enter(&file{name: commandLineName, text: text}, 0, 0)
	}
	return p
}

// Fill puts the next tokens in buf, which must not be empty, and returns how
// many: at least one. The last of all is EOF, which every later call repeats.
//
// A batch ends before the preprocessor reports anything, so its messages and
// the caller's keep source order. A pragma that is not the preprocessor's own
// arrives as Pragma, its tokens, and PragmaEnd. An Invalid token stands for
// text with a mistake that has been reported.
func (p *Preprocessor) Fill(buf []lexer.Token) int {
	p.release()
	p.checkCancelled()
	for n := 0; n < len(buf); n++ {
		var token lexer.Token
		if len(p.pending) > 0 || p.carried != 0 || p.halted {
			token = p.read()
		} else {
			for token = p.lexer.Next(); p.needsNoWork(token); token = p.lexer.Next() {
				buf[n] = token
				if n++; n == len(buf) {
					return n
				}
			}
			token = p.fromLexer(token)
		}
		buf[n] = p.forParser(token)
		if len(p.held) > 0 || buf[n].Kind == lexer.EOF {
			return p.endBatch(buf, n)
		}
	}
	return len(buf)
}

// needsNoWork reports whether token can go to the parser as it is, as most do.
func (p *Preprocessor) needsNoWork(token lexer.Token) bool {
	return token.Kind >= lexer.LParen && token.Kind < lexer.Hash ||
		token.Kind == lexer.Number || token.Kind == lexer.Ident && p.macros.isPlain(token.Sym)
}

// endBatch ends the batch at buf[n], which is EOF or caused a report.
func (p *Preprocessor) endBatch(buf []lexer.Token, n int) int {
	if len(p.held) == 0 {
		return n + 1
	}
	if n == 0 {
		p.release()
		return 1
	}
	buf[n].Flags |= checked
	p.unread(buf[n])
	return n
}

// checked marks a token that forParser has passed once already.
const checked lexer.Flags = 1 << 7

// forParser expands from token on to the next token that the parser can use.
func (p *Preprocessor) forParser(token lexer.Token) lexer.Token {
	if token.Flags&checked != 0 {
		token.Flags &^= checked
		return token
	}
	for ; ; token = p.read() {
		switch token = p.expandFrom(token); token.Kind {
		case lexer.EOF:
			if p.leave() {
				continue
			}
		case lexer.Pragma, lexer.PragmaEnd:
			p.inPragma = token.Kind == lexer.Pragma
		case lexer.Char, lexer.String:
			p.chargeSpelling(p.text(token))
			if escape := lexer.UnknownEscape(p.text(token)); escape != "" && !p.inPragma {
				p.warnf(diag.WarnUnknownEscapeSequence, token.Pos, "unknown escape sequence '%s'", escape)
			}
		case lexer.Invalid, lexer.Hash, lexer.HashHash:
			if p.inPragma {
				continue
			}
			if !isMistake(token) {
				token = p.reportStray(token)
			}
		}
		return token
	}
}

// read returns the next token without expanding it, after running any
// directives before it. The end of each file is an EOF.
func (p *Preprocessor) read() lexer.Token {
	for len(p.pending) > 0 && !p.halted {
		token := p.pending[len(p.pending)-1]
		p.pending = p.pending[:len(p.pending)-1]
		if token.Kind != endOfMacro {
			token.Flags |= p.carried
			p.carried = 0
			return token
		}
		p.carried |= token.Flags
		p.active[len(p.active)-1].disabled = false
		p.active = p.active[:len(p.active)-1]
	}
	if p.halted {
		return lexer.Token{Kind: lexer.EOF, Pos: p.lexer.Pos()}
	}
	return p.fromLexer(p.lexer.Next())
}

// fromLexer finishes read for a token that the lexer has just returned.
func (p *Preprocessor) fromLexer(token lexer.Token) lexer.Token {
	for token.Kind == lexer.Hash && token.Flags&lexer.LineStart != 0 && !p.lexer.InDirective {
		p.directive(token)
		if len(p.pending) > 0 || p.halted {
			return p.read()
		}
		token = p.lexer.Next()
	}
	token.Flags |= p.carried
	p.carried = 0
	return token
}

func (p *Preprocessor) unread(token lexer.Token) { p.pending = append(p.pending, token) }

// next returns the next token after macro expansion.
func (p *Preprocessor) next() lexer.Token { return p.expandFrom(p.read()) }

func (p *Preprocessor) text(token lexer.Token) string { return token.Text(p.names) }

func (p *Preprocessor) checkCancelled() {
	if err := p.ctx.Err(); err != nil {
		p.fatalf(0, "compilation stopped: %v", err)
	}
	p.halted = p.halted || !p.deliver(nil)
}

// endsInput reports whether nothing can be read past a token of this kind.
func endsInput(kind lexer.Kind) bool {
	return kind == lexer.EOF || kind == lexer.Newline || kind == endOfArgument
}

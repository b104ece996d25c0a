package preprocess

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/lexer"
)

// inclusion is one reading of a file.
type inclusion struct {
	file              *file
	firstToken        diag.Pos
	outerConditionals int // how many were open on entry
	nextDir           int // where #include_next starts in IncludeDirs
}

type suspendedFile struct {
	lexer     lexer.Lexer
	inclusion inclusion
}

// header is the operand of #include.
type header struct {
	name   string
	angled bool
	pos    diag.Pos
}

// include runs #include or #include_next.
func (p *Preprocessor) include(directive lexer.Token) {
	h, ok := p.headerName()
	if ok {
		if token := p.next(); !endsInput(token.Kind) {
			p.warnf(diag.WarnExtraTokens, token.Pos, "extra tokens at the end of #include")
		}
	}
	if p.finishDirective(); !ok {
		return
	}
	switch f, nextDir := p.find(h, p.text(directive) == "include_next"); {
	case f == nil:
		p.reportMissing(h)
	case p.files.isOnce(f), f.guard != 0 && p.lookup(f.guard) != nil:
	case len(p.suspended) >= MaxIncludeDepth:
		p.fatalf(h.pos, "#include is nested past the limit of %d", MaxIncludeDepth)
	default:
		p.enter(f, directive.Pos, nextDir)
	}
}

func (p *Preprocessor) reportMissing(h header) {
	if h.name == "opencl-c.h" || h.name == "opencl-c-base.h" {
		return // clang's declarations of what is built in here
	}
	r := p.fatalf(h.pos, "'%s' file not found", h.name)
	if beside, _ := p.find(header{name: h.name, pos: h.pos}, false); beside != nil && h.angled {
		r.notef(0, `it is beside the including file: write "%s", or add its folder with -I`, h.name)
	} else if len(p.config.IncludeDirs) > 0 {
		r.notef(0, "the -I folders are: %s", strings.Join(p.config.IncludeDirs, ", "))
	}
}

// headerName reads "name" or <name>, which macros may give.
func (p *Preprocessor) headerName() (header, bool) {
	token, bracketed := lexer.Token{}, false
	if len(p.pending) == 0 {
		token, bracketed = p.lexer.HeaderName()
	}
	if !bracketed {
		token = p.next()
	}
	h := header{pos: token.Pos, angled: bracketed || token.Kind == lexer.Less}
	if text := p.text(token); token.Kind == lexer.String && text[0] != 'L' {
		h.name = text[1 : len(text)-1]
	} else if token.Kind == lexer.Less {
		h.name = p.spellUpToGreater()
	} else {
		p.unread(token)
	}
	if h.name == "" && !isMistake(token) {
		p.errorf(h.pos, `expected a file name, as "FILE" or <FILE>`)
	}
	return h, h.name != ""
}

func (p *Preprocessor) spellUpToGreater() string {
	var name strings.Builder
	for token := p.next(); token.Kind != lexer.Greater; token = p.next() {
		if endsInput(token.Kind) || !p.charge(len(p.text(token))) {
			p.unread(token)
			return ""
		}
		if token.Flags&lexer.SpaceBefore != 0 && name.Len() > 0 {
			name.WriteByte(' ')
		}
		name.WriteString(p.text(token))
	}
	return name.String()
}

// find searches for a header: beside the including file if it is in quotes,
// and then in IncludeDirs. It also returns the index of the next of those.
func (p *Preprocessor) find(h header, next bool) (found *file, nextDir int) {
	name := filepath.ToSlash(h.name)
	if path.IsAbs(name) || filepath.IsAbs(name) {
		return p.load("", name, h.pos), 0
	}
	if next {
		nextDir = p.inclusion.nextDir
	} else if !h.angled {
		dir, _ := path.Split(filepath.ToSlash(p.inclusion.file.name))
		found = p.load(dir, name, h.pos)
	}
	for ; found == nil && nextDir < len(p.config.IncludeDirs); nextDir++ {
		found = p.load(filepath.ToSlash(p.config.IncludeDirs[nextDir]), name, h.pos)
	}
	return found, nextDir
}

// load returns the file name in dir, or nil if there is none.
func (p *Preprocessor) load(dir, name string, pos diag.Pos) *file {
	if p.config.FS == nil || p.halted {
		return nil
	}
	name = join(p.config.FS, dir, name)
	f, err := p.files.load(p.config.FS, name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		p.fatalf(pos, "cannot read '%s': %v", name, err)
	}
	return f
}

// enter makes f the current file.
func (p *Preprocessor) enter(f *file, from diag.Pos, nextDir int) {
	p.checkCancelled()
	p.files.inclusions++
	if p.files.bytesEntered += len(f.text); p.files.inclusions > MaxInclusions {
		p.fatalf(from, "#include has entered files past the limit of %d times", MaxInclusions)
		return
	}
	var base diag.Pos
	if p.files.bytesEntered <= MaxInputBytes {
		base = p.reporter.Sources.AddFile(f.name, f.text, from)
	}
	if base == 0 {
		p.fatalf(from, "the source with its includes is past the limit of %d MiB", MaxInputBytes>>20)
		return
	}
	if p.inclusion.file != nil {
		p.suspended = append(p.suspended, suspendedFile{p.lexer, p.inclusion})
	}
	if f.prepared == "" {
		f.prepared = lexer.Prepare(f.text)
	}
	p.lexer = lexer.New(f.prepared, base, p.names)
	ahead := p.lexer
	p.inclusion = inclusion{file: f, firstToken: ahead.Next().Pos, outerConditionals: len(p.conditionals), nextDir: nextDir}
}

// leave ends the current file, and reports whether there is one to go back to.
func (p *Preprocessor) leave() bool {
	if p.lexer.OpenComment != 0 {
		p.fatalf(p.lexer.OpenComment, "unterminated /* comment")
	}
	if outer := p.inclusion.outerConditionals; len(p.conditionals) > outer {
		p.fatalf(p.conditionals[len(p.conditionals)-1].pos, "this conditional has no #endif")
	}
	if len(p.suspended) == 0 || p.halted {
		return false
	}
	outer := &p.suspended[len(p.suspended)-1]
	p.lexer, p.inclusion = outer.lexer, outer.inclusion
	p.suspended = p.suspended[:len(p.suspended)-1]
	return true
}

const commandLineName = "<command line>"

// commandLine returns the directives that the options stand for.
func commandLine(config *Config) string {
	var text []byte
	line := func(directive, operand string) {
		// The operand must not reach past its line.
		operand = strings.Map(func(r rune) rune {
			if r == '\n' || r == '\r' {
				return ' '
			}
			return r
		}, operand)
		text = append(append(text, directive...), operand...)
		if trimmed := strings.TrimSpace(operand); strings.HasSuffix(trimmed, `\`) || strings.HasSuffix(trimmed, "??/") {
			text = append(text, "/**/"...)
		}
		text = append(text, '\n')
	}
	for _, name := range config.Undefines {
		line("#undef ", name)
	}
	for _, definition := range config.Defines {
		name, value, hasValue := strings.Cut(definition, "=")
		if !hasValue {
			value = "1"
		}
		line("#define ", name+" "+value)
	}
	for _, name := range config.Includes {
		line("#include ", `"`+name+`"`)
	}
	return string(text)
}

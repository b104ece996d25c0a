package preprocess

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/lexer"
)

// Each source has one mistake, and so gives one message.
var mistakes = [][2]string{
	{"#error don't  go", "1:2: error: don't  go"},
	{"#warning \"a\" /* c */ b", `1:2: warning: "a" b [-Wcpp]`},
	{`#pragma GCC error "no"`, "1:13: error: no"},
	{"#defin A", "1:2: error: unknown directive '#defin'; did you mean '#define'?"},
	{"#define", "1:8: error: macro name missing"},
	{"#ifdef 3 | #endif", "1:8: error: macro name must be an identifier"},
	{"#undef defined", "1:8: error: 'defined' cannot"},
	{"#define F(a, a)", "1:14: error: duplicate macro parameter 'a'"},
	{"#define F(a b)", "1:13: error: expected ')'"},
	{"#define F(a,)", "1:13: error: expected a parameter name"},
	{"#define F(a) #b", "1:14: error: '#' is not followed"},
	{"#define A x ##", "1:13: error: '##' cannot be at either end"},
	{"#define F(...) __VA_OPT__(a", "1:16: error: __VA_OPT__ needs"},
	{"#define A 0x12345678 | #define A  0x12345678 | #define A 0x12345679", "3:9: warning: 'A' macro redefined"},
	{"#define A 1 | #define A 2", "2:9: warning: 'A' macro redefined"},
	{"#define F(a) a | F(1, 2)", "2:1: error: too many arguments to macro 'F': it takes 1, and has 2"},
	{"#define F(a, b, ...) b | F(1)", "2:1: error: too few arguments to macro 'F': it takes at least 2, and has 1"},
	{"#define F(a) a | F(1", "2:1: fatal error: the call of macro 'F' has no closing ')'"},
	{"#define C(a, b) a ## b | C(/, /)", "2:1: error: pasting '/' and '/' does not give one token"},
	{`#define S(a) #a | S(\)`, "2:1: error: '#' does not give a valid string literal"},
	{"#define F(a) a | #if F(1, 2) > 0 | #endif", "2:5: error: too many arguments"},
	{"#define C(a) a ## + ## x | C(-)", "2:1: error: pasting '-' and '+'"},
	{"#if | #endif", "1:4: error: expected a value in the preprocessor expression, found the end of the line"},
	{"#if (1 | #endif", "1:7: error: expected ')'"},
	{"#if 1 2 3 | #endif", "1:7: error: expected an operator before '2'"},
	{"#if 1 / 0 | #endif", "1:7: error: division by zero"},
	{"#if 1.0 | #endif", "1:5: error: floating constant"},
	{"#if F(1) | #endif", "1:5: error: function-like macro 'F' is not defined"},
	{"#if defined | #endif", "1:12: error: 'defined' needs a macro name"},
	{"#if 1", "1:2: fatal error: this conditional has no #endif"},
	{"#if 0 | x", "1:2: fatal error: this conditional has no #endif"},
	{"#endif", "1:2: error: #endif without #if"},
	{"#if 1 | #else | #else | #endif", "3:2: error: #else after #else"},
	{"#if 1 | #endif x", "2:8: warning: extra tokens"},
	{"#include", "1:9: error: expected a file name"},
	{`#include "no.h" | @`, "1:10: fatal error: 'no.h' file not found"},
	{"#line x", "1:7: error: #line needs a line number"},
	{"_Pragma(1)", "1:1: error: expected string literal in the operand of '_Pragma'"},
	{`#pragma pop_macro("A")`, "1:9: warning: pop_macro of 'A' has no push_macro"},
	{"a /* b", "1:3: fatal error: unterminated /* comment"},
	{`a "b`, `1:3: error: missing closing "`},
	{`"\q"`, `1:1: warning: unknown escape sequence '\q'`},
	{"a # b", "1:3: error: stray '#'"},
	{"é = “a b”", `1:5: error: character '“' (U+201C, left double quotation mark) is not allowed here; did you mean '"'?`},
	{"a；", "1:2: error: character '；' (U+FF1B, a fullwidth form) is not allowed here; did you mean ';'?"},
	{"a\u200b", "1:2: error: invisible character U+200B (zero width space)"},
	{"a \xe9", "1:3: error: byte 0xE9 is not valid UTF-8"},
	{"a\x00b\x00", "1:2: fatal error: control character U+0000"},
	{"\x03\x02#\x07", "1:1: fatal error: control character U+0003"},
}

func TestMistakes(t *testing.T) {
	for _, c := range mistakes {
		p := start(t.Context(), Config{}, lines(c[0]))
		drain(p)
		if got := messages(p); !strings.HasPrefix(got, "k.cl:"+c[1]) || strings.Contains(got, "\n") {
			t.Errorf("%q:\n got %s\nwant k.cl:%s", c[0], got, c[1])
		}
	}
}

func TestMistakesLeaveOneToken(t *testing.T) {
	source := lines("#define F(a) a ## + | F(1, 2) ; F(-) ; @ ; 1 – 2 “a” 'x ; | z")
	const want = `invalid token ; invalid token ; invalid token ; 1 - 2 "?" invalid token z`
	if got := drain(start(t.Context(), Config{}, source)); got != want {
		t.Errorf("got %s", got)
	}
}

func TestMessagesWaitForEarlierTokens(t *testing.T) {
	p := start(t.Context(), Config{}, lines(`a b | #error stop | "\q" c`))
	buf := make([]lexer.Token, 10)
	if n := p.Fill(buf); n != 2 || messages(p) != "" {
		t.Fatalf("the first batch has %d tokens, after %q", n, messages(p))
	}
	if rest := drain(p); rest != `"\q" c` || len(p.reporter.Diagnostics()) != 2 {
		t.Errorf("the rest is %s, with:\n%s", rest, messages(p))
	}
}

// discard reads p to its end.
func discard(p *Preprocessor) {
	var buf [256]lexer.Token
	for buf[p.Fill(buf[:])-1].Kind != lexer.EOF {
	}
}

func doubling(times int) string {
	source := "#define A0 x\n"
	for i := range times {
		source += fmt.Sprintf("#define A%d A%d A%[2]d\n", i+1, i)
	}
	return source
}

func TestLimits(t *testing.T) {
	nest := func(open string, n int) string { return strings.Repeat(open, n) + "x" + strings.Repeat(")", n) }
	fsys := files("self.h", `#include "self.h"`, "20.h", "")
	for i := range 20 {
		name := fmt.Sprint(i, ".h")
		fsys[name] = files(name, strings.Repeat(fmt.Sprintf("#include \"%d.h\"\n", i+1), 2))[name]
	}
	for name, source := range map[string]string{
		"a doubling macro":    doubling(40) + "A40",
		"a doubling argument": "#define D(x) x x\n" + nest("D(", 40),
		"a doubling name":     "#define C(x) x##x\n#define D(x) C(x)\n" + nest("D(", 40),
		"a doubling string":   "#define S(x) #x\n#define D(x) S(x)\n" + nest("D(", 40),
		"a repeated string":   "#define x \"" + strings.Repeat("s", 100_000) + "\"\n" + doubling(15) + "A15",
		"nested calls":        "#define F(x) x\n" + nest("F(", MaxNesting+2),
		"nested operators":    nest("__has_include(", MaxNesting+1),
		"a nested condition":  "#if " + nest("-(", MaxNesting) + "\n#endif",
		"a file in itself":    `#include "self.h"`,
		"doubling includes":   `#include "0.h"`,
	} {
		p := start(t.Context(), Config{FS: fsys}, source)
		if discard(p); !strings.Contains(messages(p), "past the limit") || len(p.reporter.Diagnostics()) != 1 {
			t.Errorf("%s gives: %s", name, messages(p))
		}
	}
	if _, err := Read(strings.NewReader(""), MaxInputBytes+1); err == nil {
		t.Error("too large a file is read")
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p := start(ctx, Config{}, strings.Repeat("x ", 1000))
	p.Fill(make([]lexer.Token, 10))
	cancel()
	if rest := drain(p); rest != "" || !strings.Contains(messages(p), "context canceled") {
		t.Errorf("after cancelling come %d bytes and %q", len(rest), messages(p))
	}
}

func FuzzPreprocess(f *testing.F) {
	for _, c := range slices.Concat(mistakes, expansionCases) {
		f.Add(lines(c[0]))
	}
	f.Fuzz(func(t *testing.T, source string) {
		config := Config{FS: files("a.h", source)}
		p := start(t.Context(), config, source)
		for buf := make([]lexer.Token, 1); p.Fill(buf) == 1 && buf[0].Kind != lexer.EOF; {
			if kind := buf[0].Kind; kind >= lexer.Hash || kind == lexer.Invalid && !p.reporter.HasErrors() || kind == lexer.Newline {
				t.Fatalf("the parser is given a token of kind %d", kind)
			}
			if p.reporter.Sources.Position(buf[0].Pos).Column == 0 {
				t.Fatalf("%s has no position", p.text(buf[0]))
			}
		}
		for _, m := range p.Macros() {
			p.Expand(m)
		}
		failed := strings.Contains(messages(p), "error: ")
		p = start(t.Context(), config, source)
		if p.Text(true); p.reporter.HasErrors() && !failed {
			t.Fatalf("only -E fails: %s", messages(p))
		}
	})
}

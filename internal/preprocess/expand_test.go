package preprocess

import (
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/lexer"
)

// In these tables " | " stands for the end of a line.
func lines(text string) string { return strings.ReplaceAll(text, " | ", "\n") }

var expansionCases = [][2]string{
	{"#define A B + 1 | #define B 2 | A", "2 + 1"},
	{"#define A (x) | A", "( x )"},
	{"#define F(x) [x] | F + F | (1)", "F + [ 1 ]"},
	{"#define F(x, y) y x | F((a, b), ) F(, )", "( a , b )"},
	{"#define F() 1 | F() F( )", "1 1"},
	{"#define A 1 | #undef A | A", "A"},
	{"#define A 1  +/**/2 | #define A 1 + 2 // the same | A", "1 + 2"},
	{"#define F\\\n(x) x\\\n+1 | F(2)", "2 + 1"},
	{"#define A 1 /* over \n lines */ 2 | A", "1 2"},
	{"#define UNUSED don't", ""},

	// Rescanning.
	{"#define A A B | #define B A | A B", "A A A B"},
	{"#define ID(x) x | ID(ID(ID(1))) ID(ID)(2)", "1 ID ( 2 )"},
	{"#define F(a) a * G | #define G(a) F(a) | F(2)(9)", "2 * 9 * G"},
	{"#define ID(x) x | #define OPEN ID(OPEN | OPEN)", "OPEN"},
	{"#define NIL | #define LATER(m) m NIL | #define RUN(x) x | #define F() 1 | LATER(F)() RUN(LATER(F)())", "F ( ) 1"},
	{"#define PAIR 1, 2 | #define SUM(a, b) a + b | #define CALL(x) SUM(x) | CALL(PAIR)", "1 + 2"},
	{"#define F(x) x | F( | #ifdef F | 1 | #else | 2 | #endif | )", "1"},
	{"#define F(x) x x | F( | #undef F | #define F 3 | F)", "3 3"},

	// # and ##.
	{`#define S(x) #x | S(  a  +b/**/c ) S() S("q\n" '"') S(: @\n)`, `"a +b c" "" "\"q\\n\" '\"'" ": @\n"`},
	{"#define S(x) #x | #define X(x) S(x) | #define N 4 | S(N) X(N) X(dir/a.h) X(a N) S(<:)", `"N" "4" "dir/a.h" "a 4" "<:"`},
	{"#define S(x) #x | #define X(x) S(x) | #define E | #define P(a) [ a] | X(a E+b) X(P()) X(a | b)", `"a +b" "[ ]" "a b"`},
	{"#define C(a, b) a ## b | #define N 1 | #define N2 7 | C(N, 2) C(<, <=) C(1e, +) C(, x) C(x, ) C(, ) C(a b, c d)", "7 <<= 1e+ x x a bc d"},
	{"#define T(a, b, c) a ## b ## c | T(1, 2, 3) T(, 4, 5) T(6, , 7) T(, , 8) T(, , )", "123 45 67 8"},
	{"#define AB a ## b | AB", "ab"},
	{"#define HH # ## # | #define S(x) #x | #define X(x) S(x) | X(a HH b)", `"a ## b"`},
	{"#define W(x) L ## #x | W(a)", `L"a"`},
	{"%:define C(a, b) a %:%: b %:a | C(x, y)", `xy "x"`},

	// Variadic macros.
	{"#define V(...) [__VA_ARGS__] #__VA_ARGS__ | V() V(1,2, 3)", `[ ] "" [ 1 , 2 , 3 ] "1,2, 3"`},
	{"#define V(a, rest...) rest a | V(1, 2, 3) V(4)", "2 , 3 1 4"},
	{"#define P(f, ...) p(f, ##__VA_ARGS__) | P(a) P(a, b, c)", "p ( a ) p ( a , b , c )"},
	{"#define O(a, ...) a __VA_OPT__(, (__VA_ARGS__)) | #define E | O(1) O(2, E) O(3, 4)", "1 2 3 , ( 4 )"},
	{"#define O(a, ...) a ## __VA_OPT__(x y) ## z #__VA_OPT__(a ## a) | O(p) O(p, 1)", `pz "" px yz "pp"`},

	// Built-in macros.
	{"__LINE__ __FILE__ | #define L __LINE__ | L __COUNTER__ __COUNTER__", `1 "k.cl" 3 0 1`},
	{`#line 40 "d/a\\b.cl" | __LINE__ __FILE__ __FILE_NAME__ | # 7 | __LINE__`, `40 "d/a\\b.cl" "a\\b.cl" 7`},
	{"#define TWICE(x) x x | TWICE(__COUNTER__) __DATE__", `0 0 "Jan  1 1970"`},
	{"INT_MIN FP_ILOGBNAN ATOMIC_VAR_INIT(3) | #undef NULL | NULL", "( - 2147483647 - 1 ) 2147483647 ( 3 ) NULL"},

	// Pragmas.
	{"#define N 4 | #define unroll no | #pragma unroll N | x", "#pragma unroll 4 end of pragma x"},
	{"#pragma OPENCL EXTENSION cl_khr_fp16 : enable", "#pragma OPENCL EXTENSION cl_khr_fp16 : enable end of pragma"},
	{`#define DO(x) _Pragma(#x) | #define TWICE(x) x x | TWICE(DO(p "q"))`, `#pragma p "q" end of pragma #pragma p "q" end of pragma`},
	{"#define ID(x) x | ID(a | #pragma p 1, 2 | b)", "a #pragma p 1 , 2 end of pragma b"},
	{`#define A 1 | #pragma push_macro("A") | #undef A | A | _Pragma("pop_macro(\"A\")") A`, "A 1"},

	// Conditionals.
	{"#if 0 | a | #elif 1 | b | #elif 1/0 | c | #else | d | #endif", "b"},
	{"#if 0 | #if 1 | a | #else | b | #endif | #bogus don't | #else | c | #endif", "c"},
	{"#if 0 | /* | #endif | */ \"/*\" \\\n#endif | /**/ # /**/ else | a | #endif", "a"},
	{"#define A | #ifndef A | a | #elifdef A | b | #endif | #", "b"},
}

func TestExpansion(t *testing.T) {
	for _, c := range expansionCases {
		check(t, Config{}, lines(c[0]), c[1])
		check(t, Config{}, strings.ReplaceAll(lines(c[0]), "\n", "\r\n"), c[1])
	}
}

func TestTextReadsBackTheSame(t *testing.T) {
	extra := [2]string{"#define ID(x) x | #define M - | M-ID(a)ID(b) ID(1)ID(.)ID(/)/", "- - a b 1 . / /"}
	for _, c := range append(slices.Clone(expansionCases), extra) {
		for _, markers := range []bool{true, false} {
			if !strings.Contains(c[1], "NULL") {
				check(t, Config{}, string(start(t.Context(), Config{}, lines(c[0])).Text(markers)), c[1])
			}
		}
	}
}

func TestTextKeepsLines(t *testing.T) {
	config := Config{FS: files("a.h", "\nh\n")}
	source := "#define F(x) x\n  a F(b\n) _Pragma(\"p\") c\n#include \"a.h\"\n\nd\n"
	const want = "# 1 \"k.cl\"\n\n  a b\n#pragma p\n# 3 \"k.cl\"\nc\n# 2 \"a.h\"\nh\n# 6 \"k.cl\"\nd\n"
	if got := string(start(t.Context(), config, source).Text(true)); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func TestExpressions(t *testing.T) {
	config := Config{
		Defines:      []string{"ONE", "EMPTY=", "HAS(x)=defined x"},
		FS:           files("a.h", "", "inc/b-c.h", ""),
		IncludeDirs:  []string{"inc"},
		HasAttribute: func(name string) bool { return name == "packed" },
		HasBuiltin:   func(name string) bool { return name == "__builtin_x" },
		HasFeature:   func(name string) bool { return name == "c_x" },
	}
	for _, expression := range []string{
		"1 + 2 * 3 == 7", "7 - 2 - 1 == 4", "-7 / 2 == -3 && -7 % 2 == -1", "(1 | 6 & 3 ^ 8) == 11", "~0 == -1", "+!0",
		"-1 < 0", "-1 > 0u", "-1 >> 1 == -1", "-1u >> 63 == 1", "1 << 40 > 0", "0xffffffffffffffff > 0", "(0 ? 0u : -1) > 0",
		"2 >= 2 && 2 <= 2 && 1 != 2", "1 || 1 / 0", "!(0 && 1 % 0)", "1 ? 1 : 1 / 0", "0 ? 0 : 0 ? 0 : 5", "(0, 1)",
		"(-9223372036854775807 - 1) / -1", "'a' == 97 && '\\xff' < 0", "true && !false && !unknown", "0b11 == 03",
		"defined ONE && defined(EMPTY) && !defined NONE", "ONE EMPTY", "!HAS(NONE)", "defined __has_include && defined __LINE__",
		`__has_include("a.h") && __has_include(<b-c.h>) && !__has_include(<a.h>) && !__has_include("inc")`,
		"__has_attribute(__packed__) && !__has_attribute(x) && __has_builtin(__builtin_x)",
		"__has_feature(c_x) && __has_extension(c_x) && !__has_extension(c_y)",
	} {
		check(t, config, "#if "+expression+"\nyes\n#else\nno\n#endif", "yes")
	}
}

func TestPredefinedMacrosFollowTheTarget(t *testing.T) {
	const source = "__OPENCL_C_VERSION__ __SIZEOF_POINTER__ cl_khr_fp64 DBL_DIG __opencl_c_pipes CLK_NULL_QUEUE __FAST_RELAXED_MATH__"
	check(t, Config{}, source, "300 8 1 15 1 0 __FAST_RELAXED_MATH__")
	old := target.New(target.CL12)
	old.Set("cl_khr_fp64", false)
	old.AddressBits, old.Math.FastRelaxed = 32, true
	check(t, Config{Target: old}, source, "120 4 cl_khr_fp64 15 __opencl_c_pipes CLK_NULL_QUEUE 1")
}

func TestEveryConstantIsFound(t *testing.T) {
	for i, c := range constants {
		if i > 0 && constants[i-1].name >= c.name {
			t.Errorf("%s is out of order", c.name)
		}
		p := start(t.Context(), Config{}, "")
		m := p.lookup(p.names.Intern(c.name))
		if (m != nil) != c.when.holds(p.config.Target) || m != nil && !p.compile(m) {
			t.Errorf("%s is missing or malformed", c.name)
		}
	}
}

func TestOptionsStayOnTheirLines(t *testing.T) {
	config := Config{
		Undefines: []string{"NULL"},
		Defines:   []string{"A", "B=x=y", "F(a,b)=b a", "TWO=1\n#error", `DIR=c:\`, "LAST=9"},
		Includes:  []string{"first.h"},
		FS:        files("first.h", "LAST"),
	}
	check(t, config, "NULL A B F(1,2) LAST", "9 NULL 1 x = y 2 1 9")
}

func TestMacrosAfterTheRun(t *testing.T) {
	source := lines("#define N (M + 1) | #define F(x) x | #define GONE | #undef GONE | #define BAD F( | #define LAST F(N) | FLT_DIG")
	p := check(t, Config{Defines: []string{"M=2"}}, source, "6")
	var got []string
	for _, m := range p.Macros() {
		tokens, ok := p.Expand(m)
		text := m.Name + "="
		for _, token := range tokens {
			text += p.text(token)
		}
		if ok {
			got = append(got, text)
		}
	}
	if want := []string{"N=(2+1)", "LAST=(2+1)", "M=2"}; !slices.Equal(got, want) || messages(p) != "" {
		t.Errorf("got %q, want %q; %s", got, want, messages(p))
	}
	if buf := make([]lexer.Token, 2); p.Fill(buf) != 1 || buf[0].Kind != lexer.EOF {
		t.Errorf("after the end comes %v", buf[0].Kind)
	}
}

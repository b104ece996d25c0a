package diag

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

// source returns a Reporter over one file, and a way to name places in it.
func source(text string) (*Reporter, func(marker string) Pos) {
	r := NewReporter(new(Sources))
	base := r.Sources.AddFile("k.cl", text, 0)
	return r, func(marker string) Pos { return base + Pos(strings.Index(text, marker)) }
}

func checkPrinted(t *testing.T, r *Reporter, want string) {
	t.Helper()
	if got := (Printer{}).Format(r.Diagnostics()); got != want[1:] {
		t.Errorf("got:\n%swant:%s", got, want)
	}
}

func TestCaretAndRange(t *testing.T) {
	r, at := source("int x;\r\n\t/* 变量 */ y = left + \"r\\\"t\";\n")
	r.Errorf(at("+"), "bad %s", "sum").Span(at("left"), at(`"r`)).Notef(at("x"), "here").Notef(0, "nowhere")
	checkPrinted(t, r, `
k.cl:2:20: error: bad sum
    2 |         /* 变量 */ y = left + "r\"t";
      |                        ~~~~~^~~~~~~~
k.cl:1:5: note: here
    1 | int x;
      |     ^
note: nowhere
`)
}

func TestRangesGrowToTheirBrackets(t *testing.T) {
	for text, want := range map[string]string{
		"(first[last] + 1)":           "first[last]",
		"g((first + 1) * f(last), 2)": "(first + 1) * f(last)",
		`first(")", (last)) + 1`:      `first(")", (last))`,
		"first(last,":                 "first(last,",
	} {
		r, at := source(text)
		r.Errorf(at("first"), "text").Span(at("first"), at("last"))
		if e := r.Diagnostics()[0].Excerpt; text[e.RangeStart-1:e.RangeEnd-1] != want {
			t.Errorf("%s: got %+v, want %s", text, e, want)
		}
	}
}

func TestControlCharactersAreSpelledOut(t *testing.T) {
	r, at := source("\x1b[2J\xe9\u202e x")
	r.Warnf(WarnFormat, at("x"), "bell \a")
	checkPrinted(t, r, `
k.cl:1:8: warning: bell <U+0007> [-Wformat]
    1 | <U+001B>[2J<E9><U+202E> x
      |                         ^
`)
}

func TestIncludeAndExpansionChains(t *testing.T) {
	r, at := source("#include \"a.h\"\n")
	const header = "#define IN bad\n#define OUT (IN)\nOUT\n"
	base := r.Sources.AddFile("a.h", header, at("include"))
	in := func(marker string) Pos { return base + Pos(strings.Index(header, marker)) }
	outer := r.Sources.AddExpansion(in("OUT ("), 8, in("OUT\n"))
	inner := r.Sources.AddExpansion(in("IN bad"), 6, outer+5)
	r.Errorf(inner+3, "oops")
	checkPrinted(t, r, `
In file included from k.cl:1:
a.h:3:1: error: oops
    3 | OUT
      | ^
a.h:2:14: note: expanded from macro 'OUT'
    2 | #define OUT (IN)
      |              ^
a.h:1:12: note: expanded from macro 'IN'
    1 | #define IN bad
      |            ^
`)
}

func TestManyExpansionsKeepTheirSites(t *testing.T) {
	r, at := source("M" + strings.Repeat("\n", 3*expansionBlock))
	var bases []Pos
	for i := range Pos(3 * expansionBlock) {
		bases = append(bases, r.Sources.AddExpansion(at("M"), 3, at("\n")+i))
	}
	for i, base := range bases {
		if got := r.Sources.Line(base + 2).Line; got != i+1 {
			t.Fatalf("expansion %d is on line %d", i, got)
		}
	}
}

func TestLongChainsOfExpansions(t *testing.T) {
	r, at := source("M\nuse")
	pos := at("use")
	for range 100 {
		if pos = r.Sources.AddExpansion(at("M"), 1, pos); r.Sources.Site(pos) != at("use") {
			t.Fatalf("the site is %d", r.Sources.Site(pos))
		}
	}
	r.Errorf(pos, "%s", strings.Repeat("x", 100_000))
	if d := r.Diagnostics()[0]; len(d.Notes) != maxExpansionNotes+1 || len(d.Message) > 5000 {
		t.Errorf("%d notes, and a message of %d bytes", len(d.Notes), len(d.Message))
	}
}

func TestLongLinesAreCut(t *testing.T) {
	r, at := source(strings.Repeat("é", 5000) + "!" + strings.Repeat("y", 5000))
	r.Errorf(at("!"), "here")
	lines := strings.Split(Printer{}.Format(r.Diagnostics()), "\n")
	shown, marks := []rune(lines[1]), []rune(lines[2])
	if lines[0] != "k.cl:1:5001: error: here" || len(shown) > 3*excerptReach || shown[len(marks)-1] != '!' {
		t.Errorf("got:\n%s", strings.Join(lines, "\n"))
	}
}

func TestJSON(t *testing.T) {
	r, at := source("a bc")
	r.Warnf(WarnFormat, at("b"), "text").Span(at("b"), at("b"))
	got, err := json.Marshal(r.Diagnostics())
	const want = `[{"severity":"warning","file":"k.cl","line":1,"column":3,"message":"text","warning":"format",` +
		`"excerpt":{"text":"a bc","column":1,"rangeStart":3,"rangeEnd":5}}]`
	if string(got) != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestErrorCap(t *testing.T) {
	r, at := source("x")
	for range 2 * MaxErrors {
		r.Errorf(at("x"), "again").Notef(at("x"), "a note").Span(at("x"), at("x"))
	}
	if list := r.Diagnostics(); len(list) != MaxErrors+1 || list[MaxErrors].Severity != Fatal || !r.Stopped() {
		t.Errorf("got %d messages, stopped %v", len(list), r.Stopped())
	}
}

func TestPolicy(t *testing.T) {
	// The severities of a default warning and of one from -Wall.
	for options, want := range map[string]string{
		"":                             "warning,",
		"all":                          "warning,warning",
		"no-unused-label all":          "warning,",
		"no-format unused-label":       ",warning",
		"error":                        "error,",
		"error=unused-label":           "warning,error",
		"no-error=format error all":    "warning,error",
		"no-error=unused-label":        "warning,",
		"error=format no-format error": ",",
	} {
		var got []string
		for _, w := range []Warning{WarnFormat, WarnUnusedLabel} {
			r := NewReporter(new(Sources))
			for option := range strings.FieldsSeq(options) {
				if _, ok := r.Policy.Apply(option); !ok {
					t.Fatalf("%s is refused", option)
				}
			}
			r.Warnf(w, 0, "text")
			got = append(got, string(append(r.Diagnostics(), Diagnostic{})[0].Severity))
		}
		if strings.Join(got, ",") != want {
			t.Errorf("%q: got %q, want %q", options, got, want)
		}
	}
}

func TestCommentBefore(t *testing.T) {
	for text, want := range map[string]string{
		"// One.\n//\n///  Two.\n  kernel":      "One.\n\n Two.",
		"/**\n * One.\n * Two.\n */\r\nkernel":  "One.\nTwo.",
		"/* One. */\nkernel":                    "One.",
		"// Far.\n\n// Near.\nkernel":           "Near.",
		"// Far.\n\nkernel":                     "",
		"int x; // Trailing.\nkernel":           "",
		"int x; /* Trailing. */\nkernel":        "",
		"// Of something else.\nint x; kernel ": "",
		"// Caf\xe9.\nkernel":                   "Caf\uFFFD.",
		"kernel":                                "",
	} {
		r, at := source(text)
		if got := r.Sources.CommentBefore(at("kernel")); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSuggest(t *testing.T) {
	names := slices.Values([]string{"get_local_id", "get_global_id", "float4", "float2", "sum", "i", "BCRYPTM_0"})
	for name, want := range map[string]string{
		"get_globl_id": "get_global_id", "flaot4": "float4", "float": "float2", "SUM": "sum", "smu": "sum", "j": "", "banana": "",
		"SCRYPT_R": "",
	} {
		if got := Suggest(name, names); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

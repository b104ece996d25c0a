package lexer

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func spellings(text string) []string {
	names := NewNames()
	l := New(Prepare(text), 1, names)
	var list []string
	for token := l.Next(); token.Kind != EOF; token = l.Next() {
		list = append(list, token.Text(names))
	}
	return list
}

func TestTokens(t *testing.T) {
	for text, want := range map[string]string{
		"a+++++b":                       "a|++|++|+|b",
		"x<<=y>>=z->w":                  "x|<<=|y|>>=|z|->|w",
		"..  ... ....":                  ".|.|...|...|.",
		"1.e+3f .5 0x1p-2 0xe+1 1+2":    "1.e+3f|.5|0x1p-2|0xe+1|1|+|2",
		"v.s01 (1).x":                   "v|.|s01|(|1|)|.|x",
		`"a\"b" 'c' L'd' L"e" Lf`:       `"a\"b"|'c'|L'd'|L"e"|Lf`,
		`"//" '/*'`:                     `"//"|'/*'`,
		"a/**/b/*/ */c//d\ne":           "a|b|c|e",
		"<: :> <% %> %: %:%: %:%":       "<:|:>|<%|%>|%:|%:%:|%:|%",
		"??=??(??)??!??! a??/\nb ??x":   "#|[|]||||ab|?|?|x",
		"a//b\\\nc\nd":                  "a|d",
		"a\\  \r\nb":                    "ab",
		"a//b\rc":                       "a|c",
		"a\u00a0b\u3000c\uFEFFd":        "a|b|c|d",
		"größe caf\\u00e9 变量 $x":        "größe|café|变量|$x",
		"don't stop\nx":                 "don|'t stop|x",
		"@ \\ \xe9 “a b” x":             "@|\\|\xe9|“a b”|x",
		"/* caf\xe9 \x00 */ a /* open ": "a",
	} {
		if got := strings.Join(spellings(text), "|"); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

var samples = []string{
	"a", "name_1", "L", "é", "0", "1e", "1.5e+3f", "0x1F", `"s\"//"`, `'\''`, `L"w"`, "(", ")", "+", "++", "+=", "-", "->", "<", "<<=",
	">", ".", "...", "#", "##", "%", "%:", "%:%:", ":", "<:", "/", "*", "=", "&", "?", ";",
}

func TestSplicesChangeNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := slices.Concat(samples, []string{" ", " ", "\n", "/* c */", "// c\n", strings.Repeat("long", 30)})
	for range 5000 {
		var plain, spliced strings.Builder
		for range 12 {
			plain.WriteString(pieces[random.IntN(len(pieces))])
		}
		text := strings.ReplaceAll(plain.String(), "??", "?")
		for _, r := range text {
			for random.IntN(4) == 0 {
				spliced.WriteString("\\\n")
			}
			spliced.WriteRune(r)
		}
		if got, want := spellings(spliced.String()), spellings(text); !slices.Equal(got, want) {
			t.Fatalf("%q: got %q, want %q", spliced.String(), got, want)
		}
	}
}

func TestJoinsKeepsTokensApart(t *testing.T) {
	for _, a := range samples {
		for _, b := range samples {
			for _, c := range samples {
				want := []string{a, b, c}
				text := a
				for i, next := range want[1:] {
					if Joins(want[i], next) {
						text += " "
					}
					text += next
				}
				if got := spellings(text); !slices.Equal(got, want) {
					t.Fatalf("%q reads back as %q, want %q", text, got, want)
				}
			}
		}
	}
}

func TestSkipToDirectiveAgreesWithNext(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	pieces := []string{"\n", "\n", "\n", "#", "%:", "##", " ", "\u00a0", "x", "/", "*", "/*", "*/", "//", `"`, "'", `\`, "\\\n", "%"}
	for range 20000 {
		text := "\n"
		for range 20 {
			text += pieces[random.IntN(len(pieces))]
		}
		slow := New(text, 1, NewNames())
		fast := slow
		for {
			want := slow.Next()
			if want.Kind != EOF && (want.Kind != Hash || want.Flags&LineStart == 0) {
				continue
			}
			if got := fast.SkipToDirective(); got.Kind != want.Kind || got.Pos != want.Pos {
				t.Fatalf("%q: got %v at %d, want %v at %d", text, got.Kind, got.Pos, want.Kind, want.Pos)
			}
			if fast.RestOfLine(); want.Kind == EOF {
				break
			}
		}
	}
}

func TestNamesAreDenseAndStable(t *testing.T) {
	var names Names
	name := func(i int) string { return strings.Repeat("x", i%20) + string(rune('0'+i)) }
	for round := range 2 {
		for i := 1; i < 5000; i++ {
			if sym := names.Intern(name(i)); sym != Sym(i) || names.Text(sym) != name(i) {
				t.Fatalf("round %d: %q is %d, spelled %q", round, name(i), sym, names.Text(sym))
			}
		}
	}
	if names.Len() < 5000 || names.Lookup("absent") != 0 || names.Intern("") != 0 {
		t.Errorf("Len is %d, and an absent name is %d", names.Len(), names.Lookup("absent"))
	}
}

func BenchmarkNext(b *testing.B) {
	text := strings.Repeat("    w3[2] = byte_align (w1[2], w1[3], offset) >> 16 | 0xff; // shift\n", 10000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		for l := New(text, 1, NewNames()); l.Next().Kind != EOF; {
		}
	}
}

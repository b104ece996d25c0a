package diag_test

import (
	"strings"
	"testing"

	"github.com/oclcc/oclcc/diag"
)

func TestMemberComment(t *testing.T) {
	for text, want := range map[string][2]string{
		"// Above.\n  int m; // beside\n// Next.": {"Above.", "beside"},
		"int m[N / 2]; /**< one\n two */":         {"", "one two"},
		"int a,\n    m, // first\n    z;":         {"", "first"},
		"// The struct.\nstruct { int m; }; // x": {"", ""},
		"// Of a.\nint a; int m; int z; // of z":  {"", ""},
		"int m;":                                  {"", ""},
	} {
		var s diag.Sources
		above, beside := s.MemberComment(s.AddFile("k.cl", text, 0) + diag.Pos(strings.Index(text, " m")+1))
		if got := [2]string{above, beside}; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

package flow_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/flow"
)

func warnings(t *testing.T, source string, options ...string) []oclcc.Diagnostic {
	t.Helper()
	input := oclcc.Input{Name: "test.cl", Source: []byte(source)}
	return cltest.Must(oclcc.Check(t.Context(), nil, oclcc.Options{Warnings: options}, input))(t).Diagnostics
}

// In testdata, a line that must have a warning ends in "// NAME: PART OF THE MESSAGE". No other may have one.
func TestWarnings(t *testing.T) {
	for _, path := range cltest.Must(filepath.Glob("testdata/*.cl"))(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source := string(cltest.Must(os.ReadFile(path))(t))
			lines := strings.Split(source, "\n")
			warned := map[int]bool{}
			for _, d := range warnings(t, source) {
				_, part, expected := strings.Cut(lines[d.Line-1], "// "+d.Warning+": ")
				if !expected || !strings.Contains(d.Message, part) || warned[d.Line] {
					t.Errorf("unexpected: %s", d)
				}
				warned[d.Line] = true
			}
			for i, line := range lines {
				if strings.Contains(line, " // ") && !warned[i+1] {
					t.Errorf("no warning on line %d: %s", i+1, line)
				}
			}
		})
	}
}

func TestEachWarningTurnsOffAlone(t *testing.T) {
	for _, path := range cltest.Must(filepath.Glob("testdata/*.cl"))(t) {
		source := string(cltest.Must(os.ReadFile(path))(t))
		all := warnings(t, source)
		for name := range diag.WarningNames() {
			others := slices.DeleteFunc(slices.Clone(all), func(d oclcc.Diagnostic) bool { return d.Warning == name })
			if len(others) == len(all) {
				continue
			}
			if got := warnings(t, source, "no-"+name); fmt.Sprint(got) != fmt.Sprint(others) {
				t.Errorf("%s with -Wno-%s gives %v, want %v", path, name, got, others)
			}
		}
	}
}

func TestNotesNameTheCause(t *testing.T) {
	got := warnings(t, "int f(int c) {\nint x;\nif (c)\nx = 1;\nreturn x; }")
	if len(got) != 1 || len(got[0].Notes) != 2 || got[0].Notes[0].Line != 3 || !strings.HasSuffix(got[0].Notes[0].Message, "is false") {
		t.Errorf("got %+v", got)
	}
}

func TestSlotsAreReused(t *testing.T) {
	var declare, set, fresh strings.Builder
	for i := range 3 * flow.MaxFollowed {
		fmt.Fprintf(&declare, "int a%d;", i)
		fmt.Fprintf(&set, "a%d = c; c += a%[1]d;", i)
		fmt.Fprintf(&fresh, "{ int b; if (c) b = 1; else b = 2; c += b; } int d%d; d%[1]d = c;", i)
	}
	source := "int f(int c) {" + declare.String() + set.String() + fresh.String() + "int last; return last; }"
	if got := warnings(t, source); len(got) != 1 || !strings.Contains(got[0].Message, "'last'") {
		t.Errorf("got %v", got)
	}
}

func TestSmallKernelAllocatesLittle(t *testing.T) {
	input := oclcc.Input{Name: "test.cl", Source: []byte(`kernel void k(global int *out, write_only pipe int p) {
		reserve_id_t r = work_group_reserve_write_pipe(p, 1);
		if (is_valid_reserve_id(r)) { write_pipe(p, r, 0, out); work_group_commit_write_pipe(p, r); } }`)}
	a := cltest.Must(oclcc.Analyze(t.Context(), nil, oclcc.Options{}, input))(t)
	r := diag.NewReporter(a.Sources)
	if n := testing.AllocsPerRun(10, func() { flow.Check(a.Tree, r) }); n > 3 {
		t.Errorf("%v allocations", n)
	}
}

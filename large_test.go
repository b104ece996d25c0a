package oclcc_test

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
)

// largeSource is long enough to be preprocessed beside the parser. Its warnings come from each in turn.
func largeSource(pairs int) string {
	filler := strings.Repeat("x = x * 3 + 1;\n", 200)
	return "kernel void k(global int *out) { int x = *out;\n" +
		strings.Repeat("#warning w\n"+filler+"x = x / 0;\n", pairs) + "*out = x; }\n"
}

func TestLargeSourcesGiveMessagesInOrder(t *testing.T) {
	const pairs = 100
	program := cltest.Must(oclcc.Compile(t.Context(), []byte(largeSource(pairs)), oclcc.Options{}))(t)
	if len(program.Diagnostics) != 2*pairs {
		t.Fatalf("%d warnings, want %d", len(program.Diagnostics), 2*pairs)
	}
	for i, d := range program.Diagnostics[1:] {
		if before := program.Diagnostics[i]; d.Line <= before.Line {
			t.Fatalf("line %d follows line %d", d.Line, before.Line)
		}
	}
}

// hookedFS calls hook as it opens late.h.
type hookedFS struct {
	files fstest.MapFS
	hook  func()
}

func (h hookedFS) Open(name string) (fs.File, error) {
	if name == "late.h" {
		h.hook()
	}
	return h.files.Open(name)
}

func TestLargeSourcesStopCleanly(t *testing.T) {
	large := largeSource(100)
	for _, c := range []struct {
		name, start string
		hook        func(context.CancelFunc)
		want        func(error) bool
	}{
		{"cancelled", "", func(cancel context.CancelFunc) { cancel() }, func(err error) bool { return errors.Is(err, context.Canceled) }},
		{"panic", "", func(context.CancelFunc) { panic("bad disk") }, func(err error) bool { return strings.Contains(err.Error(), "bad disk") }},
		{"too many errors", strings.Repeat("int f( { }\n", 100), func(context.CancelFunc) {}, func(error) bool { return true }},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { // which fails if a goroutine is left blocked
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				files := fstest.MapFS{
					"k.cl":   {Data: []byte(c.start + large + "#include \"late.h\"\n")},
					"late.h": {Data: []byte(strings.Replace(large, " k(", " late(", 1))},
				}
				_, err := oclcc.CompileInputs(ctx, hookedFS{files, func() { c.hook(cancel) }}, oclcc.Options{}, oclcc.Input{Name: "k.cl"})
				if err == nil || !c.want(err) {
					t.Errorf("the error is %v", err)
				}
			})
		})
	}
}

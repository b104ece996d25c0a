// Package expect checks source files against the messages that their comments name.
//
// A line that ends in `// error: TEXT` or `// warning: TEXT` must get exactly one such
// message, which contains TEXT. Other lines must get none. A line that starts with
// `// options:` gives the compiler's options.
package expect

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
)

// Files checks each file that matches the pattern, as a subtest.
func Files(t *testing.T, pattern string) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no files match %s: %v", pattern, err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { file(t, path) })
	}
}

func file(t *testing.T, path string) {
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var options oclcc.Options
	if line := regexp.MustCompile(`(?m)^// options:(.*)`).FindSubmatch(source); line != nil {
		if options, err = oclcc.ParseOptions(string(line[1])); err != nil {
			t.Fatal(err)
		}
	}
	wanted := map[int][]string{}
	comment := regexp.MustCompile(`// (error|warning): (.+)$`)
	for i, line := range strings.Split(string(source), "\n") {
		if match := comment.FindStringSubmatch(line); match != nil {
			wanted[i+1] = match[1:]
		}
	}
	for _, d := range diagnostics(t, path, options) {
		if want := wanted[d.Line]; want == nil || !strings.HasSuffix(string(d.Severity), want[0]) || !strings.Contains(d.Message, want[1]) {
			t.Errorf("unexpected %s", d)
			continue
		}
		delete(wanted, d.Line)
	}
	for line, want := range wanted {
		t.Errorf("%s:%d: missing %s: %s", path, line, want[0], want[1])
	}
}

func diagnostics(t *testing.T, path string, options oclcc.Options) []oclcc.Diagnostic {
	program, err := oclcc.CompileFS(t.Context(), oclcc.HostFS{}, options, path)
	if failure := new(oclcc.Error); errors.As(err, &failure) {
		return failure.Diagnostics
	}
	if err != nil {
		t.Fatal(err)
	}
	return program.Diagnostics
}

package limits

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/preprocess"
	"github.com/oclcc/oclcc/lower"
	"github.com/oclcc/oclcc/parser"
	"github.com/oclcc/oclcc/sema"
	"github.com/oclcc/oclcc/spirv"
)

// section gives the manual's text from a heading to the next one.
func section(t *testing.T, heading string) string {
	manual := strings.ReplaceAll(string(cltest.Must(os.ReadFile("../../docs/diagnostics.md"))(t)), "\r", "")
	_, text, _ := strings.Cut(manual, "# "+heading+"\n")
	text, _, _ = strings.Cut(text, "\n#")
	return text
}

func TestManualListsTheWarnings(t *testing.T) {
	want := "|---|---|---|\n"
	for w := range diag.Warnings() {
		on, summary := "`-Wall`", w.Summary()
		if w.OnByDefault() {
			on = "default"
		}
		want += fmt.Sprintf("| `%s` | %s | %s%s |\n", w, on, strings.ToUpper(summary[:1]), summary[1:])
	}
	if !strings.HasSuffix(section(t, "Warnings"), want) {
		t.Errorf("the table in docs/diagnostics.md should be\n%s", want)
	}
}

func TestManualListsTheLimits(t *testing.T) {
	want := []int64{
		diag.MaxErrors, diag.MaxWarnings, preprocess.MaxInputBytes, preprocess.MaxIncludeDepth, preprocess.MaxInclusions,
		oclcc.MaxResponseFiles, preprocess.MaxNesting, preprocess.MaxExpansionTokens, preprocess.MaxTotalExpansionTokens,
		preprocess.MaxNames, sema.MaxTokens, sema.MaxStringBytes,
		parser.MaxNesting, parser.MaxChain, sema.MaxTypeDepth, sema.MaxObjectSize, sema.MaxInitializers, sema.MaxCaseRange,
		lower.MaxBlocks,
		spirv.MaxBound, spirv.MaxMembers, spirv.MaxGlobals, spirv.MaxLocals, spirv.MaxString,
	}
	var got []int64
	for _, row := range regexp.MustCompile(`\| ([\d,]+) \|\n`).FindAllStringSubmatch(section(t, "Limits"), -1) {
		got = append(got, cltest.Must(strconv.ParseInt(strings.ReplaceAll(row[1], ",", ""), 10, 64))(t))
	}
	if !slices.Equal(got, want) {
		t.Errorf("docs/diagnostics.md has the limits\n%v, want\n%v", got, want)
	}
}

func TestManualsExamplesWarnAsMarked(t *testing.T) {
	for _, heading := range []string{"Reservations", "Barriers"} {
		example := strings.Split(section(t, heading), "```")[1][len("c\n"):]
		source := "kernel void k(write_only pipe int p, write_only pipe int q, int v, int n) {" + example + "}"
		var got, want []string
		for _, d := range cltest.Must(oclcc.Compile(t.Context(), []byte(source), oclcc.Options{}))(t).Diagnostics {
			got = append(got, d.Warning)
		}
		for _, mark := range regexp.MustCompile(`// ([\w-]+)`).FindAllStringSubmatch(example, -1) {
			want = append(want, mark[1])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", heading, got, want)
		}
	}
}

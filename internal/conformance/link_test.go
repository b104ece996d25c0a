package conformance

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/testenv"
)

// TestOtherTargetsValidate covers settings that the device under test may not run.
func TestOtherTargetsValidate(t *testing.T) {
	files := os.DirFS("../../testdata/run")
	for _, name := range cltest.Must(fs.Glob(files, "*/*.cl"))(t) {
		t.Run(name, func(t *testing.T) {
			text := string(cltest.Must(fs.ReadFile(files, name))(t))
			if (file{text: text}).words("forms", "spirv")[0] == "source" {
				t.Skip("the file has no form in SPIR-V")
			}
			o := cltest.Must(oclcc.ParseOptions(directives(text, "options", "")[0] + " -m32 -g -c -cl-fast-relaxed-math"))(t)
			testenv.Validate(t, cltest.Must(oclcc.CompileFS(t.Context(), files, o, name))(t).Module)
		})
	}
}

func TestLibrariesLink(t *testing.T) {
	linker, err := exec.LookPath("spirv-link")
	if err != nil {
		testenv.Missing(t, err)
	}
	const shared = `typedef struct { char tag; int4 v; } Item;
		extern constant int scale[2];
		Item scaled(Item item, bool twice);
		int __attribute__((overloadable)) kind(int);
		int __attribute__((overloadable)) kind(float);
		kernel void put(global int *out, int n);
		static int own(void);`
	linked := filepath.Join(t.TempDir(), "linked.spv")
	args := []string{"-o", linked}
	for _, source := range []string{
		`static int own(void) { return 1; }
		kernel void k(global int *out) {
			Item item = { 1, (int4)(2) };
			out[0] = scaled(item, true).v.w; out[1] = item.v.w + scale[0]; out[2] = kind(1) * 10 + kind(1.0f);
			put(out + 3, own());
		}`,
		`constant int scale[2] = { 3, 6 };
		static int own(void) { return 20; }
		Item scaled(Item item, bool twice) { item.v *= scale[twice]; return item; }
		int __attribute__((overloadable)) kind(int n) { return 1; }
		int __attribute__((overloadable)) kind(float x) { return 2; }
		kernel void put(global int *out, int n) { *out = n + own(); }`,
	} {
		name := filepath.Join(t.TempDir(), "part.spv")
		part := cltest.Must(oclcc.Compile(t.Context(), []byte(shared+source), oclcc.Options{Library: true}))(t)
		cltest.Check(t, os.WriteFile(name, part.Module, 0o600))
		args = append(args, name)
	}
	if log, err := exec.CommandContext(t.Context(), linker, args...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, log)
	}
	module := cltest.Must(os.ReadFile(linked))(t)
	testenv.Validate(t, module)

	context := cltest.Context(t, cl.WithForm(cl.Software))
	queue, out := cltest.Queue(t, context), cltest.Own(cl.NewBuffer[int32](context, 4))(t)
	kernel := cltest.Own(cltest.Own(context.NewProgramFromIL(module, ""))(t).Kernel("k"))(t)
	cltest.Check(t, queue.Run(kernel, cl.Global(1), cl.Args{out}))
	if got, want := cltest.Must(out.ReadAll(queue))(t), []int32{12, 5, 12, 21}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

package conformance

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/softpipes"
	"github.com/oclcc/oclcc/internal/testenv"
	"github.com/oclcc/oclcc/spirv"
)

var (
	folder = flag.String("folder", "../../testdata/run", "where the kernels are")
	forms  = flag.String("forms", "", "run these forms in place of each file's own; driver is the device's own compiler")
	plain  = flag.Bool("plain", false, "compile with no workarounds, which leaves them to the load")
)

func TestRun(t *testing.T) {
	files := os.DirFS(*folder)
	cltest.Check(t, fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".cl" {
			t.Run(name, func(t *testing.T) {
				file{files, name, string(cltest.Must(fs.ReadFile(files, name))(t))}.run(t)
			})
		}
		return err
	}))
}

// file is a file of self-checking kernels.
type file struct {
	files      fs.FS
	name, text string
}

// directives gives the rest of each line that starts with "// key:", or else the fallback.
func directives(text, key, fallback string) []string {
	var found []string
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(line, "// "+key+":"); ok {
			found = append(found, strings.TrimSpace(rest))
		}
	}
	if found == nil {
		return []string{fallback}
	}
	return found
}

func (f file) words(key, fallback string) []string {
	return strings.Fields(strings.Join(directives(f.text, key, fallback), " "))
}

func (f file) run(t *testing.T) {
	chosen := strings.Fields(*forms)
	if len(chosen) == 0 {
		chosen = f.words("forms", "spirv baseline source")
	}
	for _, options := range directives(f.text, "options", "") {
		for _, form := range chosen {
			t.Run(strings.TrimSpace(form+" "+options), func(t *testing.T) { f.build(t, form, options) })
		}
	}
}

func (f file) build(t *testing.T, formName, options string) {
	o := cltest.Must(oclcc.ParseOptions(options))(t)
	if *plain {
		o.Workarounds = "none"
	}
	o.Debug = o.Debug || cltest.Device(t).IsSimulator() // for the lines in its faults
	form := cl.Native
	switch formName {
	case "spirv", "driver", "warps":
	case "converted":
		if form = cl.Software; !has(cltest.Device(t), form, "generic") {
			t.Skip("the device lacks generic pointers, which pipe instructions take")
		}
	case "software":
		form, o.Pipes = cl.Software, oclcc.PipesSoftware
	case "baseline":
		form, o.Baseline = cl.Baseline, true
	case "source":
		form, o.Emit = cl.Source, oclcc.EmitOpenCLC
	case "own":
		f.skipUnlessSuited(t, cl.Native)
		form, o.Emit, o.Device = cl.Source, oclcc.EmitOpenCLC, &cltest.Device(t).Description
		if o.Device.Pipes {
			o.Pipes = oclcc.PipesNative
		}
	default:
		t.Fatalf("unknown form %q", formName)
	}
	compiled := cltest.Must(oclcc.CompileFS(t.Context(), f.files, o, f.name))(t)
	output := compiled.Module
	switch formName {
	case "warps":
		output = f.withWarps(t, o)
	case "converted":
		native := cltest.Must(spirv.Read(output))(t)
		output = cltest.Must(softpipes.Convert(t.Context(), native, &cltest.Device(t).Description))(t)
	}
	bundle := cl.Bundle{Source: string(output)}
	if form != cl.Source {
		t.Run("valid", func(t *testing.T) { testenv.Validate(t, output) })
		if t.Failed() {
			return // an invalid module can crash a driver
		}
		bundle = cl.Bundle{Native: output, Software: output, Baseline: output, Options: directives(f.text, "driver", "")[0]}
	}

	f.skipUnlessSuited(t, form)
	if o.Pipes == oclcc.PipesNative {
		form = cl.Native
	} else if form == cl.Native && !cltest.Device(t).Pipes {
		form = cl.Software // the same module, when it has no pipes
	}
	if formName == "driver" {
		include := cltest.Must(filepath.Abs(filepath.Join(*folder, path.Dir(f.name))))(t)
		form, bundle = cl.Source, cl.Bundle{Source: f.text, Options: fmt.Sprintf("-cl-std=CL3.0 %s -I %s", options, include)}
	}
	context := cltest.Context(t, cl.WithForm(form))
	program, err := context.Load(bundle)
	if errors.Is(err, cl.ErrUnsupported) && form != cl.Baseline && !cltest.Device(t).GenericAddressSpace {
		t.Skip(err) // such a device is given the baseline form
	}
	cltest.Own(program, err)(t)
	s := session{t, context, cltest.Queue(t, context), map[string]any{}}
	ran := 0
	for _, k := range compiled.Descriptor.Kernels {
		if len(k.Args) > 0 && k.Args[0].Name == "report" {
			f.launch(s, program, &k)
			ran++
		}
	}
	if ran == 0 {
		t.Error("no kernel checks anything")
	}
}

func (f file) skipUnlessSuited(t *testing.T, form cl.Form) {
	device := cltest.Device(t)
	for _, need := range f.words("needs", "") {
		if !has(device, form, need) {
			t.Skipf("the device lacks %s", need)
		}
	}
	for _, where := range []string{device.Platform, device.Platform + " as " + form.String()} {
		if fault := directives(f.text, "wrong on "+where, "")[0]; fault != "" {
			t.Skip("the driver's own compiler fails this too: ", fault)
		}
	}
}

func has(d *cl.Device, form cl.Form, need string) bool {
	switch need {
	case "driver":
		return !d.IsSimulator()
	case "simulator":
		return d.IsSimulator()
	case "images":
		return d.Images
	case "pipes":
		return d.Pipes || form != cl.Native
	case "generic":
		return d.GenericAddressSpace || form == cl.Source || form == cl.Baseline
	case "sub-groups":
		return d.SubGroups || form == cl.Source
	}
	return d.HasExtension(need) || d.HasFeature(need)
}

func (f file) launch(s session, program *cl.Program, k *descriptor.Kernel) {
	t, lines := s.t, strings.Split(f.text, "\n")
	// Spare room takes the checks of an included file that is longer.
	report := cltest.Own(cl.NewBufferFrom(s.context, make([]int32, len(lines)+4096)))(t)
	args := cl.Args{report, int32(0), int32(1)}
	for _, arg := range k.Args[len(args):] {
		args = append(args, s.argument(arg))
	}
	if err := s.queue.Run(cltest.Own(program.Kernel(k.Name))(t), f.rangeOf(t, k.Name), args); err != nil {
		t.Fatalf("%s: %v", k.Name, err)
	}
	marks := cltest.Must(report.ReadAll(s.queue))(t)
	if !slices.Contains(marks, 1) {
		t.Errorf("%s: %s ran no check", f.name, k.Name)
	}
	for line, mark := range marks {
		if line > 0 && mark != 0 {
			t.Errorf("%s:%d: in %s: %s", f.name, line, k.Name, strings.TrimSpace(lines[min(line, len(lines))-1]))
		}
	}
}

// rangeOf reads the last range directive above a kernel.
func (f file) rangeOf(t *testing.T, kernel string) cl.Range {
	above := f.text
	if at := regexp.MustCompile(`(TEST\(|void )` + kernel + `\b`).FindStringIndex(above); at != nil {
		above = above[:at[0]]
	}
	all := directives(above, "range", "1 1")
	var global, local string
	if _, err := fmt.Sscan(all[len(all)-1], &global, &local); err != nil {
		t.Fatalf("a range is a global and a local size: %v", err)
	}
	sizes := func(text string) (sizes []int) {
		for size := range strings.SplitSeq(text, "x") {
			sizes = append(sizes, cltest.Must(strconv.Atoi(size))(t))
		}
		return sizes
	}
	return cl.Global(sizes(global)...).Local(sizes(local)...)
}

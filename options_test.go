package oclcc

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
)

func TestParseOptions(t *testing.T) {
	for text, want := range map[string]Options{
		"":                                   {},
		`-DA -D B=1 -D 'F(a,b)=a' -DS=\"s\"`: {Defines: []string{"A", "B=1", "F(a,b)=a", `S="s"`}},
		"-DA=1 -DAB -UA -UC -DC":             {Defines: []string{"AB", "C"}, Undefines: []string{"A", "C"}},
		`-Ia -I "b c" -I C:\d\e -isystem f`:  {IncludeDirs: []string{"a", "b c", `C:\d\e`, "f"}},
		"-cl-std=CL1.2 -m32 -c -g -O2":       {Std: "CL1.2", AddressBits: 32, Library: true, Debug: true},
		"-cl-std CL2.0 --spirv-version 1.2":  {Std: "CL2.0", SPIRVVersion: "1.2"},
		"--emit=text --pipes software":       {Emit: EmitText, Pipes: PipesSoftware},
		"-w -Werror -Wno-format":             {NoWarnings: true, Warnings: []string{"error", "no-format"}},
		"-cl-ext=-all,+cl_khr_fp16":          {Extensions: []string{"-all", "+cl_khr_fp16"}},
		"-cl-mad-enable\n-cl-opt-disable":    {MadEnable: true, OptDisable: true},
		"-cl-kernel-arg-info -cl-nv-maxrregcount=32 -x cl -Xclang -finclude-default-header --target=spirv64": {AddressBits: 64},
	} {
		if got, err := ParseOptions(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v, %v\nwant %+v", text, got, err, want)
		}
	}
}

func TestBadOptions(t *testing.T) {
	for text, want := range map[string]string{
		"-cl-fast-relaxed-maths":          "did you mean '-cl-fast-relaxed-math'?",
		"-emit=text":                      "did you mean '--emit'?",
		"-q":                              "unknown option '-q'",
		"-cl-mad-enable=1":                "takes no value",
		"-I":                              "-I needs a value",
		"-cl-std=":                        "-cl-std needs a value",
		"-cl-std=CL2.1":                   "unknown OpenCL C version",
		"--emit=ptx":                      "use spirv, text or opencl-c",
		"--pipes=hard":                    "use native or software",
		"--emit=opencl-c --pipes=native":  "has no pipes",
		"--spirv-version=2":               "from 1.0 to 1.6",
		"-cl-ext=+khr_fp64":               "did you mean 'cl_khr_fp64'?",
		"-Oops":                           "unknown level",
		`-D"A`:                            "no closing",
		"k.cl":                            "'k.cl' is not an option",
		"@options.txt":                    "no file can be read",
		"--device=d.json --emit=opencl-c": "no file can be read",
	} {
		if _, err := ParseOptions(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestParseArgs(t *testing.T) {
	fsys := fstest.MapFS{
		"outer": {Data: []byte("\uFEFF-DA\r\n@inner 'b c.cl'")},
		"inner": {Data: []byte("-MFdeps")},
		"loop":  {Data: []byte("@loop @loop")},
	}
	var seen []string
	record := func(value string) error { seen = append(seen, value); return nil }
	var o Options
	operands, err := o.ParseArgs(strings.Fields("a.cl @outer - -M -MF -x -- -g @loop"), fsys,
		Flag{Name: "-MF", Value: "FILE", Set: record}, Flag{Name: "-M", Set: record})
	if err != nil || !slices.Equal(operands, []string{"a.cl", "b c.cl", "-", "-g", "@loop"}) ||
		!slices.Equal(seen, []string{"deps", "", "-x"}) || !reflect.DeepEqual(o, Options{Defines: []string{"A"}}) {
		t.Errorf("got operands %q, values %q, %+v, %v", operands, seen, o, err)
	}
	if _, err := o.ParseArgs([]string{"@loop"}, fsys); err == nil || !strings.Contains(err.Error(), "past the limit") {
		t.Errorf("a response file that names itself gives %v", err)
	}
}

func TestSplitOptionsUndoesQuoting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune("a \t\n\"'\\é-")
	for range 2000 {
		var args, quoted []string
		for range 3 {
			arg := ""
			for range random.IntN(6) {
				arg += string(alphabet[random.IntN(len(alphabet))])
			}
			args, quoted = append(args, arg), append(quoted, "'"+strings.ReplaceAll(arg, "'", `'\''`)+"'")
		}
		if got, err := SplitOptions(strings.Join(quoted, " ")); err != nil || !slices.Equal(got, args) {
			t.Fatalf("%q: got %q, %v", quoted, got, err)
		}
	}
}

func TestOptionsImplyOthers(t *testing.T) {
	got, err := (&Options{FastRelaxedMath: true}).Target()
	want := target.Math{MadEnable: true, NoSignedZeros: true, Unsafe: true, FiniteOnly: true, FastRelaxed: true}
	if err != nil || got.Math != want || got.Std != target.CL30 || !got.Has(target.Pipes) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOptionsForADevice(t *testing.T) {
	sourceOnly := device.Description{
		Format: 1, Name: "gpu", AddressBits: 32, OpenCL: device.Version{Major: 1, Minor: 2},
		Extensions: []string{"cl_khr_fp64", "cl_vendor_magic"},
	}
	noPipes := sourceOnly
	noPipes.SPIRV, noPipes.GenericAddressSpace = []device.Version{{Major: 1}, {Major: 1, Minor: 2}}, true
	targetFor := func(d device.Description, options ...string) (*target.Target, error) {
		data, err := json.Marshal(d)
		if err != nil {
			t.Fatal(err)
		}
		var o Options
		if _, err := o.ParseArgs(append(options, "--device=d.json"), fstest.MapFS{"d.json": {Data: data}}); err != nil {
			return nil, err
		}
		return o.Target()
	}

	got, err := targetFor(sourceOnly)
	if err != nil || !got.Portable || !got.SoftwarePipes || got.AddressBits != 32 || got.DeviceVersion != 120 ||
		!got.Has(target.Pipes) || !got.Has(target.FP64) || got.Has(target.FP16) || got.Defines("cl_vendor_magic") {
		t.Errorf("without SPIR-V: %+v, %v", got, err)
	}
	got, err = targetFor(noPipes, "-cl-ext=+cl_khr_fp16")
	if err != nil || got.Portable || !got.SoftwarePipes || got.MaxSPIRV != 0x10200 || !got.Has(target.FP16) {
		t.Errorf("without pipes: %+v, %v", got, err)
	}
	for _, option := range []string{"--emit=spirv", "--pipes=native", "-m64"} {
		if _, err := targetFor(sourceOnly, option); err == nil {
			t.Errorf("%s is accepted for a device that cannot take it", option)
		}
	}
}

func TestUnknownWarningOption(t *testing.T) {
	o := Options{Warnings: []string{"unused-varaible", "no-such-thing", "all"}}
	list := o.newReporter(new(diag.Sources)).Diagnostics()
	if len(list) != 1 || !strings.Contains(list[0].Message, "did you mean 'unused-variable'?") {
		t.Errorf("got %v", list)
	}
}

func FuzzParseOptions(f *testing.F) {
	for _, flag := range Flags() {
		f.Add(flag.Usage() + ` -D 'F(a)="b"' @file`)
	}
	f.Fuzz(func(t *testing.T, text string) {
		args, err := SplitOptions(text)
		if err != nil {
			return
		}
		var o Options
		if _, err := o.ParseArgs(args, fstest.MapFS{"file": {Data: []byte("-g")}, "FILE": {Data: []byte(text)}}); err != nil {
			return
		}
		if got, err := o.Target(); err != nil || got.Portable && !got.SoftwarePipes {
			t.Fatalf("accepted options give %+v, %v", got, err)
		}
	})
}

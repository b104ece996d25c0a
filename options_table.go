package oclcc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/preprocess"
)

// option is a row of the table of compiler options. It turns on the field that
// on gives, or calls set, or with neither is accepted and has no effect.
type option struct {
	name, value, help string
	on                func(*Options) *bool
	set               func(p *argParser, value string) error
}

// Options without help exist so that command lines written for clang or for a
// driver still work.
var options = [...]option{
	{name: "-D", value: "NAME[=VALUE]", help: "define a macro", set: (*argParser).define},
	{name: "-U", value: "NAME", help: "remove a macro", set: (*argParser).undefine},
	{name: "-I", value: "DIR", help: "search DIR for #include files", set: (*argParser).includeDir},
	{name: "-include", value: "FILE", help: "read FILE before the source",
		set: func(p *argParser, v string) error { p.Includes = append(p.Includes, v); return nil }},
	{name: "-cl-std", value: "VERSION", help: "CL1.0, CL1.1, CL1.2, CL2.0, CL3.0 (default) or CL3.1", set: (*argParser).std},
	{name: "-cl-ext", value: "LIST", help: "turn features on or off, as in -all,+cl_khr_fp64", set: (*argParser).extensions},
	{name: "--emit", value: "KIND", help: "spirv (default), text or opencl-c",
		set: func(p *argParser, v string) error { p.Emit = Emit(v); return nil }},
	{name: "--pipes", value: "KIND", help: "native (default), or software for devices without pipes",
		set: func(p *argParser, v string) error { p.Pipes = Pipes(v); return nil }},
	{name: "--baseline", help: "supply generic pointers, work-group functions, pipes and 2.0 atomics",
		set: func(p *argParser, _ string) error { p.Baseline = true; return nil }},
	{name: "--device", value: "DEVICE", help: "compile for a device: gpu, 0, or a file from oclrun", set: (*argParser).device},
	{name: "--spirv-version", value: "X.Y", help: "the newest SPIR-V that the module may need",
		set: func(p *argParser, v string) error { p.SPIRVVersion = v; return nil }},
	{name: "--workarounds", value: "LIST", help: "turn workarounds on or off, as in none,+NAME or -NAME", set: (*argParser).workaroundList},
	{name: "-m32", help: "use 32-bit addresses", set: func(p *argParser, _ string) error { return p.triple("spirv32") }},
	{name: "-m64", help: "use 64-bit addresses (default)", set: func(p *argParser, _ string) error { return p.triple("spirv64") }},
	{name: "-c", help: "keep imports and exports for a later link", on: func(o *Options) *bool { return &o.Library }},
	{name: "-g", help: "record source lines", on: func(o *Options) *bool { return &o.Debug }},
	{name: "-w", help: "turn all warnings off", on: func(o *Options) *bool { return &o.NoWarnings }},
	{name: "-W*", value: "NAME", help: "-Wall, -Werror, -WNAME, -Wno-NAME or -Werror=NAME", set: (*argParser).warning},
	{name: "-O*", value: "LEVEL", help: "accepted; optimising is left to the driver", set: (*argParser).optimize},

	{name: "-cl-single-precision-constant", help: "take floating constants as float",
		on: func(o *Options) *bool { return &o.SinglePrecisionConstant }},
	{name: "-cl-denorms-are-zero", help: "allow denormals to be flushed to zero",
		on: func(o *Options) *bool { return &o.DenormsAreZero }},
	{name: "-cl-fp32-correctly-rounded-divide-sqrt", help: "round float division and sqrt correctly",
		on: func(o *Options) *bool { return &o.FP32CorrectlyRoundedDivideSqrt }},
	{name: "-cl-mad-enable", help: "allow a * b + c with less accuracy",
		on: func(o *Options) *bool { return &o.MadEnable }},
	{name: "-cl-no-signed-zeros", help: "ignore the sign of zero",
		on: func(o *Options) *bool { return &o.NoSignedZeros }},
	{name: "-cl-unsafe-math-optimizations", help: "allow results that break IEEE 754",
		on: func(o *Options) *bool { return &o.UnsafeMathOptimizations }},
	{name: "-cl-finite-math-only", help: "assume no NaN or infinity",
		on: func(o *Options) *bool { return &o.FiniteMathOnly }},
	{name: "-cl-fast-relaxed-math", help: "both of the last two",
		on: func(o *Options) *bool { return &o.FastRelaxedMath }},
	{name: "-cl-uniform-work-group-size", help: "promise that the local size divides the global size",
		on: func(o *Options) *bool { return &o.UniformWorkGroupSize }},
	{name: "-cl-opt-disable", help: "ask the driver not to optimise",
		on: func(o *Options) *bool { return &o.OptDisable }},

	{name: "-cl-no-signed-zeroes", on: func(o *Options) *bool { return &o.NoSignedZeros }},
	{name: "-create-library", on: func(o *Options) *bool { return &o.Library }},
	{name: "-std", value: "VERSION", set: (*argParser).std},
	{name: "-isystem", value: "DIR", set: (*argParser).includeDir},
	{name: "-iquote", value: "DIR", set: (*argParser).includeDir},
	{name: "--target", value: "TRIPLE", set: (*argParser).triple},
	{name: "-target", value: "TRIPLE", set: (*argParser).triple},
	{name: "-x", value: "LANGUAGE", set: (*argParser).language},
	{name: "-cl-kernel-arg-info"}, // the descriptor always has it
	{name: "-cl-strict-aliasing"},
	{name: "-cl-no-subgroup-ifp"},
	{name: "-enable-link-options"},
	{name: "-cl-nv-*"},
	{name: "-cl-intel-*"},
	{name: "-cl-arm-*"},
	{name: "-Xclang"},
	{name: "-finclude-default-header"},
	{name: "-fdeclare-opencl-builtins"},
}

func (p *argParser) define(definition string) error {
	p.Defines = append(p.Defines, definition)
	return nil
}

// undefine drops earlier definitions, since Undefines are applied first.
func (p *argParser) undefine(name string) error {
	p.Defines = slices.DeleteFunc(p.Defines, func(definition string) bool {
		rest, found := strings.CutPrefix(definition, name)
		return found && (rest == "" || rest[0] == '=' || rest[0] == '(')
	})
	p.Undefines = append(p.Undefines, name)
	return nil
}

func (p *argParser) includeDir(dir string) error {
	p.IncludeDirs = append(p.IncludeDirs, dir)
	return nil
}

func (p *argParser) std(version string) error {
	p.Std = version
	return nil
}

func (p *argParser) extensions(list string) error {
	p.Extensions = append(p.Extensions, strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })...)
	return nil
}

func (p *argParser) workaroundList(list string) error {
	p.Workarounds = strings.TrimPrefix(p.Workarounds+","+list, ",")
	return nil
}

func (p *argParser) warning(name string) error {
	if name == "" {
		name = "extra" // its old spelling
	}
	p.Warnings = append(p.Warnings, name)
	return nil
}

func (*argParser) optimize(level string) error {
	if !slices.Contains([]string{"", "0", "1", "2", "3", "4", "5", "s", "z", "g", "fast"}, level) {
		return fmt.Errorf("unknown level %q", level)
	}
	return nil
}

func (p *argParser) triple(triple string) error {
	switch arch, _, _ := strings.Cut(triple, "-"); arch {
	case "spirv64", "spir64":
		p.AddressBits = 64
	case "spirv32", "spir":
		p.AddressBits = 32
	default:
		return fmt.Errorf("unknown target %q: use spirv64 or spirv32", triple)
	}
	return nil
}

func (*argParser) language(name string) error {
	if name != "cl" {
		return fmt.Errorf("unknown language %q: only cl is compiled", name)
	}
	return nil
}

func (p *argParser) device(name string) error {
	text, err := p.readFile(name)
	if err != nil {
		return err
	}
	if p.Device, err = device.Parse([]byte(text)); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (p *argParser) readFile(name string) (string, error) {
	if p.fsys == nil {
		return "", errors.New("no file can be read here")
	}
	return preprocess.ReadFile(p.fsys, name)
}

package oclcc

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/preprocess"
	"github.com/oclcc/oclcc/internal/quirks"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/spirv"
)

// Options says how to compile. The zero value gives 64-bit SPIR-V with native
// pipes from OpenCL C 3.0 with every optional feature. Each field names the
// command-line option that sets it.
type Options struct {
	// Std is the version of OpenCL C, such as "CL1.2" (-cl-std).
	Std string
	// Extensions turns extensions and features on and off, in order, as in
	// "-all" and "+cl_khr_fp64" (-cl-ext).
	Extensions []string

	// Defines holds macros as "NAME" or "NAME=VALUE" (-D).
	Defines []string
	// Undefines holds predefined macros to remove (-U).
	Undefines []string
	// IncludeDirs are searched for #include files, in order (-I).
	IncludeDirs []string
	// Includes are read before the source (-include).
	Includes []string

	// Emit is the kind of output (--emit).
	Emit Emit
	// Pipes is how pipes are implemented (--pipes).
	Pipes Pipes
	// Baseline has oclcc supply generic pointers, work-group functions, pipes and the
	// atomics of OpenCL C 2.0, so that a module asks none of them of a driver (--baseline).
	Baseline bool
	// Device, if set, limits the features to the device's, and decides Emit,
	// Pipes, AddressBits and SPIRVVersion where they are not set (--device).
	Device *device.Description
	// SPIRVVersion is the newest SPIR-V that the module may need, such as "1.2"
	// (--spirv-version).
	SPIRVVersion string
	// AddressBits is 32 or 64 (-m32, -m64).
	AddressBits int
	// Workarounds edits the list of workarounds for drivers' faults, which starts
	// as those that Device needs, or as all. "none" leaves the plain module, which
	// is enough if package cl is to load it (--workarounds).
	Workarounds string
	// Library keeps imports and exports for a later link (-c).
	Library bool
	// Debug records source lines in the module (-g).
	Debug bool

	OptDisable                     bool // -cl-opt-disable
	UniformWorkGroupSize           bool // -cl-uniform-work-group-size
	SinglePrecisionConstant        bool // -cl-single-precision-constant
	DenormsAreZero                 bool // -cl-denorms-are-zero
	FP32CorrectlyRoundedDivideSqrt bool // -cl-fp32-correctly-rounded-divide-sqrt
	MadEnable                      bool // -cl-mad-enable
	NoSignedZeros                  bool // -cl-no-signed-zeros
	UnsafeMathOptimizations        bool // -cl-unsafe-math-optimizations
	FiniteMathOnly                 bool // -cl-finite-math-only
	FastRelaxedMath                bool // -cl-fast-relaxed-math

	// NoWarnings turns every warning off (-w).
	NoWarnings bool
	// Warnings holds what follows -W in each such option, as in "all", "error",
	// "no-format" and "error=uninitialized".
	Warnings []string
}

// Emit is a kind of output.
type Emit string

// The kinds of output. The default is SPIR-V, unless Device takes none.
const (
	EmitSPIRV   Emit = "spirv"    // a binary module
	EmitText    Emit = "text"     // the module as assembly text
	EmitOpenCLC Emit = "opencl-c" // self-contained OpenCL C: 1.2, unless Device has more
)

// Pipes is a way to implement pipes.
type Pipes string

// The ways to implement pipes. The default is native, unless Emit or Device
// needs software.
const (
	PipesNative   Pipes = "native"   // SPIR-V's pipe instructions
	PipesSoftware Pipes = "software" // atomics on an ordinary buffer
)

// HostFS is the operating system's files as an [io/fs.FS]. Unlike [os.DirFS]
// it takes absolute paths and "..", as a command line may hold.
type HostFS = preprocess.HostFS

// Target checks the options, and returns what the compiler's stages need of
// them. Package target is one of those stages, and can change.
func (o *Options) Target() (*target.Target, error) {
	std := target.CL30
	if o.Std != "" {
		var err error
		if std, err = target.ParseStd(o.Std); err != nil {
			return nil, err
		}
	}
	t := target.New(std)
	t.Library, t.Debug, t.NoOptimize = o.Library, o.Debug, o.OptDisable
	t.UniformWorkGroups = t.UniformWorkGroups || o.UniformWorkGroupSize
	t.Math = o.math()
	for _, step := range [...]func(*Options, *target.Target) error{
		(*Options).applyForm, (*Options).applyDevice, (*Options).applyModule, (*Options).applyExtensions,
	} {
		if err := step(o, t); err != nil {
			return nil, err
		}
	}
	if _, err := o.workarounds(); err != nil {
		return nil, err
	}
	return t, nil
}

func (o *Options) workarounds() (quirks.Set, error) { return quirks.For(o.Device).Edit(o.Workarounds) }

// math adds the options that others imply (OpenCL API, "Optimization Options").
func (o *Options) math() target.Math {
	unsafe := o.UnsafeMathOptimizations || o.FastRelaxedMath
	return target.Math{
		SinglePrecisionConstants: o.SinglePrecisionConstant,
		DenormsAreZero:           o.DenormsAreZero,
		CorrectlyRoundedDivSqrt:  o.FP32CorrectlyRoundedDivideSqrt,
		MadEnable:                o.MadEnable || unsafe,
		NoSignedZeros:            o.NoSignedZeros || unsafe,
		Unsafe:                   unsafe,
		FiniteOnly:               o.FiniteMathOnly || o.FastRelaxedMath,
		FastRelaxed:              o.FastRelaxedMath,
	}
}

// applyForm settles the kind of output and of pipes.
func (o *Options) applyForm(t *target.Target) error {
	switch {
	case !slices.Contains([]Emit{"", EmitSPIRV, EmitText, EmitOpenCLC}, o.Emit):
		return fmt.Errorf("unknown kind of output %q: use spirv, text or opencl-c", o.Emit)
	case !slices.Contains([]Pipes{"", PipesNative, PipesSoftware}, o.Pipes):
		return fmt.Errorf("unknown kind of pipes %q: use native or software", o.Pipes)
	case o.Baseline && o.Pipes == PipesNative:
		return errors.New("--baseline cannot have --pipes=native")
	case o.Emit == EmitOpenCLC && o.Pipes == PipesNative && o.Device == nil:
		return errors.New("--emit=opencl-c cannot have --pipes=native without --device: OpenCL C 1.2 has no pipes")
	}
	d := o.Device
	t.Portable = o.Emit == EmitOpenCLC || o.Emit == "" && d != nil && len(d.SPIRV) == 0
	t.SoftwarePipes = o.Pipes == PipesSoftware || o.Baseline ||
		o.Pipes == "" && (d == nil && t.Portable || d != nil && !d.HasCompletePipes())
	if d == nil {
		return nil
	}
	var lacks error
	if !t.Portable {
		lacks = d.Check(device.Software)
	}
	if !t.SoftwarePipes {
		lacks = cmp.Or(lacks, d.Check(device.Native))
	}
	return lacks
}

// applyDevice leaves on what the device has, and what the compiler supplies in
// the chosen form.
func (o *Options) applyDevice(t *target.Target) error {
	d := o.Device
	if t.Suit(d, o.Baseline); d == nil {
		return nil
	}
	if o.AddressBits != 0 && o.AddressBits != d.AddressBits {
		return fmt.Errorf("%s has %d-bit addresses, not %d-bit ones", d.Name, d.AddressBits, o.AddressBits)
	}
	if len(d.SPIRV) > 0 {
		t.MaxSPIRV = min(t.MaxSPIRV, spirvWord(slices.MaxFunc(d.SPIRV, device.Version.Compare)))
	}
	return nil
}

func (o *Options) applyModule(t *target.Target) error {
	if o.AddressBits != 0 && o.AddressBits != 32 && o.AddressBits != 64 {
		return fmt.Errorf("addresses have 32 or 64 bits, not %d", o.AddressBits)
	}
	t.AddressBits = cmp.Or(o.AddressBits, t.AddressBits)
	if o.SPIRVVersion == "" {
		return nil
	}
	minor := slices.Index([]string{"1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"}, o.SPIRVVersion)
	if minor < 0 {
		return fmt.Errorf("unknown SPIR-V version %q: use one from 1.0 to 1.6", o.SPIRVVersion)
	}
	t.MaxSPIRV = min(t.MaxSPIRV, spirvWord(device.Version{Major: 1, Minor: minor}))
	return nil
}

func spirvWord(v device.Version) uint32 { return uint32(spirv.MakeVersion(v.Major, v.Minor)) }

func (o *Options) applyExtensions(t *target.Target) error {
	for _, change := range o.Extensions {
		name, off := strings.CutPrefix(change, "-")
		if name = strings.TrimPrefix(name, "+"); name != "all" && !isExtensionName(name) {
			return fmt.Errorf("%q in -cl-ext is no extension or feature%s", name, featureHint(name))
		}
		t.Set(name, !off)
	}
	return nil
}

// featureHint suggests a feature for a name that lacks its prefix, or is misspelt.
func featureHint(name string) string {
	for feature := range target.FeatureNames() {
		if strings.HasSuffix(feature, "_"+name) {
			return hint(feature)
		}
	}
	return didYouMean(name, target.FeatureNames())
}

func isExtensionName(name string) bool {
	return strings.HasPrefix(name, "cl_") || strings.HasPrefix(name, "cles_") || strings.HasPrefix(name, "__opencl_c_")
}

// newReporter returns a Reporter that follows the warning options. Like other
// compilers it only warns of a name that it does not know, so that options
// written for them still work.
func (o *Options) newReporter(sources *diag.Sources) *diag.Reporter {
	r := diag.NewReporter(sources)
	r.Policy.Silent = o.NoWarnings
	var unknown []string
	for _, option := range o.Warnings {
		if name, ok := r.Policy.Apply(option); !ok && !strings.HasPrefix(option, "no-") {
			unknown = append(unknown, name)
		}
	}
	for _, name := range unknown {
		r.Warnf(diag.WarnUnknownWarningOption, 0, "unknown warning '%s'%s", name, didYouMean(name, diag.WarningNames()))
	}
	return r
}

// preprocessConfig returns the preprocessor's share of the options.
func (o *Options) preprocessConfig(t *target.Target, fsys fs.FS) preprocess.Config {
	return preprocess.Config{
		Target: t, FS: fsys, IncludeDirs: o.IncludeDirs,
		Undefines: o.Undefines, Defines: o.Defines, Includes: o.Includes,
	}
}

func didYouMean(name string, candidates iter.Seq[string]) string {
	return hint(diag.Suggest(name, candidates))
}

func hint(meant string) string {
	if meant == "" {
		return ""
	}
	return "; did you mean '" + meant + "'?"
}

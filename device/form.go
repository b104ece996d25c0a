package device

import (
	"fmt"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/descriptor"
)

// A Form is the shape in which a driver is given a program, which also decides
// what a pipe is. The zero Form leaves the choice to [Choose].
type Form uint8

// The forms, of which Native asks most of a device and Source least.
const (
	Auto     Form = iota
	Native        // the driver's pipes, in SPIR-V or else in the driver's own OpenCL C
	Software      // SPIR-V with pipes on plain buffers
	Source        // OpenCL C text with pipes on plain buffers
	Baseline      // Software, with generic pointers, work-group functions and 2.0 atomics supplied too
)

// FormVariable is the environment variable that overrides [Choose] in package
// cl and in the layer. It holds a name that [ParseForm] accepts.
const FormVariable = "OCLCC_FORM"

var formNames = [...]string{"auto", "native", "software", "source", "baseline"}

func (f Form) String() string {
	if int(f) < len(formNames) {
		return formNames[f]
	}
	return fmt.Sprintf("Form(%d)", f)
}

// ParseForm reads "auto", "native", "software", "baseline" or "source". No name means Auto.
func ParseForm(name string) (Form, error) {
	i := slices.Index(formNames[:], name)
	if i < 0 && name != "" {
		return Auto, fmt.Errorf("unknown form %q; the forms are auto, native, software, baseline and source", name)
	}
	return Form(max(i, 0)), nil
}

// Choose returns the form that runs every pipe program correctly on all the
// devices, which are those of one context.
func Choose(devices ...*Description) Form {
	form := Native
	for _, d := range devices {
		switch {
		case len(d.SPIRV) == 0:
			return Source
		case !d.HasCompletePipes():
			form = Software
		}
	}
	return form
}

// HasCompletePipes reports whether every pipe program can use the driver's own pipes.
// The extension is what promises sub-group reservations. Intel's CPU runtime has
// pipes without it, and they also lose packets when more are written than fit.
func (d *Description) HasCompletePipes() bool { return d.Pipes && d.HasExtension("cl_khr_subgroups") }

// FormFor returns the form in which one program runs correctly, in a context
// whose form is f. Its pipes are of the same kind as f's.
func (d *Description) FormFor(f Form, m *descriptor.Module) Form {
	// PoCL's sub-group barriers are work-group barriers, which go wrong when only some
	// sub-groups reserve. In the baseline form such a program has sub-groups of one.
	if f == Software && m.SubGroupPipes && (!d.SubGroups || d.IsPoCL()) {
		return Baseline
	}
	return f
}

// SimulatorPlatform is the name of the platform of package sim's device.
const SimulatorPlatform = "oclcc simulator"

// IsSimulator reports whether the device is that of package sim.
func (d *Description) IsSimulator() bool { return d.Platform == SimulatorPlatform }

// IsPoCL reports whether the device's driver is PoCL.
func (d *Description) IsPoCL() bool { return d.Platform == "Portable Computing Language" }

// IsIntelCPU reports whether the device's driver is Intel's CPU runtime.
func (d *Description) IsIntelCPU() bool {
	return d.Type == CPU && strings.HasPrefix(d.Platform, "Intel(R) OpenCL")
}

// IsMesa reports whether the device's driver is Mesa's rusticl.
func (d *Description) IsMesa() bool { return d.Platform == "rusticl" }

// IsNVIDIA reports whether the device's driver is NVIDIA's own.
func (d *Description) IsNVIDIA() bool {
	return d.HasExtension("cl_nv_pragma_unroll") || d.Platform == "NVIDIA CUDA"
}

// Check returns the reason why the device cannot take a form, or nil.
func (d *Description) Check(f Form) error {
	switch {
	case f > Baseline:
		return fmt.Errorf("unknown form %d", f)
	case (f == Software || f == Baseline) && len(d.SPIRV) == 0:
		return fmt.Errorf("%s takes no SPIR-V, which the %s form needs", d.Name, f)
	case f == Native && !d.Pipes:
		return fmt.Errorf("%s has no native pipes", d.Name)
	}
	return nil
}

package builds

import (
	"crypto/sha256"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/cpu"

	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/quirks"
	"github.com/oclcc/oclcc/spirv"
)

// A source is what the parts of a program are made from. Each costly step waits until a kernel is needed.
type source struct {
	// Input has the options that the driver gets.
	Input
	kernels []string
	// isDoubtful says that the driver may refuse the program for a mistake of the host's.
	isDoubtful  bool
	cache       Cache
	workarounds quirks.Set

	// prepared gives the code with its workarounds.
	prepared func() ([]byte, error)
	// cutter gives nil for a program that must stay whole.
	cutter func() cutter
	// identity is a hash of all that decides the driver's binary of the whole.
	identity func() []byte
}

// A cutter takes kernels out of a program.
type cutter interface {
	// together lists the kernels that cannot be parted.
	together() []string
	cut(kernels []string) []byte
	weigh(kernel string) weight
}

func newSource(in Input) (*source, error) {
	s := &source{Input: in}
	s.Code = slices.Clone(in.Code)
	workarounds, err := quirks.AtLoad(s.Device)
	if err == nil {
		s.workarounds, err = workarounds.Edit(s.Workarounds)
	}
	if err != nil {
		return nil, err
	}
	open := s.openText
	if spirv.IsModule(in.Code) {
		open = s.openModule
	}
	desc, err := open()
	if err != nil {
		return nil, err
	}
	if desc != nil {
		s.kernels = desc.KernelNames()
	}
	s.isDoubtful = s.isDoubtful || len(s.kernels) == 0 || !areStandard(in.Options)
	if gainsByCache(in.Device, spirv.IsModule(in.Code)) {
		s.cache = UserCache()
	}
	s.identity = sync.OnceValue(s.hash)
	return s, nil
}

// withCompanions returns a kernel and those that must be in its part.
func (s *source) withCompanions(kernel string) []string {
	switch c := s.cutter(); {
	case c == nil:
		return s.kernels
	case slices.Contains(c.together(), kernel):
		return c.together()
	}
	return []string{kernel}
}

// cut returns the code that the driver is given for some of the kernels.
func (s *source) cut(kernels []string) ([]byte, error) {
	code, err := s.prepared()
	if err != nil || len(kernels) == len(s.kernels) || s.cutter() == nil {
		return code, err
	}
	return s.cutter().cut(kernels), nil
}

// areStandard reports whether every driver takes the options.
func areStandard(options string) bool {
	for option := range strings.FieldsSeq(options) {
		switch option {
		case "-cl-std=CL1.1", "-cl-std=CL1.2", "-cl-std=CL2.0", "-cl-std=CL3.0", "-cl-uniform-work-group-size",
			"-cl-denorms-are-zero", "-cl-fp32-correctly-rounded-divide-sqrt",
			"-cl-mad-enable", "-cl-no-signed-zeros", "-cl-unsafe-math-optimizations", "-cl-finite-math-only",
			"-cl-fast-relaxed-math", "-cl-opt-disable", "-cl-kernel-arg-info", "-w":
		default:
			return false
		}
	}
	return true
}

// gainsByCache reports whether a driver is slower to build than to load what the cache keeps. Mesa keeps its builds
// itself, and so does PoCL, but for the step that bitcodeOf saves. NVIDIA's does too, but knows only the same parts.
func gainsByCache(d *device.Description, isModule bool) bool {
	if d.IsPoCL() {
		return isModule
	}
	return !d.IsMesa()
}

func (s *source) hash() []byte {
	d, h := s.Device, sha256.New()
	fmt.Fprintf(h, "%q %q %q\n", []string{d.Platform, d.Vendor, d.Name, d.Driver, s.Options}, d.Extensions, driverSettings())
	fmt.Fprintln(h, s.workarounds)
	quirks.WriteSource(h)
	if d.Type == device.CPU {
		// Machines that share a home can have processors of one name with different instructions.
		fmt.Fprintln(h, runtime.GOARCH, cpu.X86, cpu.ARM64)
	}
	h.Write(s.Code)
	return h.Sum(nil)
}

// driverSettings returns the environment variables with which Intel's and AMD's drivers let users change their code.
func driverSettings() []string {
	settings := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return !slices.ContainsFunc([]string{"CL_CONFIG_", "IGC_", "NEO", "AMD_OCL_", "HSA_"}, func(prefix string) bool {
			return strings.HasPrefix(setting, prefix)
		})
	})
	slices.Sort(settings)
	return settings
}

func (s *source) key(slot string) key {
	return sha256.Sum256(slices.Concat(s.identity(), []byte(slot)))
}

package target

import (
	"fmt"
	"strings"

	"github.com/oclcc/oclcc/device"
)

// Std is a version of OpenCL C, as the value of __OPENCL_C_VERSION__.
type Std int

// The versions of OpenCL C.
const (
	CL10 Std = 100
	CL11 Std = 110
	CL12 Std = 120
	CL20 Std = 200
	CL30 Std = 300
	CL31 Std = 310
)

// ParseStd reads the value of -cl-std, such as CL1.2.
func ParseStd(name string) (Std, error) {
	for _, std := range [...]Std{CL10, CL11, CL12, CL20, CL30, CL31} {
		if len(name) == len("CL1.0") && strings.EqualFold(name[:2], "CL") && name[2:] == std.Number() {
			return std, nil
		}
	}
	return 0, fmt.Errorf("unknown OpenCL C version %q: use CL1.0, CL1.1, CL1.2, CL2.0, CL3.0 or CL3.1", name)
}

// Number gives the version as people write it, such as "1.2".
func (s Std) Number() string { return string([]byte{'0' + byte(s/100), '.', '0' + byte(s/10%10)}) }

// String gives the version as -cl-std takes it.
func (s Std) String() string { return "CL" + s.Number() }

// Math holds the floating-point options of clBuildProgram, with those that others imply already set.
type Math struct {
	SinglePrecisionConstants bool
	DenormsAreZero           bool
	CorrectlyRoundedDivSqrt  bool
	MadEnable                bool
	NoSignedZeros            bool
	Unsafe                   bool
	FiniteOnly               bool
	FastRelaxed              bool
}

// Target is read by every stage, and changed by none but the one that orders them.
type Target struct {
	Std Std
	// DeviceVersion is the value of __OPENCL_VERSION__.
	DeviceVersion int
	// AddressBits is 32 or 64.
	AddressBits int
	// MaxSPIRV is the newest SPIR-V that the module may need, as the version word of a module's header.
	MaxSPIRV uint32
	Math     Math

	// SoftwarePipes puts pipes on ordinary buffers.
	SoftwarePipes bool
	// SubGroupPipes says that the device is known to have the instructions for sub-group reservations.
	SubGroupPipes bool
	// Portable means that the output is OpenCL C, not SPIR-V.
	Portable bool
	// Driver has the version and the features that the driver takes in that form. See [Target.Suit].
	Driver *Target
	// SubGroupSize is the number of work-items in a sub-group that oclcc supplies.
	SubGroupSize int
	// SubGroupsInStep says that the driver's sub-groups may all have to take the same path, as PoCL's must.
	SubGroupsInStep bool
	// LosesAddresses says that the driver loses a global variable's address in the initialiser of an aggregate or a
	// constant, as PoCL does. Only a module has a cure.
	LosesAddresses bool
	// DeviceFences says that a module's fences can have the scope of the device.
	DeviceFences bool
	// Library keeps imports and exports for a later link (-c).
	Library bool
	// Debug records source lines (-g).
	Debug bool
	// NoOptimize asks the driver not to optimise (-cl-opt-disable).
	NoOptimize bool
	// UniformWorkGroups promises that the local size divides the global size.
	UniformWorkGroups bool

	on [featureCount]bool
	// foreign lists extensions and features that add nothing to the language here, and only define their macro.
	foreign []string
	// device is nil unless one is named.
	device *device.Description
}

// New gives a 64-bit target with every feature that the version can have, and a driver that has them all.
func New(std Std) *Target {
	t := withFeatures(std)
	t.Suit(nil, false)
	return t
}

func withFeatures(std Std) *Target {
	const spirv16 = 0x00010600
	t := &Target{Std: std, DeviceVersion: int(std), AddressBits: 64, MaxSPIRV: spirv16, UniformWorkGroups: std < CL20}
	for f := range featureCount {
		t.on[f] = std >= features[f].since
	}
	return t
}

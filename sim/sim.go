package sim

import (
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/sim/internal/fault"
)

// The environment variables that each new context reads.
const (
	// UncheckedVariable names the checks to turn off, with commas between them, or is "all".
	UncheckedVariable = "OCLCC_SIM_UNCHECKED"
	// TimeoutVariable is a time such as "30s", after which a running kernel fails
	// with [context.DeadlineExceeded].
	TimeoutVariable = "OCLCC_SIM_TIMEOUT"
)

type (
	// A Fault is a mistake that a kernel made as it ran. Its Error reads like a compiler's.
	Fault = fault.Fault //nolint:errname // it is the field's word
	// A WorkItem says who made a mistake.
	WorkItem = fault.WorkItem
	// A Frame is a place in a function.
	Frame = fault.Frame
	// An Access is the read or write that went wrong.
	Access = fault.Access
	// Related is a second place that has a part in a fault, such as a race's other access.
	Related = fault.Related
	// A Check is one of the simulator's checks. Its String is its name.
	Check = fault.Check
)

// The checks, which docs/simulator.md describes.
const (
	Bounds     = fault.Bounds
	Alignment  = fault.Alignment
	ReadOnly   = fault.ReadOnly
	Race       = fault.Race
	Unset      = fault.Unset
	Divergence = fault.Divergence
	AsyncCopy  = fault.AsyncCopy
	Pipe       = fault.Pipe
	Trap       = fault.Trap
)

func init() { driver.Simulator = platform } //nolint:gochecknoinits // importing the package is what adds the device

func platform() driver.Platform {
	return driver.Platform{
		Name: device.SimulatorPlatform, Vendor: vendor, Version: version,
		Extensions: []string{"cl_khr_icd"},
		Devices:    []driver.Device{simulator{}},
	}
}

type simulator struct{}

// collected is embedded by the objects that hold nothing but Go memory.
type collected struct{}

func (collected) Release() {}

package driver

import (
	"io"
	"time"

	"github.com/oclcc/oclcc/descriptor"
)

// A Platform is one vendor's driver.
type Platform struct {
	Name, Vendor, Version string
	Extensions            []string
	Devices               []Device
}

// Simulator returns the simulator's platform. It is nil unless package sim is
// linked, which sets it as the program starts.
var Simulator func() Platform

// A Device runs kernels.
type Device interface {
	// Info returns what clGetDeviceInfo gives for a name, or nil if that fails.
	Info(name uint32) []byte
	NewContext(ContextOptions) (Context, error)
}

// ContextOptions are for the simulator. Other devices ignore them.
type ContextOptions struct {
	// Unchecked names the checks to turn off.
	Unchecked []string
	// Output takes what kernels print, in place of standard output.
	Output io.Writer
	// OnFailure is told why a launch has failed, before any wait is.
	OnFailure func(error)
}

// An Object is anything that must be given back. What was made from it stays usable.
type Object interface{ Release() }

// A Context holds the programs, memory and queues of one device.
type Context interface {
	Object
	NewQueue(QueueFlags) (Queue, error)
	NewUserEvent() (UserEvent, error)

	NewProgramFromIL(il []byte) (Program, error)
	NewProgramFromSource(source string) (Program, error)
	NewProgramFromBinary(binary []byte) (Program, error)

	// NewBuffer takes size bytes of host data if the flags ask for them.
	NewBuffer(flags MemoryFlags, size int, host []byte) (Buffer, error)
	NewPipe(packetSize, capacity int) (Pipe, error)
	NewImage(ImageSpec) (Image, error)
	ImageFormats(kind ImageKind, flags MemoryFlags) ([]ImageFormat, error)
	NewSampler(SamplerSpec) (Sampler, error)
	// NewShared allocates shared virtual memory, which must be released before
	// the context. An alignment of 0 is that of the device's largest type.
	NewShared(flags MemoryFlags, size, alignment int) (Shared, error)
}

// QueueFlags are cl_command_queue_properties.
type QueueFlags uint64

// The properties of a queue.
const (
	OutOfOrder QueueFlags = 1 << 0
	Profiling  QueueFlags = 1 << 1
)

// A Queue sends commands to a device. Releasing it flushes it.
type Queue interface {
	Object
	// Enqueue adds a command that runs after the given events. It does not keep the list.
	Enqueue(c Command, after []Event) (Event, error)
	// Run is Enqueue, and waits.
	Run(c Command, after []Event) error
	Flush() error
	// Finish waits for the commands enqueued so far. It may return a failure among
	// them that no wait has, and the simulator always does.
	Finish() error
}

// Status is how far a command has come.
type Status int32

// The stages of a command, from last to first.
const (
	Complete Status = iota
	Running
	Submitted
	Queued
)

// A Profile holds the times of a command, on the device's clock.
type Profile struct{ Queued, Submitted, Started, Ended time.Duration }

// An Event stands for the end of a command.
type Event interface {
	Object
	// Status is Complete, with the error of Wait, for a command that has failed.
	Status() (Status, error)
	// Wait returns once the command has ended and what it printed is written.
	// The error has the implementation's own type, such as the simulator's fault.
	Wait() error
	// Notify calls f, which must not block, when Wait would return. It may do so
	// before it returns, or after the event is released.
	Notify(f func())
	// Flush sees that the command will start without a Wait.
	Flush() error
	// Cancel makes the command fail with cause, unless it has ended.
	Cancel(cause error) error
	Profile() (Profile, error)
}

// A UserEvent is an event that the host ends.
type UserEvent interface {
	Event
	// End completes the event, or fails it if the status is negative. It reports
	// false, and does nothing, if the event has ended. It may follow Release.
	End(status Code) bool
}

// A Program is a set of kernels. All its methods but Log follow a Build that succeeded.
type Program interface {
	Object
	// Build takes the options of clBuildProgram.
	Build(options string) error
	Log() string
	// Binary returns nothing if the driver has none to give.
	Binary() ([]byte, error)
	// Describe returns what the driver knows of the kernels. Opaque says that this
	// is only their names and the number of their parameters.
	Describe() (m *descriptor.Module, opaque bool, err error)
	NewKernel(name string) (Kernel, error)
}

// A SimulatedProgram is a program of the simulator, which has all that the C API asks of one.
type SimulatedProgram interface {
	Program
	// Specialize gives the next Build the bits of specialisation constants, by their ids.
	Specialize(constants map[uint32]uint64)
	// GlobalSize returns the bytes in the program's variables in global memory.
	GlobalSize() int
	// IsForeign reports whether the module lacks oclcc's description of its kernels.
	IsForeign() bool
}

// A Kernel holds no arguments: each [Launch] brings its own.
type Kernel interface {
	Object
	Limits() (KernelLimits, error)
}

// KernelLimits are what a kernel needs and allows on its device.
type KernelLimits struct{ WorkGroupSize, PreferredMultiple, LocalMemory, PrivateMemory int }

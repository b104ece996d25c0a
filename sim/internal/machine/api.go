package machine

import (
	"context"
	"errors"
	"io"

	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/image"
	"github.com/oclcc/oclcc/sim/internal/memory"
	"github.com/oclcc/oclcc/sim/internal/pipe"
	"github.com/oclcc/oclcc/spirv"
)

// The machine's limits.
const (
	MaxGroupSize = 1024
	// SubGroupSize is that of a kernel that requires no other.
	SubGroupSize = 32
)

// A Program is a module with its program-scope variables. It is safe for concurrent use.
type Program struct {
	Kernels []*Kernel
	// GlobalSize is the bytes in the program's variables in global memory.
	GlobalSize int
}

// Load opens a module. It fails if the module imports a function or a variable that it uses. Specialisations gives
// the bits of specialisation constants by their SpecId.
func Load(module []byte, specialisations map[uint32]uint64) (*Program, error) {
	return nil, errors.ErrUnsupported
}

// A Kernel is an entry point.
type Kernel struct {
	Name       string
	Parameters []Parameter
	// RequiredSize and SizeHint are zero if the kernel states none.
	RequiredSize, SizeHint [3]int
	SubGroupSize           int
	// LocalSize and PrivateSize are the bytes in the kernel's own variables, for a group and for a work-item.
	LocalSize, PrivateSize int
}

// A ParameterKind says which field of an [Argument] a parameter takes.
type ParameterKind int

// The kinds of parameters.
const (
	ValueParameter ParameterKind = iota
	GlobalParameter
	ConstantParameter
	LocalParameter
	ImageParameter
	SamplerParameter
	PipeParameter
)

// A Parameter describes an argument of a kernel.
type Parameter struct {
	// Name is empty if the module does not hold it.
	Name string
	Kind ParameterKind
	// Size is the bytes in a value, or in what a pointer points to.
	Size int
	// Access is that of an image or a pipe.
	Access spirv.AccessQualifier
}

// An Argument is the value of a parameter.
type Argument struct {
	Value []byte
	// Buffer is what a global or constant pointer points to. If it is nil, the pointer is Address: null, or a place
	// in one of the launch's Shared buffers.
	Buffer   *memory.Buffer
	Address  uint64
	ReadOnly bool
	// LocalSize is the bytes behind a local pointer.
	LocalSize int
	Image     *image.Image
	Sampler   image.Sampler
	Pipe      *pipe.Pipe
}

// A Launch is one run of a kernel.
type Launch struct {
	// Dimensions is 1, 2 or 3. The sizes beyond it are ignored.
	Dimensions int
	// Local need not divide Global. If it is zero, the launch takes [Kernel.GroupSize].
	Offset, Global, Local [3]uint64
	Arguments             []Argument
	// Shared holds the allocations of shared virtual memory, which kernels know by the host's addresses.
	Shared []*memory.Buffer
	// Output takes what printf prints, when the launch ends. It may be nil.
	Output io.Writer
	// Unchecked holds the checks that are off.
	Unchecked fault.Check
}

// GroupSize returns a local size that divides a global one.
func (k *Kernel) GroupSize(global [3]uint64) [3]uint64 { return [3]uint64{1, 1, 1} }

// Run runs the kernel to its end. Its error is a [*fault.Fault] if a check found a mistake, and the context's cause if
// that was cancelled.
func (k *Kernel) Run(ctx context.Context, l Launch) error { return errors.ErrUnsupported }

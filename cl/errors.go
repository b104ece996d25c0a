package cl

import (
	"errors"
	"fmt"
	"strings"

	"github.com/oclcc/oclcc/internal/driver"
)

// Errors that this package finds itself.
var (
	ErrNoLoader    = driver.ErrNoLoader
	ErrNoDevice    = errors.New("no OpenCL device")
	ErrClosed      = errors.New("use after Close")
	ErrUnsupported = errors.ErrUnsupported
	// ErrPipeMode means that native and software pipes met.
	ErrPipeMode = errors.New("native and software pipes cannot be mixed")
)

// A Code is an OpenCL error code. Faults that this package catches before the
// driver does carry the code that the specification gives them.
// Its Error method returns its OpenCL name, such as "CL_INVALID_VALUE".
type Code = driver.Code //nolint:errname // it is a number, as syscall.Errno is

// The error codes of OpenCL 3.0.
const (
	ErrDeviceNotFound                     = driver.ErrDeviceNotFound
	ErrDeviceNotAvailable                 = driver.ErrDeviceNotAvailable
	ErrCompilerNotAvailable               = driver.ErrCompilerNotAvailable
	ErrMemObjectAllocationFailure         = driver.ErrMemObjectAllocationFailure
	ErrOutOfResources                     = driver.ErrOutOfResources
	ErrOutOfHostMemory                    = driver.ErrOutOfHostMemory
	ErrProfilingInfoNotAvailable          = driver.ErrProfilingInfoNotAvailable
	ErrMemCopyOverlap                     = driver.ErrMemCopyOverlap
	ErrImageFormatMismatch                = driver.ErrImageFormatMismatch
	ErrImageFormatNotSupported            = driver.ErrImageFormatNotSupported
	ErrBuildProgramFailure                = driver.ErrBuildProgramFailure
	ErrMapFailure                         = driver.ErrMapFailure
	ErrMisalignedSubBufferOffset          = driver.ErrMisalignedSubBufferOffset
	ErrExecStatusErrorForEventsInWaitList = driver.ErrExecStatusErrorForEventsInWaitList
	ErrCompileProgramFailure              = driver.ErrCompileProgramFailure
	ErrLinkerNotAvailable                 = driver.ErrLinkerNotAvailable
	ErrLinkProgramFailure                 = driver.ErrLinkProgramFailure
	ErrDevicePartitionFailed              = driver.ErrDevicePartitionFailed
	ErrKernelArgInfoNotAvailable          = driver.ErrKernelArgInfoNotAvailable
	ErrInvalidValue                       = driver.ErrInvalidValue
	ErrInvalidDeviceType                  = driver.ErrInvalidDeviceType
	ErrInvalidPlatform                    = driver.ErrInvalidPlatform
	ErrInvalidDevice                      = driver.ErrInvalidDevice
	ErrInvalidContext                     = driver.ErrInvalidContext
	ErrInvalidQueueProperties             = driver.ErrInvalidQueueProperties
	ErrInvalidCommandQueue                = driver.ErrInvalidCommandQueue
	ErrInvalidHostPtr                     = driver.ErrInvalidHostPtr
	ErrInvalidMemObject                   = driver.ErrInvalidMemObject
	ErrInvalidImageFormatDescriptor       = driver.ErrInvalidImageFormatDescriptor
	ErrInvalidImageSize                   = driver.ErrInvalidImageSize
	ErrInvalidSampler                     = driver.ErrInvalidSampler
	ErrInvalidBinary                      = driver.ErrInvalidBinary
	ErrInvalidBuildOptions                = driver.ErrInvalidBuildOptions
	ErrInvalidProgram                     = driver.ErrInvalidProgram
	ErrInvalidProgramExecutable           = driver.ErrInvalidProgramExecutable
	ErrInvalidKernelName                  = driver.ErrInvalidKernelName
	ErrInvalidKernelDefinition            = driver.ErrInvalidKernelDefinition
	ErrInvalidKernel                      = driver.ErrInvalidKernel
	ErrInvalidArgIndex                    = driver.ErrInvalidArgIndex
	ErrInvalidArgValue                    = driver.ErrInvalidArgValue
	ErrInvalidArgSize                     = driver.ErrInvalidArgSize
	ErrInvalidKernelArgs                  = driver.ErrInvalidKernelArgs
	ErrInvalidWorkDimension               = driver.ErrInvalidWorkDimension
	ErrInvalidWorkGroupSize               = driver.ErrInvalidWorkGroupSize
	ErrInvalidWorkItemSize                = driver.ErrInvalidWorkItemSize
	ErrInvalidGlobalOffset                = driver.ErrInvalidGlobalOffset
	ErrInvalidEventWaitList               = driver.ErrInvalidEventWaitList
	ErrInvalidEvent                       = driver.ErrInvalidEvent
	ErrInvalidOperation                   = driver.ErrInvalidOperation
	ErrInvalidGLObject                    = driver.ErrInvalidGLObject
	ErrInvalidBufferSize                  = driver.ErrInvalidBufferSize
	ErrInvalidMipLevel                    = driver.ErrInvalidMipLevel
	ErrInvalidGlobalWorkSize              = driver.ErrInvalidGlobalWorkSize
	ErrInvalidProperty                    = driver.ErrInvalidProperty
	ErrInvalidImageDescriptor             = driver.ErrInvalidImageDescriptor
	ErrInvalidCompilerOptions             = driver.ErrInvalidCompilerOptions
	ErrInvalidLinkerOptions               = driver.ErrInvalidLinkerOptions
	ErrInvalidDevicePartitionCount        = driver.ErrInvalidDevicePartitionCount
	ErrInvalidPipeSize                    = driver.ErrInvalidPipeSize
	ErrInvalidDeviceQueue                 = driver.ErrInvalidDeviceQueue
	ErrInvalidSpecID                      = driver.ErrInvalidSpecID
	ErrMaxSizeRestrictionExceeded         = driver.ErrMaxSizeRestrictionExceeded
)

// refuse reports a fault that was caught before the driver was called.
func refuse(code Code, format string, args ...any) error {
	return driver.Refuse(code, format, args...)
}

// A BuildError is a driver's refusal to build a program.
type BuildError struct {
	Err error
	// Log is what the driver's compiler said.
	Log string
}

func (e *BuildError) Error() string { return strings.TrimSpace(e.Err.Error() + "\n" + e.Log) }
func (e *BuildError) Unwrap() error { return e.Err }

// An ArgError says which argument of a launch is wrong.
type ArgError struct {
	Kernel string
	// Index counts from 0. Name is empty if the program does not record it.
	Index int
	Name  string
	Err   error
}

func (e *ArgError) Error() string {
	if e.Name == "" {
		return fmt.Sprintf("kernel %s, argument %d: %v", e.Kernel, e.Index, e.Err)
	}
	return fmt.Sprintf("kernel %s, argument %d (%s): %v", e.Kernel, e.Index, e.Name, e.Err)
}

func (e *ArgError) Unwrap() error { return e.Err }

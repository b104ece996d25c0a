package driver

import (
	"errors"
	"fmt"
)

// ErrNoLoader means that the system's OpenCL loader could not be opened.
var ErrNoLoader = errors.New("no OpenCL loader")

// A Code is an OpenCL error code.
type Code int32 //nolint:errname // it is a number, as syscall.Errno is

// The error codes of OpenCL 3.0.
const (
	ErrDeviceNotFound                     Code = -1
	ErrDeviceNotAvailable                 Code = -2
	ErrCompilerNotAvailable               Code = -3
	ErrMemObjectAllocationFailure         Code = -4
	ErrOutOfResources                     Code = -5
	ErrOutOfHostMemory                    Code = -6
	ErrProfilingInfoNotAvailable          Code = -7
	ErrMemCopyOverlap                     Code = -8
	ErrImageFormatMismatch                Code = -9
	ErrImageFormatNotSupported            Code = -10
	ErrBuildProgramFailure                Code = -11
	ErrMapFailure                         Code = -12
	ErrMisalignedSubBufferOffset          Code = -13
	ErrExecStatusErrorForEventsInWaitList Code = -14
	ErrCompileProgramFailure              Code = -15
	ErrLinkerNotAvailable                 Code = -16
	ErrLinkProgramFailure                 Code = -17
	ErrDevicePartitionFailed              Code = -18
	ErrKernelArgInfoNotAvailable          Code = -19
	ErrInvalidValue                       Code = -30
	ErrInvalidDeviceType                  Code = -31
	ErrInvalidPlatform                    Code = -32
	ErrInvalidDevice                      Code = -33
	ErrInvalidContext                     Code = -34
	ErrInvalidQueueProperties             Code = -35
	ErrInvalidCommandQueue                Code = -36
	ErrInvalidHostPtr                     Code = -37
	ErrInvalidMemObject                   Code = -38
	ErrInvalidImageFormatDescriptor       Code = -39
	ErrInvalidImageSize                   Code = -40
	ErrInvalidSampler                     Code = -41
	ErrInvalidBinary                      Code = -42
	ErrInvalidBuildOptions                Code = -43
	ErrInvalidProgram                     Code = -44
	ErrInvalidProgramExecutable           Code = -45
	ErrInvalidKernelName                  Code = -46
	ErrInvalidKernelDefinition            Code = -47
	ErrInvalidKernel                      Code = -48
	ErrInvalidArgIndex                    Code = -49
	ErrInvalidArgValue                    Code = -50
	ErrInvalidArgSize                     Code = -51
	ErrInvalidKernelArgs                  Code = -52
	ErrInvalidWorkDimension               Code = -53
	ErrInvalidWorkGroupSize               Code = -54
	ErrInvalidWorkItemSize                Code = -55
	ErrInvalidGlobalOffset                Code = -56
	ErrInvalidEventWaitList               Code = -57
	ErrInvalidEvent                       Code = -58
	ErrInvalidOperation                   Code = -59
	ErrInvalidGLObject                    Code = -60
	ErrInvalidBufferSize                  Code = -61
	ErrInvalidMipLevel                    Code = -62
	ErrInvalidGlobalWorkSize              Code = -63
	ErrInvalidProperty                    Code = -64
	ErrInvalidImageDescriptor             Code = -65
	ErrInvalidCompilerOptions             Code = -66
	ErrInvalidLinkerOptions               Code = -67
	ErrInvalidDevicePartitionCount        Code = -68
	ErrInvalidPipeSize                    Code = -69
	ErrInvalidDeviceQueue                 Code = -70
	ErrInvalidSpecID                      Code = -71
	ErrMaxSizeRestrictionExceeded         Code = -72
)

var codeNames = [...]string{
	-ErrDeviceNotFound:                     "CL_DEVICE_NOT_FOUND",
	-ErrDeviceNotAvailable:                 "CL_DEVICE_NOT_AVAILABLE",
	-ErrCompilerNotAvailable:               "CL_COMPILER_NOT_AVAILABLE",
	-ErrMemObjectAllocationFailure:         "CL_MEM_OBJECT_ALLOCATION_FAILURE",
	-ErrOutOfResources:                     "CL_OUT_OF_RESOURCES",
	-ErrOutOfHostMemory:                    "CL_OUT_OF_HOST_MEMORY",
	-ErrProfilingInfoNotAvailable:          "CL_PROFILING_INFO_NOT_AVAILABLE",
	-ErrMemCopyOverlap:                     "CL_MEM_COPY_OVERLAP",
	-ErrImageFormatMismatch:                "CL_IMAGE_FORMAT_MISMATCH",
	-ErrImageFormatNotSupported:            "CL_IMAGE_FORMAT_NOT_SUPPORTED",
	-ErrBuildProgramFailure:                "CL_BUILD_PROGRAM_FAILURE",
	-ErrMapFailure:                         "CL_MAP_FAILURE",
	-ErrMisalignedSubBufferOffset:          "CL_MISALIGNED_SUB_BUFFER_OFFSET",
	-ErrExecStatusErrorForEventsInWaitList: "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
	-ErrCompileProgramFailure:              "CL_COMPILE_PROGRAM_FAILURE",
	-ErrLinkerNotAvailable:                 "CL_LINKER_NOT_AVAILABLE",
	-ErrLinkProgramFailure:                 "CL_LINK_PROGRAM_FAILURE",
	-ErrDevicePartitionFailed:              "CL_DEVICE_PARTITION_FAILED",
	-ErrKernelArgInfoNotAvailable:          "CL_KERNEL_ARG_INFO_NOT_AVAILABLE",
	-ErrInvalidValue:                       "CL_INVALID_VALUE",
	-ErrInvalidDeviceType:                  "CL_INVALID_DEVICE_TYPE",
	-ErrInvalidPlatform:                    "CL_INVALID_PLATFORM",
	-ErrInvalidDevice:                      "CL_INVALID_DEVICE",
	-ErrInvalidContext:                     "CL_INVALID_CONTEXT",
	-ErrInvalidQueueProperties:             "CL_INVALID_QUEUE_PROPERTIES",
	-ErrInvalidCommandQueue:                "CL_INVALID_COMMAND_QUEUE",
	-ErrInvalidHostPtr:                     "CL_INVALID_HOST_PTR",
	-ErrInvalidMemObject:                   "CL_INVALID_MEM_OBJECT",
	-ErrInvalidImageFormatDescriptor:       "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR",
	-ErrInvalidImageSize:                   "CL_INVALID_IMAGE_SIZE",
	-ErrInvalidSampler:                     "CL_INVALID_SAMPLER",
	-ErrInvalidBinary:                      "CL_INVALID_BINARY",
	-ErrInvalidBuildOptions:                "CL_INVALID_BUILD_OPTIONS",
	-ErrInvalidProgram:                     "CL_INVALID_PROGRAM",
	-ErrInvalidProgramExecutable:           "CL_INVALID_PROGRAM_EXECUTABLE",
	-ErrInvalidKernelName:                  "CL_INVALID_KERNEL_NAME",
	-ErrInvalidKernelDefinition:            "CL_INVALID_KERNEL_DEFINITION",
	-ErrInvalidKernel:                      "CL_INVALID_KERNEL",
	-ErrInvalidArgIndex:                    "CL_INVALID_ARG_INDEX",
	-ErrInvalidArgValue:                    "CL_INVALID_ARG_VALUE",
	-ErrInvalidArgSize:                     "CL_INVALID_ARG_SIZE",
	-ErrInvalidKernelArgs:                  "CL_INVALID_KERNEL_ARGS",
	-ErrInvalidWorkDimension:               "CL_INVALID_WORK_DIMENSION",
	-ErrInvalidWorkGroupSize:               "CL_INVALID_WORK_GROUP_SIZE",
	-ErrInvalidWorkItemSize:                "CL_INVALID_WORK_ITEM_SIZE",
	-ErrInvalidGlobalOffset:                "CL_INVALID_GLOBAL_OFFSET",
	-ErrInvalidEventWaitList:               "CL_INVALID_EVENT_WAIT_LIST",
	-ErrInvalidEvent:                       "CL_INVALID_EVENT",
	-ErrInvalidOperation:                   "CL_INVALID_OPERATION",
	-ErrInvalidGLObject:                    "CL_INVALID_GL_OBJECT",
	-ErrInvalidBufferSize:                  "CL_INVALID_BUFFER_SIZE",
	-ErrInvalidMipLevel:                    "CL_INVALID_MIP_LEVEL",
	-ErrInvalidGlobalWorkSize:              "CL_INVALID_GLOBAL_WORK_SIZE",
	-ErrInvalidProperty:                    "CL_INVALID_PROPERTY",
	-ErrInvalidImageDescriptor:             "CL_INVALID_IMAGE_DESCRIPTOR",
	-ErrInvalidCompilerOptions:             "CL_INVALID_COMPILER_OPTIONS",
	-ErrInvalidLinkerOptions:               "CL_INVALID_LINKER_OPTIONS",
	-ErrInvalidDevicePartitionCount:        "CL_INVALID_DEVICE_PARTITION_COUNT",
	-ErrInvalidPipeSize:                    "CL_INVALID_PIPE_SIZE",
	-ErrInvalidDeviceQueue:                 "CL_INVALID_DEVICE_QUEUE",
	-ErrInvalidSpecID:                      "CL_INVALID_SPEC_ID",
	-ErrMaxSizeRestrictionExceeded:         "CL_MAX_SIZE_RESTRICTION_EXCEEDED",
}

// Error returns the code's OpenCL name, such as "CL_INVALID_VALUE".
func (c Code) Error() string {
	if i := -int64(c); i > 0 && i < int64(len(codeNames)) && codeNames[i] != "" {
		return codeNames[i]
	}
	return fmt.Sprintf("OpenCL error %d", int32(c))
}

// Refuse returns an error that gives a reason and matches a code.
func Refuse(code Code, format string, args ...any) error {
	return fmt.Errorf("%s (%w)", fmt.Sprintf(format, args...), code)
}

// A UserFailure is the error of a user event that the host has failed, and of the
// commands that this has spread to.
type UserFailure struct{ Status Code } //nolint:errname // it reads better so

func (f UserFailure) Error() string { return "the command failed: " + f.Status.Error() }
func (f UserFailure) Unwrap() error { return f.Status }

// EndOfUserEvent returns the error of a user event that ends with a status.
func EndOfUserEvent(status Code) error {
	if status == 0 {
		return nil
	}
	return UserFailure{status}
}

// OfFinish returns what [Queue.Finish] does, from the error of a marker at the queue's end.
func OfFinish(err error) error {
	if _, ok := errors.AsType[UserFailure](err); ok {
		return nil
	}
	return err
}

// An ArgError says which argument of a [Launch] the driver refused.
type ArgError struct {
	Index int
	Err   error
}

func (e *ArgError) Error() string { return fmt.Sprintf("argument %d: %v", e.Index, e.Err) }
func (e *ArgError) Unwrap() error { return e.Err }

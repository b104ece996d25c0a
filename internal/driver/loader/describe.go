package loader

import (
	"strings"
	"unsafe"

	"github.com/oclcc/oclcc/descriptor"
)

// This file recovers what it can of a description for programs that the driver
// compiled, so that their arguments are checked too: a number in place of a
// buffer crashes most drivers.

const (
	kernelArgCount = 0x1191

	argAddress, argAccess, argTypeName, argQualifiers, argName = 0x1196, 0x1197, 0x1198, 0x1199, 0x119A

	addressGlobal, addressLocal, addressConstant = 0x119B, 0x119C, 0x119D
	accessReadOnly, accessNone                   = 0x11A0, 0x11A3

	qualifierConst, qualifierRestrict, qualifierVolatile, qualifierPipe = 1 << 0, 1 << 1, 1 << 2, 1 << 3
)

func (p *program) Describe() (m *descriptor.Module, opaque bool, err error) {
	defer guardSignals()()
	names, err := queryString(clGetProgramInfo, p.id, programKernelNames)
	if err != nil {
		return nil, false, err
	}
	m = &descriptor.Module{Version: descriptor.Version}
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == ';' }) {
		known, err := p.describeKernel(m, name)
		if err != nil {
			return nil, false, err
		}
		opaque = opaque || !known
	}
	return m, opaque, nil
}

// describeKernel adds a kernel to m, and reports whether its parameters are known.
func (p *program) describeKernel(m *descriptor.Module, name string) (known bool, err error) {
	id, err := clCreateKernel.create(p.id, uintptr(unsafe.Pointer(cString(name))))
	if err != nil {
		return false, err
	}
	defer clReleaseKernel.release(id)
	count, err := query[uint32](clGetKernelInfo, id, kernelArgCount)
	if err != nil {
		return false, err
	}
	k := descriptor.Kernel{Name: name, Args: make([]descriptor.Arg, count)}
	if k.ReqdWorkGroupSize, err = query[[3]int](clGetKernelWorkGroupInfo, id, p.ctx.device.id, kernelRequiredSize); err != nil {
		return false, err
	}
	known = true
	for i := range k.Args {
		arg, ok := describeArg(id, uintptr(i))
		k.Args[i], known = arg, known && ok
		if arg.Kind == descriptor.Pipe {
			m.Pipes = descriptor.NativePipes
		}
	}
	m.Kernels = append(m.Kernels, k)
	return known, nil
}

func describeArg(kernel, index uintptr) (arg descriptor.Arg, known bool) {
	typeName, err := queryString(clGetKernelArgInfo, kernel, index, argTypeName)
	if err != nil || typeName == "" {
		return arg, false
	}
	// A driver that has one of these answers has them all.
	name, _ := queryString(clGetKernelArgInfo, kernel, index, argName)
	address, _ := query[uint32](clGetKernelArgInfo, kernel, index, argAddress)
	access, _ := query[uint32](clGetKernelArgInfo, kernel, index, argAccess)
	qualifiers, _ := query[uint64](clGetKernelArgInfo, kernel, index, argQualifiers)
	arg = descriptor.Arg{
		Name:     name,
		TypeName: typeName,
		Const:    qualifiers&qualifierConst != 0,
		Restrict: qualifiers&qualifierRestrict != 0,
		Volatile: qualifiers&qualifierVolatile != 0,
		Type:     descriptor.Builtin(strings.TrimSuffix(typeName, "*")),
	}
	switch address {
	case addressGlobal:
		arg.Kind, arg.Space = descriptor.Pointer, descriptor.Global
	case addressLocal:
		arg.Kind, arg.Space = descriptor.Pointer, descriptor.Local
	case addressConstant:
		arg.Kind, arg.Space = descriptor.Pointer, descriptor.Constant
	}
	hasAccess := access >= accessReadOnly && access < accessNone
	if hasAccess {
		arg.Access = descriptor.ReadOnly + descriptor.Access(access-accessReadOnly)
	}
	switch {
	case qualifiers&qualifierPipe != 0:
		arg.Kind = descriptor.Pipe
	case hasAccess:
		arg.Kind = descriptor.Image
	case typeName == "sampler_t":
		arg.Kind, arg.Space = descriptor.Sampler, descriptor.Private
	case typeName == "queue_t":
		arg.Kind = descriptor.Queue
	}
	return arg, true
}

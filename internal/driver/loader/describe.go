package loader

import (
	"strings"
	"unsafe"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/capi"
)

// This file recovers what it can of a description for programs that the driver
// compiled, so that their arguments are checked too: a number in place of a
// buffer crashes most drivers.

const kernelArgCount = 0x1191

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
	typeName, err := queryString(clGetKernelArgInfo, kernel, index, capi.ArgTypeName)
	if err != nil || typeName == "" {
		return arg, false
	}
	// A driver that has one of these answers has them all.
	name, _ := queryString(clGetKernelArgInfo, kernel, index, capi.ArgName)
	address, _ := query[uint32](clGetKernelArgInfo, kernel, index, capi.ArgAddress)
	access, _ := query[uint32](clGetKernelArgInfo, kernel, index, capi.ArgAccess)
	qualifiers, _ := query[uint64](clGetKernelArgInfo, kernel, index, capi.ArgQualifiers)
	arg = descriptor.Arg{
		Name:     name,
		TypeName: typeName,
		Const:    qualifiers&capi.QualifierConst != 0,
		Restrict: qualifiers&capi.QualifierRestrict != 0,
		Volatile: qualifiers&capi.QualifierVolatile != 0,
		Type:     descriptor.Builtin(strings.TrimSuffix(typeName, "*")),
	}
	switch address {
	case capi.AddressGlobal:
		arg.Kind, arg.Space = descriptor.Pointer, descriptor.Global
	case capi.AddressLocal:
		arg.Kind, arg.Space = descriptor.Pointer, descriptor.Local
	case capi.AddressConstant:
		arg.Kind, arg.Space = descriptor.Pointer, descriptor.Constant
	}
	hasAccess := access >= capi.AccessReadOnly && access < capi.AccessNone
	if hasAccess {
		arg.Access = descriptor.ReadOnly + descriptor.Access(access-capi.AccessReadOnly)
	}
	switch {
	case qualifiers&capi.QualifierPipe != 0:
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

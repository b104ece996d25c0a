package capi

import (
	"fmt"
	"strings"

	"github.com/oclcc/oclcc/descriptor"
)

// The names of clGetKernelArgInfo.
const (
	ArgAddress = 0x1196 + iota
	ArgAccess
	ArgTypeName
	ArgQualifiers
	ArgName
)

// The answers to [ArgAddress] and [ArgAccess].
const (
	AddressGlobal = 0x119B + iota
	AddressLocal
	AddressConstant
	AddressPrivate
	_
	AccessReadOnly
	AccessWriteOnly
	AccessReadWrite
	AccessNone
)

// The bits of the answer to [ArgQualifiers].
const (
	QualifierConst = 1 << iota
	QualifierRestrict
	QualifierVolatile
	QualifierPipe
)

// ArgInfo returns the answer of clGetKernelArgInfo.
func ArgInfo(arg *descriptor.Arg, name uint32) []byte {
	switch name {
	case ArgName:
		return Text(arg.Name)
	case ArgTypeName:
		return Text(arg.TypeName)
	case ArgAddress:
		return Values([...]uint32{
			descriptor.Private: AddressPrivate, descriptor.Global: AddressGlobal,
			descriptor.Constant: AddressConstant, descriptor.Local: AddressLocal,
		}[arg.Space])
	case ArgAccess:
		return Values([...]uint32{
			descriptor.NoAccess: AccessNone, descriptor.ReadOnly: AccessReadOnly,
			descriptor.WriteOnly: AccessWriteOnly, descriptor.ReadWrite: AccessReadWrite,
		}[arg.Access])
	case ArgQualifiers:
		return Values(bitIf(arg.Const, QualifierConst) | bitIf(arg.Restrict, QualifierRestrict) |
			bitIf(arg.Volatile, QualifierVolatile) | bitIf(arg.Kind == descriptor.Pipe, QualifierPipe))
	}
	return nil
}

func bitIf(on bool, bit uint64) uint64 {
	if on {
		return bit
	}
	return 0
}

// Attributes returns the text of CL_KERNEL_ATTRIBUTES.
func Attributes(k *descriptor.Kernel) string {
	var all []string
	for i, size := range [...][3]int{k.ReqdWorkGroupSize, k.WorkGroupSizeHint} {
		if size[0] != 0 {
			all = append(all, fmt.Sprintf("%s(%d,%d,%d)", [...]string{"reqd_work_group_size", "work_group_size_hint"}[i], size[0], size[1], size[2]))
		}
	}
	if k.VecTypeHint != "" {
		all = append(all, "vec_type_hint("+k.VecTypeHint+")")
	}
	if k.ReqdSubGroupSize != 0 {
		all = append(all, fmt.Sprintf("intel_reqd_sub_group_size(%d)", k.ReqdSubGroupSize))
	}
	return strings.Join(all, " ")
}

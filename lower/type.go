package lower

import (
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// typeOf gives the type of a value.
func (m *module) typeOf(t *types.Type) spirv.ID {
	switch t.Lane().Kind {
	case types.Void:
		return m.b.Type(spirv.OpTypeVoid)
	case types.Bool:
		return m.boolType(1)
	case types.Half:
		m.b.Require(spirv.CapabilityFloat16)
	case types.Atomic:
		return m.typeOf(t.Elem)
	}
	return m.memoryType(t)
}

// memoryType gives the type of an object.
func (m *module) memoryType(t *types.Type) spirv.ID {
	if t.Kind <= types.Double {
		if m.scalars[t.Kind] == 0 {
			m.scalars[t.Kind] = m.scalarType(t)
		}
		return m.scalars[t.Kind]
	}
	switch t.Kind {
	case types.Vector:
		return m.b.TypeVector(m.memoryType(t.Elem), t.Lanes())
	case types.Pointer:
		return m.pointerType(t.Elem.Space, m.memoryType(t.Elem))
	case types.Array:
		// SPIR-V has no empty arrays. Nothing depends on the size of one, or of one whose length is unknown.
		return m.b.TypeArray(m.memoryType(t.Elem), uint64(max(t.Len, 1)))
	case types.Struct, types.Union:
		return m.record(t).id
	case types.Block:
		return m.bytePointer(types.Generic)
	case types.Atomic:
		return m.memoryType(t.Elem)
	}
	return m.handleType(t)
}

func (m *module) scalarType(t *types.Type) spirv.ID {
	if t.IsFloat() {
		return m.b.TypeFloat(t.Bits())
	}
	return m.b.TypeInt(t.Bits())
}

func (m *module) handleType(t *types.Type) spirv.ID {
	switch t.Kind {
	case types.Pipe:
		return m.b.Type(spirv.OpTypePipe, accessQualifier(t.Access))
	case types.Image:
		return m.imageType(t)
	case types.Sampler:
		return m.b.Type(spirv.OpTypeSampler)
	case types.Event:
		return m.b.Type(spirv.OpTypeEvent)
	case types.ClkEvent:
		return m.b.Type(spirv.OpTypeDeviceEvent)
	case types.Queue:
		return m.b.Type(spirv.OpTypeQueue)
	case types.ReserveID:
		return m.b.Type(spirv.OpTypeReserveId)
	}
	m.report.Errorf(0, "internal error: no object can have the type %v", t)
	return m.intType(8)
}

func (m *module) imageType(t *types.Type) spirv.ID {
	m.b.Require(spirv.CapabilityImageBasic)
	if t.Access == types.ReadWrite {
		m.b.Require(spirv.CapabilityImageReadWrite)
	}
	dim := spirv.Dim1D + spirv.Dim(t.Shape.Dims-1)
	if t.Shape.Buffer {
		dim = spirv.DimBuffer
		m.b.Require(spirv.CapabilitySampledBuffer)
	} else if dim == spirv.Dim1D {
		m.b.Require(spirv.CapabilitySampled1D)
	}
	const sampledAtRunTime = 0
	return m.b.Type(spirv.OpTypeImage, m.b.Type(spirv.OpTypeVoid), spirv.ID(dim), flagWord(t.Shape.Depth), flagWord(t.Shape.Arrayed),
		flagWord(t.Shape.MSAA), sampledAtRunTime, spirv.ID(spirv.ImageFormatUnknown), accessQualifier(t.Access))
}

func flagWord(set bool) spirv.ID {
	if set {
		return 1
	}
	return 0
}

func accessQualifier(access types.Access) spirv.ID {
	switch access {
	case types.WriteOnly:
		return spirv.ID(spirv.AccessQualifierWriteOnly)
	case types.ReadWrite:
		return spirv.ID(spirv.AccessQualifierReadWrite)
	}
	return spirv.ID(spirv.AccessQualifierReadOnly)
}

func storageClass(space types.Space) spirv.StorageClass {
	switch space {
	case types.Global:
		return spirv.StorageClassCrossWorkgroup
	case types.Constant:
		return spirv.StorageClassUniformConstant
	case types.Local:
		return spirv.StorageClassWorkgroup
	case types.Generic:
		return spirv.StorageClassGeneric
	}
	return spirv.StorageClassFunction
}

func (m *module) intType(bits int) spirv.ID { return m.memoryType(types.Integer(int64(bits/8), false)) }

func (m *module) boolType(lanes int) spirv.ID {
	return m.b.TypeVector(m.b.Type(spirv.OpTypeBool), lanes)
}

func (m *module) pointerType(space types.Space, pointee spirv.ID) spirv.ID {
	return m.b.TypePointer(storageClass(space), pointee)
}

func (m *module) bytePointer(space types.Space) spirv.ID { return m.pointerType(space, m.intType(8)) }

func (m *module) byteArray(n int64) spirv.ID { return m.b.TypeArray(m.intType(8), uint64(n)) }

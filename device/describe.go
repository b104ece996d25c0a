package device

import (
	"encoding/binary"
	"slices"
	"strings"
	"unsafe"
)

// Names for clGetDeviceInfo.
const (
	infoType                = 0x1000
	infoComputeUnits        = 0x1002
	infoWorkGroupSize       = 0x1004
	infoWorkItemSizes       = 0x1005
	infoAddressBits         = 0x100D
	infoBufferSize          = 0x1010
	infoImages              = 0x1016
	infoParameterSize       = 0x1017
	infoBaseAlignBits       = 0x1019
	infoGlobalMemory        = 0x101F
	infoConstantBufferSize  = 0x1020
	infoLocalMemory         = 0x1023
	infoLittleEndian        = 0x1026
	infoQueueProperties     = 0x102A
	infoName                = 0x102B
	infoVendor              = 0x102C
	infoDriver              = 0x102D
	infoProfile             = 0x102E
	infoVersion             = 0x102F
	infoExtensions          = 0x1030
	infoCVersion            = 0x103D
	infoGlobalVariableSize  = 0x104D
	infoSVM                 = 0x1053
	infoPipeArgs            = 0x1055
	infoPipeReservations    = 0x1056
	infoPipePacketSize      = 0x1057
	infoILVersions          = 0x105B
	infoSubGroups           = 0x105C
	infoNonUniform          = 0x1065
	infoAllCVersions        = 0x1066
	infoGenericAddressSpace = 0x1069
	infoCFeatures           = 0x106F
	infoPipes               = 0x1071
	infoSPIRVExtensions     = 0x12BA

	typeCPU, typeGPU, typeAccelerator = 1 << 1, 1 << 2, 1 << 3
	svmCoarse, svmFine                = 1 << 0, 1 << 1
	queueOutOfOrder                   = 1 << 0

	// A cl_name_version is a packed version of 4 bytes and a name of 64.
	nameVersionSize = 68
)

// Describe builds a description from a driver's answers. The info function
// returns what clGetDeviceInfo gives for a name, or nil if that fails. Platform
// is left for the caller.
func Describe(info func(name uint32) []byte) Description {
	q := answers(info)
	d := Description{
		Format:           FormatVersion,
		Name:             q.text(infoName),
		Vendor:           q.text(infoVendor),
		Driver:           q.text(infoDriver),
		Type:             typeOf(q.number(infoType)),
		OpenCL:           versionAfter("OpenCL ", q.text(infoVersion)),
		SPIRV:            []Version{},
		Extensions:       strings.Fields(q.text(infoExtensions)),
		AddressBits:      int(q.number(infoAddressBits)),
		Embedded:         q.text(infoProfile) == "EMBEDDED_PROFILE",
		BigEndian:        len(q(infoLittleEndian)) > 0 && q.number(infoLittleEndian) == 0,
		Images:           q.number(infoImages) != 0,
		CoarseSVM:        q.number(infoSVM)&svmCoarse != 0,
		FineSVM:          q.number(infoSVM)&svmFine != 0,
		OutOfOrderQueues: q.number(infoQueueProperties)&queueOutOfOrder != 0,
		Limits:           q.limits(),
	}
	d.SubGroups = d.Limits.SubGroups > 0 || d.HasExtension("cl_khr_subgroups")
	// clCreateProgramWithIL, which is how modules are loaded, came with 2.1. The extension has the same query.
	if d.OpenCL.AtLeast(2, 1) || d.HasExtension("cl_khr_il_program") {
		for il := range strings.FieldsSeq(q.text(infoILVersions)) {
			if v := versionAfter("SPIR-V_", il); v.Major > 0 {
				d.SPIRV = append(d.SPIRV, v)
			}
		}
	}
	if d.HasExtension("cl_khr_spirv_queries") {
		d.SPIRVExtensions = q.textList(infoSPIRVExtensions)
	}
	if d.OpenCL.AtLeast(3, 0) {
		d.readOptionalFeatures(q)
	} else {
		d.deriveFeatures(q)
	}
	slices.SortFunc(d.SPIRV, Version.Compare)
	slices.SortFunc(d.OpenCLC, Version.Compare)
	slices.Sort(d.Extensions)
	slices.Sort(d.Features)
	d.OpenCLC, d.Features = slices.Compact(d.OpenCLC), slices.Compact(d.Features)
	return d
}

func (d *Description) readOptionalFeatures(q answers) {
	d.Pipes = q.number(infoPipes) != 0
	d.GenericAddressSpace = q.number(infoGenericAddressSpace) != 0
	d.NonUniformWorkGroups = q.number(infoNonUniform) != 0
	for entry := range slices.Chunk(q(infoAllCVersions), nameVersionSize) {
		packed := decodeNumber(entry[:min(4, len(entry))])
		d.OpenCLC = append(d.OpenCLC, Version{int(packed >> 22), int(packed >> 12 & 0x3FF)})
	}
	for entry := range slices.Chunk(q(infoCFeatures), nameVersionSize) {
		d.Features = append(d.Features, decodeText(entry[min(4, len(entry)):]))
	}
}

// deriveFeatures is for a device before 3.0, whose version implies its features.
func (d *Description) deriveFeatures(q answers) {
	newest := versionAfter("OpenCL C ", q.text(infoCVersion))
	for _, v := range []Version{{1, 0}, {1, 1}, {1, 2}, {2, 0}} {
		if v.Compare(newest) <= 0 {
			d.OpenCLC = append(d.OpenCLC, v)
		}
	}
	c20 := newest.AtLeast(2, 0)
	d.Pipes, d.GenericAddressSpace, d.NonUniformWorkGroups = c20, c20, c20
	add := func(has bool, names ...string) {
		for _, name := range names {
			if has {
				d.Features = append(d.Features, "__opencl_c_"+name)
			}
		}
	}
	add(q.text(infoProfile) == "FULL_PROFILE" || d.HasExtension("cles_khr_int64"), "int64")
	add(d.HasExtension("cl_khr_fp64"), "fp64")
	add(d.Images, "images")
	add(d.Images && c20, "read_write_images")
	add(d.HasExtension("cl_khr_3d_image_writes"), "3d_image_writes")
	add(d.SubGroups, "subgroups")
	add(c20, "pipes", "generic_address_space", "program_scope_global_variables", "device_enqueue",
		"work_group_collective_functions", "atomic_order_acq_rel", "atomic_order_seq_cst",
		"atomic_scope_device", "atomic_scope_all_devices")
}

type answers func(name uint32) []byte

func (q answers) text(name uint32) string  { return decodeText(q(name)) }
func (q answers) number(name uint32) int64 { return decodeNumber(q(name)) }

// textList reads an array of pointers to the driver's own strings, and sorts it.
func (q answers) textList(name uint32) (list []string) {
	const size = int(unsafe.Sizeof(uintptr(0)))
	for pointers := q(name); len(pointers) >= size; pointers = pointers[size:] {
		var text []byte
		for p := *(*unsafe.Pointer)(unsafe.Pointer(&pointers[0])); *(*byte)(p) != 0; p = unsafe.Add(p, 1) {
			text = append(text, *(*byte)(p))
		}
		list = append(list, string(text))
	}
	slices.Sort(list)
	return list
}

func (q answers) limits() Limits {
	l := Limits{
		ComputeUnits:       int(q.number(infoComputeUnits)),
		WorkGroupSize:      int(q.number(infoWorkGroupSize)),
		SubGroups:          int(q.number(infoSubGroups)),
		GlobalMemory:       q.number(infoGlobalMemory),
		LocalMemory:        q.number(infoLocalMemory),
		BufferSize:         q.number(infoBufferSize),
		ConstantBufferSize: q.number(infoConstantBufferSize),
		GlobalVariableSize: q.number(infoGlobalVariableSize),
		ParameterSize:      int(q.number(infoParameterSize)),
		SubBufferAlign:     int(q.number(infoBaseAlignBits) / 8),
		PipeArgs:           int(q.number(infoPipeArgs)),
		PipePacketSize:     int(q.number(infoPipePacketSize)),
		PipeReservations:   int(q.number(infoPipeReservations)),
	}
	const sizeT = (32 << (^uintptr(0) >> 63)) / 8
	sizes := q(infoWorkItemSizes)
	for i := range min(len(l.WorkItemSizes), len(sizes)/sizeT) {
		l.WorkItemSizes[i] = int(decodeNumber(sizes[i*sizeT:][:sizeT]))
	}
	return l
}

func decodeNumber(value []byte) int64 {
	switch len(value) {
	case 4:
		return int64(binary.NativeEndian.Uint32(value))
	case 8:
		return int64(binary.NativeEndian.Uint64(value))
	}
	return 0
}

func decodeText(value []byte) string {
	text, _, _ := strings.Cut(string(value), "\x00")
	return strings.TrimSpace(text)
}

// versionAfter returns the zero Version if text is not the prefix and a version.
func versionAfter(prefix, text string) Version {
	var v Version
	if rest, ok := strings.CutPrefix(text, prefix); !ok || v.UnmarshalText([]byte(rest)) != nil {
		return Version{}
	}
	return v
}

func typeOf(bits int64) Type {
	switch {
	case bits&typeGPU != 0:
		return GPU
	case bits&typeCPU != 0:
		return CPU
	case bits&typeAccelerator != 0:
		return Accelerator
	}
	return Custom
}

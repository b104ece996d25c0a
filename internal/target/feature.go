package target

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Feature is an optional part of the language: an extension, or a feature of OpenCL C 3.0.
type Feature uint8

// The features. The table below gives the macro of each.
const (
	Core        Feature = iota // always on
	MemoryModel                // the atomic types, orders and scopes of OpenCL C 2.0 and later
	FP64
	FP16
	Int64
	Images
	ImageWrites3D
	ReadWriteImages
	DepthImages
	MSAAImages
	MipmapImages
	MipmapImageWrites
	SRGBImageWrites
	GenericAddressSpace
	ProgramScopeVariables
	Pipes
	DeviceEnqueue
	EnqueueLocalArgTypes
	WorkGroupCollectives
	WorkGroupUniformArithmetic
	AtomicOrderAcqRel
	AtomicOrderSeqCst
	AtomicScopeDevice
	AtomicScopeAllDevices
	ByteAddressableStore
	GlobalInt32BaseAtomics
	GlobalInt32ExtendedAtomics
	LocalInt32BaseAtomics
	LocalInt32ExtendedAtomics
	Int64BaseAtomics
	Int64ExtendedAtomics
	FloatAtomics
	FP16GlobalAtomicLoadStore
	FP16LocalAtomicLoadStore
	FP16GlobalAtomicAdd
	FP16LocalAtomicAdd
	FP16GlobalAtomicMinMax
	FP16LocalAtomicMinMax
	FP32GlobalAtomicAdd
	FP32LocalAtomicAdd
	FP32GlobalAtomicMinMax
	FP32LocalAtomicMinMax
	FP64GlobalAtomicAdd
	FP64LocalAtomicAdd
	FP64GlobalAtomicMinMax
	FP64LocalAtomicMinMax
	Subgroups
	KhrSubgroups
	IntelSubgroups
	SubgroupExtendedTypes
	SubgroupNonUniformVote
	SubgroupBallot
	SubgroupNonUniformArithmetic
	SubgroupShuffle
	SubgroupShuffleRelative
	SubgroupClusteredReduce
	SubgroupRotate
	ExtendedBitOps
	IntegerDotProduct
	DotProduct4x8
	DotProduct4x8Packed
	KernelClock
	KernelClockScopeDevice
	KernelClockScopeWorkGroup
	KernelClockScopeSubGroup
	AMDMediaOps
	AMDMediaOps2
	featureCount
)

const (
	// The features before firstOptional follow from the version alone, and have no macro.
	firstOptional = FP64
	// never is the version of a feature that only an option or a device turns on.
	never         Std = 1000
	featurePrefix     = "__opencl_c_"
)

var features = [featureCount]struct {
	macro, synonym string
	// since is the first version in which the feature is on by default.
	since Std
}{
	Core:                         {since: CL10},
	MemoryModel:                  {since: CL20},
	FP64:                         {"cl_khr_fp64", "__opencl_c_fp64", CL10},
	FP16:                         {"cl_khr_fp16", "", CL10},
	Int64:                        {"__opencl_c_int64", "cles_khr_int64", CL10},
	Images:                       {"__opencl_c_images", "", CL10},
	ImageWrites3D:                {"cl_khr_3d_image_writes", "__opencl_c_3d_image_writes", CL10},
	ReadWriteImages:              {"__opencl_c_read_write_images", "", CL20},
	DepthImages:                  {"cl_khr_depth_images", "", CL12},
	MSAAImages:                   {"cl_khr_gl_msaa_sharing", "", CL12},
	MipmapImages:                 {"cl_khr_mipmap_image", "", CL20},
	MipmapImageWrites:            {"cl_khr_mipmap_image_writes", "", CL20},
	SRGBImageWrites:              {"cl_khr_srgb_image_writes", "", CL20},
	GenericAddressSpace:          {"__opencl_c_generic_address_space", "", CL20},
	ProgramScopeVariables:        {"__opencl_c_program_scope_global_variables", "", CL20},
	Pipes:                        {"__opencl_c_pipes", "", CL20},
	DeviceEnqueue:                {"__opencl_c_device_enqueue", "", CL20},
	EnqueueLocalArgTypes:         {"cl_khr_device_enqueue_local_arg_types", "", CL20},
	WorkGroupCollectives:         {"__opencl_c_work_group_collective_functions", "", CL20},
	WorkGroupUniformArithmetic:   {"cl_khr_work_group_uniform_arithmetic", "", CL20},
	AtomicOrderAcqRel:            {"__opencl_c_atomic_order_acq_rel", "", CL20},
	AtomicOrderSeqCst:            {"__opencl_c_atomic_order_seq_cst", "", CL20},
	AtomicScopeDevice:            {"__opencl_c_atomic_scope_device", "", CL20},
	AtomicScopeAllDevices:        {"__opencl_c_atomic_scope_all_devices", "", CL20},
	ByteAddressableStore:         {"cl_khr_byte_addressable_store", "", CL10},
	GlobalInt32BaseAtomics:       {"cl_khr_global_int32_base_atomics", "", CL10},
	GlobalInt32ExtendedAtomics:   {"cl_khr_global_int32_extended_atomics", "", CL10},
	LocalInt32BaseAtomics:        {"cl_khr_local_int32_base_atomics", "", CL10},
	LocalInt32ExtendedAtomics:    {"cl_khr_local_int32_extended_atomics", "", CL10},
	Int64BaseAtomics:             {"cl_khr_int64_base_atomics", "", CL10},
	Int64ExtendedAtomics:         {"cl_khr_int64_extended_atomics", "", CL10},
	FloatAtomics:                 {"cl_ext_float_atomics", "", CL20},
	FP16GlobalAtomicLoadStore:    {"__opencl_c_ext_fp16_global_atomic_load_store", "", CL20},
	FP16LocalAtomicLoadStore:     {"__opencl_c_ext_fp16_local_atomic_load_store", "", CL20},
	FP16GlobalAtomicAdd:          {"__opencl_c_ext_fp16_global_atomic_add", "", CL20},
	FP16LocalAtomicAdd:           {"__opencl_c_ext_fp16_local_atomic_add", "", CL20},
	FP16GlobalAtomicMinMax:       {"__opencl_c_ext_fp16_global_atomic_min_max", "", CL20},
	FP16LocalAtomicMinMax:        {"__opencl_c_ext_fp16_local_atomic_min_max", "", CL20},
	FP32GlobalAtomicAdd:          {"__opencl_c_ext_fp32_global_atomic_add", "", CL20},
	FP32LocalAtomicAdd:           {"__opencl_c_ext_fp32_local_atomic_add", "", CL20},
	FP32GlobalAtomicMinMax:       {"__opencl_c_ext_fp32_global_atomic_min_max", "", CL20},
	FP32LocalAtomicMinMax:        {"__opencl_c_ext_fp32_local_atomic_min_max", "", CL20},
	FP64GlobalAtomicAdd:          {"__opencl_c_ext_fp64_global_atomic_add", "", CL20},
	FP64LocalAtomicAdd:           {"__opencl_c_ext_fp64_local_atomic_add", "", CL20},
	FP64GlobalAtomicMinMax:       {"__opencl_c_ext_fp64_global_atomic_min_max", "", CL20},
	FP64LocalAtomicMinMax:        {"__opencl_c_ext_fp64_local_atomic_min_max", "", CL20},
	Subgroups:                    {"__opencl_c_subgroups", "", CL12},
	KhrSubgroups:                 {"cl_khr_subgroups", "", CL20},
	IntelSubgroups:               {"cl_intel_subgroups", "", never},
	SubgroupExtendedTypes:        {"cl_khr_subgroup_extended_types", "", CL20},
	SubgroupNonUniformVote:       {"cl_khr_subgroup_non_uniform_vote", "", CL20},
	SubgroupBallot:               {"cl_khr_subgroup_ballot", "", CL20},
	SubgroupNonUniformArithmetic: {"cl_khr_subgroup_non_uniform_arithmetic", "", CL20},
	SubgroupShuffle:              {"cl_khr_subgroup_shuffle", "", CL20},
	SubgroupShuffleRelative:      {"cl_khr_subgroup_shuffle_relative", "", CL20},
	SubgroupClusteredReduce:      {"cl_khr_subgroup_clustered_reduce", "", CL20},
	SubgroupRotate:               {"cl_khr_subgroup_rotate", "", CL20},
	ExtendedBitOps:               {"cl_khr_extended_bit_ops", "", CL20},
	IntegerDotProduct:            {"cl_khr_integer_dot_product", "", CL20},
	DotProduct4x8:                {"__opencl_c_integer_dot_product_input_4x8bit", "", CL20},
	DotProduct4x8Packed:          {"__opencl_c_integer_dot_product_input_4x8bit_packed", "", CL20},
	KernelClock:                  {"cl_khr_kernel_clock", "", CL20},
	KernelClockScopeDevice:       {"__opencl_c_kernel_clock_scope_device", "", CL20},
	KernelClockScopeWorkGroup:    {"__opencl_c_kernel_clock_scope_work_group", "", CL20},
	KernelClockScopeSubGroup:     {"__opencl_c_kernel_clock_scope_sub_group", "", CL20},
	AMDMediaOps:                  {"cl_amd_media_ops", "", never},
	AMDMediaOps2:                 {"cl_amd_media_ops2", "", never},
}

// String gives the feature's macro.
func (f Feature) String() string { return features[f].macro }

// LookupFeature finds a feature by its macro.
func LookupFeature(macro string) (Feature, bool) {
	for f := firstOptional; f < featureCount; f++ {
		if macro == features[f].macro || macro != "" && macro == features[f].synonym {
			return f, true
		}
	}
	return 0, false
}

// FeatureNames yields the macro of every feature.
func FeatureNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for f := firstOptional; f < featureCount; f++ {
			if row := &features[f]; !yield(row.macro) || row.synonym != "" && !yield(row.synonym) {
				return
			}
		}
	}
}

// Has reports whether a feature is on.
func (t *Target) Has(f Feature) bool {
	return t.on[f] || f == Subgroups && (t.on[KhrSubgroups] || t.on[IntelSubgroups])
}

// IsComplete reports whether every feature is on.
func (t *Target) IsComplete() bool { return !slices.Contains(t.on[:], false) }

// Set turns the feature with the given macro on or off, or every feature for "all". Features that depend on each other follow.
// A name that the compiler does not know only defines or removes its macro.
func (t *Target) Set(macro string, on bool) {
	if macro == "all" {
		for f := firstOptional; f < featureCount; f++ {
			t.on[f] = on && t.Std >= features[f].since
		}
		t.on[Int64], t.foreign = true, nil
		return
	}
	f, known := LookupFeature(macro)
	switch {
	case known:
		t.turn(f, on)
	case on:
		t.foreign = append(t.foreign, macro)
	default:
		t.foreign = slices.DeleteFunc(t.foreign, func(name string) bool { return name == macro })
	}
}

func isExtension(f Feature) bool { return strings.HasPrefix(features[f].macro, "cl_") }

// Defines reports whether name is the macro of an extension or feature that is on.
func (t *Target) Defines(name string) bool {
	switch {
	case strings.HasPrefix(name, featurePrefix):
		if t.Std < CL20 && name != features[Int64].macro {
			return false
		}
	case name == features[Int64].synonym:
		return t.IsEmbedded() && t.Has(Int64)
	case !strings.HasPrefix(name, "cl_"):
		return false
	}
	if f, known := LookupFeature(name); known {
		return t.Has(f) && !t.refuses(f)
	}
	return slices.Contains(t.foreign, name) || t.definesListed(name)
}

// Explain says how to get a feature that is off, in words that follow "needs".
func (t *Target) Explain(f Feature) string {
	row := &features[f]
	if t.Std < row.since && !isExtension(f) {
		return fmt.Sprintf("OpenCL C %s or later (use -cl-std=%s or -cl-std=CL3.0)", row.since.Number(), row.since)
	}
	return fmt.Sprintf("%s (use -cl-ext=+%[1]s)", row.macro)
}

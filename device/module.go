package device

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/spirv"
)

// CheckModule returns what the device lacks to run a module, as an
// [errors.ErrUnsupported], or nil. Some drivers crash on a module rather than refuse it.
func (d *Description) CheckModule(m *spirv.Module) error {
	if len(d.SPIRV) == 0 {
		return fmt.Errorf("%w: %s takes no SPIR-V; compile with --emit=opencl-c", errors.ErrUnsupported, d.Name)
	}
	var lacks []string
	version := Version{Major: m.Version.Major(), Minor: m.Version.Minor()}
	if newest := slices.MaxFunc(d.SPIRV, Version.Compare); version.Compare(newest) > 0 {
		lacks = append(lacks, fmt.Sprintf("SPIR-V %s (it takes up to %s)", version, newest))
	}
	bits := 64
	if m.Addressing == spirv.AddressingModelPhysical32 {
		bits = 32
	}
	if bits != d.AddressBits {
		lacks = append(lacks, fmt.Sprintf("%d-bit addresses", bits))
	}
	for _, capability := range m.Capabilities {
		if what, has := support(capability, d); !has && !slices.Contains(lacks, what) {
			lacks = append(lacks, what)
		}
	}
	unannounced := d.unannounced(m)
	if lacks = append(lacks, unannounced...); len(lacks) == 0 {
		return nil
	}
	advice := ""
	switch {
	case m.Has(spirv.CapabilityGenericPointer) && !d.GenericAddressSpace, len(unannounced) > 0:
		advice = "; compile with --baseline"
	case m.Has(spirv.CapabilityPipes) && !d.Pipes:
		advice = "; compile with --pipes=software"
	}
	return fmt.Errorf("%w: the module needs what %s lacks: %s%s", errors.ErrUnsupported, d.Name, strings.Join(lacks, ", "), advice)
}

// Need says in plain words what a capability asks of a device, or returns "" if
// that is nothing or is not known.
func Need(c spirv.Capability) string {
	what, _ := support(c, new(Description))
	return what
}

// support says what a capability asks of a device, after the OpenCL SPIR-V
// environment specification. One that is not listed is left to the driver.
func support(c spirv.Capability, d *Description) (what string, has bool) {
	switch c {
	case spirv.CapabilityPipes:
		return "native pipes", d.Pipes
	case spirv.CapabilityGenericPointer:
		return "the generic address space", d.GenericAddressSpace
	case spirv.CapabilityGroups:
		return "work-group or sub-group functions", d.SubGroups || d.HasFeature("__opencl_c_work_group_collective_functions")
	case spirv.CapabilitySubgroupDispatch:
		return "sub-groups", d.SubGroups
	case spirv.CapabilityImageBasic, spirv.CapabilityLiteralSampler, spirv.CapabilitySampled1D,
		spirv.CapabilityImage1D, spirv.CapabilitySampledBuffer, spirv.CapabilityImageBuffer:
		return "images", d.Images
	case spirv.CapabilityImageReadWrite:
		return "read-write images", d.HasFeature("__opencl_c_read_write_images")
	case spirv.CapabilityDeviceEnqueue:
		return "device-side enqueue", d.HasFeature("__opencl_c_device_enqueue")
	case spirv.CapabilityInt64:
		return "64-bit integers", d.HasInt64()
	case spirv.CapabilityInt64Atomics:
		return "64-bit atomics", d.HasExtension("cl_khr_int64_base_atomics") || d.HasExtension("cl_khr_int64_extended_atomics")
	}
	extension, inSPIRV := extensionFor(c)
	return extension, extension == "" || d.HasExtension(extension) || slices.Contains(d.SPIRVExtensions, inSPIRV)
}

// extensionFor gives the extension that promises a capability, and the SPIR-V extension that does so too, if any.
func extensionFor(c spirv.Capability) (openCL, inSPIRV string) {
	switch c {
	case spirv.CapabilityFloat16:
		return "cl_khr_fp16", ""
	case spirv.CapabilityFloat64:
		return "cl_khr_fp64", ""
	case spirv.CapabilityImageMipmap:
		return "cl_khr_mipmap_image", ""
	case spirv.CapabilityNamedBarrier:
		return "cl_khr_subgroup_named_barrier", ""
	case spirv.CapabilityGroupNonUniformVote:
		return "cl_khr_subgroup_non_uniform_vote", ""
	case spirv.CapabilityGroupNonUniformArithmetic:
		return "cl_khr_subgroup_non_uniform_arithmetic", ""
	case spirv.CapabilityGroupNonUniformBallot:
		return "cl_khr_subgroup_ballot", ""
	case spirv.CapabilityGroupNonUniformShuffle:
		return "cl_khr_subgroup_shuffle", ""
	case spirv.CapabilityGroupNonUniformShuffleRelative:
		return "cl_khr_subgroup_shuffle_relative", ""
	case spirv.CapabilityGroupNonUniformClustered:
		return "cl_khr_subgroup_clustered_reduce", ""
	case spirv.CapabilityGroupNonUniformRotateKHR:
		return "cl_khr_subgroup_rotate", "SPV_KHR_subgroup_rotate"
	case spirv.CapabilitySubgroupShuffleINTEL, spirv.CapabilitySubgroupBufferBlockIOINTEL, spirv.CapabilitySubgroupImageBlockIOINTEL:
		return "cl_intel_subgroups", "SPV_INTEL_subgroups"
	case spirv.CapabilityBitInstructions:
		return "cl_khr_extended_bit_ops", "SPV_KHR_bit_instructions"
	case spirv.CapabilityDotProduct:
		return "cl_khr_integer_dot_product", "SPV_KHR_integer_dot_product"
	case spirv.CapabilityGroupUniformArithmeticKHR:
		return "cl_khr_work_group_uniform_arithmetic", "SPV_KHR_uniform_group_instructions"
	case spirv.CapabilityShaderClockKHR:
		return "cl_khr_kernel_clock", "SPV_KHR_shader_clock"
	case spirv.CapabilityAtomicFloat32AddEXT, spirv.CapabilityAtomicFloat64AddEXT, spirv.CapabilityAtomicFloat16AddEXT:
		return "cl_ext_float_atomics", "SPV_EXT_shader_atomic_float_add"
	case spirv.CapabilityAtomicFloat32MinMaxEXT, spirv.CapabilityAtomicFloat64MinMaxEXT, spirv.CapabilityAtomicFloat16MinMaxEXT:
		return "cl_ext_float_atomics", "SPV_EXT_shader_atomic_float_min_max"
	}
	return "", ""
}

// WithLanguage adds -cl-std to the build options of a module from OpenCL C 2.0 or later. Without it
// Intel's runtime assumes 1.2, and makes sub-group barriers work-group ones.
func (d *Description) WithLanguage(options string, module *spirv.Module) string {
	const openCLC20 = 200000
	for in := range module.Code.Instructions() {
		if in.Op() == spirv.OpSource && in.Operand(2) >= openCLC20 && !strings.Contains(options, "-cl-std=") {
			for _, v := range []Version{{Major: 3}, {Major: 2}} {
				if slices.Contains(d.OpenCLC, v) {
					return options + " -cl-std=CL" + v.String()
				}
			}
		}
	}
	return options
}

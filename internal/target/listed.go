package target

import "strings"

// onlyNeedsMacro reports whether an extension that a device lists is whole once its macro is defined: it concerns the
// host, or it names a part of the language that is always there or that comes with the feature given.
// The macro of any other extension would promise functions that oclcc lacks.
func onlyNeedsMacro(extension string) (with Feature, ok bool) {
	switch extension {
	case "cl_intel_required_subgroup_size":
		return Subgroups, true
	case "cl_intel_subgroups_char", "cl_intel_subgroups_short", "cl_intel_subgroups_long", "cl_intel_subgroup_local_block_io",
		"cl_intel_spirv_subgroups":
		return IntelSubgroups, true
	case "cl_amd_fp64":
		return FP64, true
	case "cl_amd_printf", "cl_arm_printf", "cl_intel_printf", "cl_nv_pragma_unroll", "cl_khr_expect_assume",
		"cl_khr_icd", "cl_khr_il_program", "cl_khr_spir", "cl_khr_extended_versioning", "cl_khr_device_uuid", "cl_khr_pci_bus_info",
		"cl_khr_create_command_queue", "cl_khr_priority_hints", "cl_khr_throttle_hints", "cl_khr_suggested_local_work_size",
		"cl_khr_terminate_context", "cl_khr_initialize_memory", "cl_khr_image2d_from_buffer",
		"cl_khr_gl_sharing", "cl_khr_gl_event", "cl_khr_gl_depth_images", "cl_ext_device_fission", "cl_ext_buffer_device_address",
		"cl_ext_immutable_memory_objects", "cl_ext_image_unorm_int_2_101010", "cl_ext_image_raw10_raw12", "cl_ext_image_from_buffer",
		"cl_intel_unified_shared_memory", "cl_intel_exec_by_local_thread", "cl_intel_concurrent_dispatch",
		"cl_intel_device_partition_by_names", "cl_arm_shared_virtual_memory", "cl_nv_compiler_options", "cl_nv_copy_opts",
		"cl_nv_create_buffer", "cl_intel_device_attribute_query", "cl_nv_device_attribute_query", "cl_amd_device_attribute_query":
		return Core, true
	}
	for _, family := range [...]string{
		"cl_khr_spirv_", "cl_khr_command_buffer", "cl_khr_semaphore", "cl_khr_external_", "cl_khr_egl_", "cl_khr_d3d", "cl_khr_dx9_",
		"cl_pocl_command_buffer_", "cl_pocl_svm_",
	} {
		if strings.HasPrefix(extension, family) {
			return Core, true
		}
	}
	return Core, false
}

// definesListed reports whether name is such an extension of the device, in a form that keeps what it comes with.
func (t *Target) definesListed(name string) bool {
	if t.device == nil || !t.device.HasExtension(name) {
		return false
	}
	with, ok := onlyNeedsMacro(name)
	return ok && t.Has(with) && !t.Supplies(with)
}

// IsEmbedded reports whether the device has the embedded profile.
func (t *Target) IsEmbedded() bool { return t.device != nil && t.device.Embedded }

// IsBigEndian reports whether the device stores a number's high byte first.
func (t *Target) IsBigEndian() bool { return t.device != nil && t.device.BigEndian }

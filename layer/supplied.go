//go:build linux

package main

// #include "layer.h"
import "C"

import (
	"slices"
	"strings"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/forms"
	"github.com/oclcc/oclcc/internal/softpipes"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/spirv"
)

// deviceSPIRVCapabilities is CL_DEVICE_SPIRV_CAPABILITIES_KHR, which older headers lack.
const deviceSPIRVCapabilities = 0x12BB

// targetFor gives what the layer compiles for on a device, or nil if it cannot.
func targetFor(d *device.Description) *target.Target {
	form, _, err := formOf(d)
	if err != nil {
		return nil
	}
	options := forms.Apply(oclcc.Options{Device: d}, form)
	t, _ := options.Target()
	return t
}

// additions are the features that the layer reports besides the driver's.
type additions []target.Feature

func additionsTo(d *device.Description) (added additions) {
	t := targetFor(d)
	if t == nil {
		return nil
	}
	if t.SoftwarePipes {
		added = append(added, target.Pipes)
	}
	// A host may give the driver a module of its own, in which nothing is supplied.
	if len(d.SPIRV) == 0 {
		added = append(added, target.GenericAddressSpace, target.WorkGroupCollectives,
			target.AtomicOrderAcqRel, target.AtomicOrderSeqCst, target.AtomicScopeDevice)
	}
	// Sub-groups of one would draw hosts to their slowest code.
	if t.SubGroupSize == target.WarpSize {
		added = append(added, target.SubGroupFeatures[:]...)
	}
	return added
}

func (a additions) has(f target.Feature) bool { return slices.Contains(a, f) }

// names gives those with a prefix that a list lacks.
func (a additions) names(prefix string, listed []string) (names []string) {
	for _, f := range a {
		if name := f.String(); strings.HasPrefix(name, prefix) && !slices.Contains(listed, name) {
			names = append(names, name)
		}
	}
	return names
}

func withVersion(names []string, major C.cl_version) []C.cl_name_version {
	list := make([]C.cl_name_version, len(names))
	for i, name := range names {
		list[i].version = major << 22
		for at, letter := range name {
			list[i].name[at] = C.char(letter)
		}
	}
	return list
}

// answer answers a query of a device if the additions change it.
func (a additions) answer(q query, d *device.Description, name C.cl_device_info, driver func(query) C.cl_int) (C.cl_int, bool) {
	const extension, feature = "cl_", "__opencl_c_"
	number := func(f target.Feature, value int) (C.cl_int, bool) {
		if !a.has(f) {
			return 0, false
		}
		return answer(q, C.cl_uint(value)), true
	}
	switch name {
	case C.CL_DEVICE_MAX_PIPE_ARGS:
		return number(target.Pipes, maxPipeArgs)
	case C.CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS:
		return number(target.Pipes, maxActiveReservations)
	case C.CL_DEVICE_PIPE_MAX_PACKET_SIZE:
		return number(target.Pipes, maxPacketSize)
	case C.CL_DEVICE_PIPE_SUPPORT:
		return number(target.Pipes, C.CL_TRUE)
	case deviceSPIRVCapabilities:
		const pipes = C.cl_uint(spirv.CapabilityPipes)
		if own := ask[C.cl_uint](driver); own != nil && a.has(target.Pipes) && softpipes.Serves(d) && !slices.Contains(own, pipes) {
			return answer(q, append(own, pipes)...), true
		}
	case C.CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT:
		return number(target.GenericAddressSpace, C.CL_TRUE)
	case C.CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT:
		return number(target.WorkGroupCollectives, C.CL_TRUE)
	case C.CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
		return number(target.Subgroups, C.CL_TRUE)
	case C.CL_DEVICE_MAX_NUM_SUB_GROUPS:
		return number(target.Subgroups, d.Limits.WorkGroupSize/target.WarpSize)
	case C.CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, C.CL_DEVICE_ATOMIC_FENCE_CAPABILITIES:
		if own := ask[C.cl_bitfield](driver); len(own) == 1 && a.has(target.AtomicScopeDevice) {
			return answer(q, own[0]|C.CL_DEVICE_ATOMIC_ORDER_ACQ_REL|C.CL_DEVICE_ATOMIC_ORDER_SEQ_CST|C.CL_DEVICE_ATOMIC_SCOPE_DEVICE), true
		}
	case C.CL_DEVICE_EXTENSIONS:
		if names := a.names(extension, d.Extensions); names != nil {
			return q.text(strings.Join(append(strings.Fields(askText(driver)), names...), " ")), true
		}
	case C.CL_DEVICE_EXTENSIONS_WITH_VERSION:
		if own := ask[C.cl_name_version](driver); own != nil {
			return answer(q, append(own, withVersion(a.names(extension, d.Extensions), 1)...)...), true
		}
	case C.CL_DEVICE_OPENCL_C_FEATURES:
		if own := ask[C.cl_name_version](driver); own != nil {
			return answer(q, append(own, withVersion(a.names(feature, d.Features), 3)...)...), true
		}
	}
	return 0, false
}

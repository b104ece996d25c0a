package target

import (
	"cmp"
	"slices"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/device"
)

// This file is the one place that decides what a driver does itself, and what oclcc supplies.

// Supplies reports whether oclcc must stand in for a feature, as the driver lacks it in the form that it is given.
func (t *Target) Supplies(f Feature) bool { return !t.Driver.Has(f) }

// SuppliesAtomics reports whether the atomics of OpenCL C 2.0 are made from those of 1.2.
// An order or a scope may be known only at run time, so the driver needs them all.
func (t *Target) SuppliesAtomics() bool {
	return t.Supplies(AtomicOrderAcqRel) || t.Supplies(AtomicOrderSeqCst) || t.Supplies(AtomicScopeDevice)
}

// substitutes are the features that programs have on every device, from OpenCL C 2.0.
var substitutes = [...]Feature{
	GenericAddressSpace, ProgramScopeVariables, WorkGroupCollectives, AtomicOrderAcqRel, AtomicOrderSeqCst, AtomicScopeDevice,
}

// SubGroupFeatures are those that come with sub-groups that oclcc supplies.
var SubGroupFeatures = [...]Feature{
	Subgroups, KhrSubgroups, SubgroupExtendedTypes, SubgroupNonUniformVote, SubgroupBallot, SubgroupNonUniformArithmetic,
	SubgroupShuffle, SubgroupShuffleRelative, SubgroupClusteredReduce, SubgroupRotate,
}

// refuses reports whether a feature is on although some uses of it, or all, are errors. Its macro would then mislead.
func (t *Target) refuses(f Feature) bool {
	switch f {
	case ProgramScopeVariables: // only those that are never written are supplied
		return t.Supplies(f)
	case DeviceEnqueue, EnqueueLocalArgTypes:
		return t.Supplies(DeviceEnqueue) && t.Supplies(GenericAddressSpace)
	case ReadWriteImages, KernelClock, KernelClockScopeDevice, KernelClockScopeWorkGroup, KernelClockScopeSubGroup:
		return t.Portable && t.Supplies(f)
	}
	return false
}

// Suit settles the driver's share of the language, once Portable and SoftwarePipes are set. With a device, it also
// leaves on only what that has and what oclcc supplies. A baseline driver is asked for nothing that can be supplied
// without loss.
func (t *Target) Suit(d *device.Description, baseline bool) {
	t.Driver = t.driverOf(d)
	if baseline {
		for _, f := range append(substitutes[:], ExtendedBitOps, IntegerDotProduct, IntelSubgroups) {
			t.Driver.turn(f, false)
		}
	}
	t.SubGroupSize = t.subGroupSizeOn(d)
	t.UniformWorkGroups = t.UniformWorkGroups || t.Driver.UniformWorkGroups
	t.DeviceFences = d == nil || d.HasFeature(AtomicScopeDevice.String()) || d.IsMesa()
	t.SubGroupsInStep = baseline || d != nil && d.IsPoCL()
	if d == nil {
		return
	}
	t.device, t.LosesAddresses = d, t.Portable && d.IsPoCL()
	t.AddressBits = cmp.Or(d.AddressBits, t.AddressBits)
	t.DeviceVersion = cmp.Or(100*d.OpenCL.Major+10*d.OpenCL.Minor, t.DeviceVersion)
	t.SubGroupPipes = d.Pipes && d.HasExtension(KhrSubgroups.String())
	t.limitTo(d)
	t.on[Pipes] = t.Std >= CL20 && (t.on[Pipes] || t.SoftwarePipes && t.on[Int64]) // a reservation is a ulong
	for _, f := range substitutes {
		t.on[f] = t.Std >= CL20
	}
	switch {
	case t.Std < CL20 && t.SubGroupSize != WarpSize:
	case t.Supplies(Subgroups):
		for _, f := range SubGroupFeatures {
			t.on[f] = true
		}
	default:
		t.on[KhrSubgroups] = true
	}
	t.dropUnfounded()
}

// HasAssembler reports whether the text is for a compiler that is known to take inline assembly: NVIDIA's or AMD's.
func (t *Target) HasAssembler() bool {
	return t.Portable && t.device != nil && (t.device.IsNVIDIA() || t.device.HasExtension(AMDMediaOps.String()))
}

// The values of SubGroupSize, besides 1.
const (
	// WarpSize is the size on NVIDIA's GPUs, whose warps source reaches through PTX.
	WarpSize = 32
	// SizeByDriver leaves it to the macros of the driver that builds the text: a warp, or else one work-item.
	SizeByDriver = 0
)

func (t *Target) subGroupSizeOn(d *device.Description) int {
	switch {
	case t.Portable && d == nil:
		return SizeByDriver
	case t.Portable && d.IsNVIDIA() && t.Supplies(Subgroups):
		return WarpSize
	}
	return 1
}

// driverOf gives the language that the driver takes in the target's form.
func (t *Target) driverOf(d *device.Description) *Target {
	if t.Portable {
		return t.compilerOf(d)
	}
	driver := withFeatures(CL31)
	driver.on[IntelSubgroups], driver.on[AMDMediaOps], driver.on[AMDMediaOps2] = true, true, true
	if d == nil {
		return driver
	}
	driver.limitTo(d)
	driver.UniformWorkGroups = !d.NonUniformWorkGroups
	for f, extension := range spirvExtensions {
		if extension != "" && !d.TakesSPIRVExtension(extension) {
			driver.turn(Feature(f), false)
		}
	}
	return driver
}

// compilerOf gives the language of a driver's own compiler. That is OpenCL C 1.2, which all take, unless a later one
// has something for the program.
func (t *Target) compilerOf(d *device.Description) *Target {
	plain := withFeatures(CL12)
	plain.turn(Subgroups, false)
	if d == nil {
		return plain
	}
	for _, f := range [...]Feature{AMDMediaOps, AMDMediaOps2} {
		plain.on[f] = d.HasExtension(f.String())
	}
	for _, std := range [...]Std{CL30, CL20} {
		if !slices.Contains(d.OpenCLC, device.Version{Major: int(std / 100)}) {
			continue
		}
		later := withFeatures(std)
		later.limitTo(d)
		later.UniformWorkGroups = !d.NonUniformWorkGroups
		hasMore := slices.ContainsFunc(append(substitutes[:], Pipes, ReadWriteImages), later.Has) || d.NonUniformWorkGroups
		if later.Has(Subgroups) || t.Std >= CL20 && hasMore {
			return later
		}
	}
	return plain
}

// spirvExtensions has what a module needs for each feature that oclcc can do without.
var spirvExtensions = [featureCount]string{
	ExtendedBitOps:             "SPV_KHR_bit_instructions",
	IntegerDotProduct:          "SPV_KHR_integer_dot_product",
	WorkGroupUniformArithmetic: "SPV_KHR_uniform_group_instructions",
	IntelSubgroups:             "SPV_INTEL_subgroups",
	SubgroupRotate:             "SPV_KHR_subgroup_rotate",
}

// limitTo leaves on what a device lists.
func (t *Target) limitTo(d *device.Description) {
	t.Set("all", false)
	// The macro of an extension whose functions oclcc lacks would mislead, so only known ones count.
	for _, name := range slices.Concat(d.Extensions, d.Features) {
		if f, known := LookupFeature(name); known {
			t.on[f] = t.allows(f)
		}
	}
	t.on[Int64] = d.HasInt64()
	t.on[Images] = d.Images
	t.on[Pipes] = d.Pipes && t.allows(Pipes)
	t.on[GenericAddressSpace] = d.GenericAddressSpace && t.allows(GenericAddressSpace)
	t.on[Subgroups] = (t.on[Subgroups] || d.SubGroups) && t.allows(Subgroups)
	t.dropUnfounded()
}

// SuitProgram gives a program sub-groups of one work-item where it needs them: when a kernel asks for that size, or
// when it reserves by sub-group and the driver's cannot go their own ways, as they do when a pipe runs out.
func (t *Target) SuitProgram(m *descriptor.Module) {
	if m.SubGroupPipes && t.SubGroupsInStep && !t.Supplies(Subgroups) {
		t.Driver.turn(Subgroups, false)
	}
	if slices.ContainsFunc(m.Kernels, func(k descriptor.Kernel) bool { return k.ReqdSubGroupSize == 1 }) {
		t.SubGroupSize = 1
	}
}

package target

// prerequisites gives the features without which f means nothing (OpenCL C 3.0 section 6.2.1, and each extension).
func prerequisites(f Feature) []Feature {
	switch f {
	case FP64, Int64BaseAtomics, Int64ExtendedAtomics:
		return []Feature{Int64}
	case ImageWrites3D, ReadWriteImages, DepthImages, MSAAImages, MipmapImages, SRGBImageWrites:
		return []Feature{Images}
	case MipmapImageWrites:
		return []Feature{MipmapImages}
	case DeviceEnqueue:
		return []Feature{GenericAddressSpace, ProgramScopeVariables}
	case EnqueueLocalArgTypes:
		return []Feature{DeviceEnqueue}
	case WorkGroupUniformArithmetic:
		return []Feature{WorkGroupCollectives}
	case FP16GlobalAtomicLoadStore, FP16LocalAtomicLoadStore, FP16GlobalAtomicAdd, FP16LocalAtomicAdd,
		FP16GlobalAtomicMinMax, FP16LocalAtomicMinMax:
		return []Feature{FloatAtomics, FP16}
	case FP32GlobalAtomicAdd, FP32LocalAtomicAdd, FP32GlobalAtomicMinMax, FP32LocalAtomicMinMax:
		return []Feature{FloatAtomics}
	case FP64GlobalAtomicAdd, FP64LocalAtomicAdd, FP64GlobalAtomicMinMax, FP64LocalAtomicMinMax:
		return []Feature{FloatAtomics, FP64}
	case KhrSubgroups, IntelSubgroups, SubgroupExtendedTypes, SubgroupNonUniformVote, SubgroupBallot,
		SubgroupNonUniformArithmetic, SubgroupShuffle, SubgroupShuffleRelative, SubgroupClusteredReduce, SubgroupRotate:
		return []Feature{Subgroups}
	case DotProduct4x8, DotProduct4x8Packed:
		return []Feature{IntegerDotProduct}
	case KernelClockScopeDevice, KernelClockScopeWorkGroup:
		return []Feature{KernelClock}
	case KernelClockScopeSubGroup:
		return []Feature{KernelClock, Subgroups}
	}
	return nil
}

// turn turns a feature on with its prerequisites, or off with those that need it.
func (t *Target) turn(f Feature, on bool) {
	if t.on[f] = on && t.allows(f); t.on[f] {
		for _, needed := range prerequisites(f) {
			t.turn(needed, true)
		}
		return
	}
	if f == Subgroups {
		t.on[KhrSubgroups], t.on[IntelSubgroups] = false, false // each implies it
	}
	t.dropUnfounded()
}

// dropUnfounded turns off each feature that lacks a prerequisite.
func (t *Target) dropUnfounded() {
	for f := firstOptional; f < featureCount; f++ {
		for _, needed := range prerequisites(f) {
			if t.on[f] && !t.Has(needed) {
				t.turn(f, false)
			}
		}
	}
}

// allows reports whether the version can have a feature. Any can have an extension.
func (t *Target) allows(f Feature) bool { return t.Std >= features[f].since || isExtension(f) }

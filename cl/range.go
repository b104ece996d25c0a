package cl

import (
	"fmt"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/device"
)

// A Range is the work-items of a launch, as in Global(1920, 1080).Local(16, 8).
type Range struct {
	global, local, offset sizes
	roundsUp              bool
}

// sizes has n dimensions, which may be too many to store.
type sizes struct {
	n      int
	values [3]int
}

func sizesOf(values []int) sizes {
	s := sizes{n: len(values)}
	copy(s.values[:], values)
	return s
}

func (s sizes) String() string { return fmt.Sprint(s.values[:min(s.n, 3)]) }

// Global returns the range with the given size in one, two or three dimensions.
func Global(size ...int) Range { return Range{global: sizesOf(size)} }

// Local returns r with a work-group size. Without one a launch uses the size
// that the kernel requires, or else leaves it to the driver.
func (r Range) Local(size ...int) Range {
	r.local = sizesOf(size)
	return r
}

// Offset returns r with the global id of its first work-item.
func (r Range) Offset(offset ...int) Range {
	r.offset = sizesOf(offset)
	return r
}

// RoundUp returns r with each global size raised, at the launch, to a multiple of the local size or of the one that
// the kernel requires. The kernel must then ignore the work-items beyond its data.
func (r Range) RoundUp() Range {
	r.roundsUp = true
	return r
}

// fit checks the range against a kernel, and supplies a required local size.
func (r *Range) fit(k *descriptor.Kernel, limits *device.Limits) error {
	n := r.global.n
	if n < 1 || n > 3 {
		return refuse(ErrInvalidWorkDimension, "kernel %s: a range has 1 to 3 dimensions, not %d", k.Name, n)
	}
	if r.local.n != 0 && r.local.n != n || r.offset.n != 0 && r.offset.n != n {
		return refuse(ErrInvalidWorkDimension, "kernel %s: the local size and offset must have the global size's %d dimensions", k.Name, n)
	}
	if required := k.ReqdWorkGroupSize; required != [3]int{} {
		if r.local.n == 0 {
			r.local = sizesOf(required[:n])
		}
		given := [3]int{1, 1, 1}
		if copy(given[:], r.local.values[:n]); given != required {
			return refuse(ErrInvalidWorkGroupSize, "kernel %s requires work-groups of %v, not %v", k.Name, required, given)
		}
	}
	groupSize := 1
	for i := range n {
		global, local := r.global.values[i], r.local.values[i]
		if r.roundsUp && global > 0 && local > 0 {
			global += (local - global%local) % local // an overflow is negative, and so refused
			r.global.values[i] = global
		}
		switch {
		case global < 0:
			return refuse(ErrInvalidGlobalWorkSize, "kernel %s: the global size %v is negative", k.Name, r.global)
		case r.offset.values[i] < 0:
			return refuse(ErrInvalidGlobalOffset, "kernel %s: the offset %v is negative", k.Name, r.offset)
		case r.local.n == 0:
		case local <= 0:
			return refuse(ErrInvalidWorkGroupSize, "kernel %s: the local size %v is not positive", k.Name, r.local)
		case local > limits.WorkGroupSize/groupSize:
			return refuse(ErrInvalidWorkGroupSize, "kernel %s: the local size %v exceeds the device's %d work-items", k.Name, r.local, limits.WorkGroupSize)
		case k.UniformWorkGroups && global%local != 0:
			return refuse(ErrInvalidWorkGroupSize, "kernel %s: the local size %v does not divide the global size %v; see Range.RoundUp", k.Name, r.local, r.global)
		default:
			groupSize *= local
		}
	}
	return nil
}

// smallest returns the least of the global sizes, which is 0 for an empty range.
func (r *Range) smallest() int {
	least := r.global.values[0]
	for _, size := range r.global.values[:min(r.global.n, 3)] {
		least = min(least, size)
	}
	return least
}

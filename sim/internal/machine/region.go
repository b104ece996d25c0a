package machine

import (
	"slices"
	"sort"

	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/memory"
	"github.com/oclcc/oclcc/sim/internal/race"
	"github.com/oclcc/oclcc/spirv"
)

// The top bits of a pointer are the tag of its variable or argument, and each of those starts in the middle of its
// addresses. So a pointer keeps its allocation through memory and integers, however far it strays.
//
// Shared virtual memory has the host's addresses, which have no tag. It gets one while it is in a register.
const (
	tagShift = 48
	maxTag   = 1<<(64-tagShift) - 1
)

func tagOf(pointer uint64) int { return int(pointer >> tagShift) }

// addressOf staggers the starts, so that not even a step of a whole tag lands inside a neighbour.
func addressOf(tag int) uint64 { return uint64(tag)<<tagShift | 1<<(tagShift-1) | uint64(tag)<<30 }

// A region is a variable's memory in one launch.
type region struct {
	*variable
	base, size uint64
	// data and set are nil for a tag that stands for no memory. Set is nil too if all counts as set.
	data, set []byte
	// stride is the distance between the copies of two lanes, and 0 if they share one.
	stride     uint64
	isReadOnly bool

	// shadow is nil if there can be no race. The region starts at origin in it.
	shadow *race.Shadow
	origin uint64
	order  int
}

func (r *region) isGlobal() bool { return r.space == spirv.StorageClassCrossWorkgroup }

// forget makes a range of whole elements unset. It also clears it, so that no run depends on what an earlier group left.
func (r *region) forget(from, to uint64) {
	switch clear(r.data[from:to]); {
	case r.set == nil:
	case r.padding == nil:
		clear(r.set[from:to])
	default:
		memory.Repeat(r.set[from:to], r.padding...)
	}
}

// sharedTag gives the region of shared virtual memory that a host's address is in or just past, or 0.
func (l *launch) sharedTag(address uint64) int {
	shared := l.common[l.firstShared:]
	i := sort.Search(len(shared), func(i int) bool { return shared[i].base > address }) - 1
	if i < 0 || address-shared[i].base > shared[i].size {
		return 0
	}
	return l.firstShared + i
}

// fromHost tags a pointer that comes from memory or from an integer.
func (l *launch) fromHost(pointer uint64) uint64 {
	if tagOf(pointer) == 0 && l.sharedTag(pointer) <= maxTag {
		return pointer | uint64(l.sharedTag(pointer))<<tagShift
	}
	return pointer
}

// toHost undoes fromHost.
func (l *launch) toHost(pointer uint64) uint64 {
	if tag := tagOf(pointer); tag >= l.firstShared && tag < len(l.common) {
		return pointer & (1<<tagShift - 1)
	}
	return pointer
}

// regionOf gives the region that a pointer belongs to, or nil, and the pointer's offset there.
func (g *group) regionOf(pointer uint64) (*region, uint64) {
	tag := tagOf(pointer)
	if tag == 0 {
		tag = g.sharedTag(pointer)
	}
	if tag == 0 || tag >= len(g.regions) {
		return nil, 0
	}
	return &g.regions[tag], g.toHost(pointer) - g.regions[tag].base
}

// allocateMemory gives a group its own local and private memory.
func (g *group) allocateMemory() {
	g.regions = slices.Clone(g.common)
	for tag := range g.regions {
		r, size := &g.regions[tag], int(g.regions[tag].size)
		switch {
		case r.space == spirv.StorageClassFunction && r.argument < 0:
			r.stride = max(r.size, 1)
			size = int(r.stride) * g.groupSize
		case r.space == spirv.StorageClassWorkgroup && (r.argument >= 0 || g.kernel.tags[tag]):
			g.locals = append(g.locals, r)
		default:
			continue
		}
		if r.data = make([]byte, size); g.checks(fault.Unset) {
			r.set = make([]byte, size)
		}
		if r.stride == 0 && g.checks(fault.Race) {
			r.shadow, r.order = race.NewShadow(memory.Wrap(r.data), g.mode), localSpace
		}
	}
}

// clearLocalMemory keeps one group from seeing what another left.
func (g *group) clearLocalMemory() {
	for _, r := range g.locals {
		if r.forget(0, r.size); r.shadow != nil {
			r.shadow.Clear()
		}
	}
}

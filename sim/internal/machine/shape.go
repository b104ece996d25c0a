package machine

import (
	"cmp"
	"fmt"
	"math/bits"

	"github.com/oclcc/oclcc/sim/internal/fault"
)

const (
	maxGroups = 1 << 36
	// A group of idealGroupSize spreads the cost of each instruction well, and its registers still fit the nearest cache.
	idealGroupSize = 256
)

// GroupSize returns a local size that divides a global one, unless the kernel requires another.
func (k *Kernel) GroupSize(global [3]uint64) (local [3]uint64) {
	room := uint64(idealGroupSize)
	for i, n := range global {
		for local[i] = max(min(n, room), 1); n%local[i] != 0; {
			local[i]--
		}
		room /= local[i]
		local[i] = cmp.Or(uint64(k.RequiredSize[i]), local[i])
	}
	return local
}

// shape works out the groups.
func (l *launch) shape() error {
	if l.Dimensions < 1 || l.Dimensions > len(l.Global) {
		return fmt.Errorf("a range cannot have %d dimensions", l.Dimensions)
	}
	for i := l.Dimensions; i < len(l.Global); i++ {
		l.Offset[i], l.Global[i], l.Local[i] = 0, 1, 1
	}
	if l.Local[0] == 0 {
		l.Local = l.kernel.GroupSize(l.Global)
	}
	count, size := uint64(1), uint64(1)
	for i, local := range l.Local {
		if size *= local; local == 0 || max(local, size) > MaxGroupSize {
			return fmt.Errorf("the local size %v is not of 1 to %d work-items", l.Local[:l.Dimensions], MaxGroupSize)
		}
		l.groups[i] = l.Global[i]/local + min(l.Global[i]%local, 1)
		var overflow uint64
		if overflow, count = bits.Mul64(count, l.groups[i]); overflow != 0 || count > maxGroups {
			return fmt.Errorf("the global size %v makes more than %d groups", l.Global[:l.Dimensions], uint64(maxGroups))
		}
	}
	l.groupCount, l.groupSize, l.askedLocal = int(count), int(size), l.Local
	return nil
}

// widenGroups runs small groups as larger ones, if the kernel cannot tell. It leaves some for each of many cores, and
// does not ask how many there are, since the groups decide which of several faults comes first.
func (l *launch) widenGroups() {
	const fewestLanes, groupsForCores, mostPrivateBytes = 32, 32, 4 << 10
	room := min(max(uint64(l.groupCount*l.groupSize/groupsForCores), fewestLanes), idealGroupSize)
	if l.knowsGroups || l.groupCount <= 1 || room < 2*uint64(l.groupSize) || l.kernel.PrivateSize > mostPrivateBytes {
		return
	}
	l.groupCount, l.groupSize = 1, 1
	for i, n := range l.Global {
		l.Local[i] = min(n, room)
		l.groups[i], room = (n-1)/l.Local[i]+1, room/l.Local[i]
		l.groupCount, l.groupSize = l.groupCount*int(l.groups[i]), l.groupSize*int(l.Local[i])
	}
}

// locateGroup gives a group's id and local size.
func (l *launch) locateGroup(index int) (id, extent [3]uint64) {
	id = coordinates(uint64(index), l.groups)
	for i, local := range l.Local {
		extent[i] = min(local, l.Global[i]-id[i]*local)
	}
	return id, extent
}

func coordinates(index uint64, size [3]uint64) [3]uint64 {
	return [3]uint64{index % size[0], index / size[0] % size[1], index / size[0] / size[1]}
}

func (l *launch) workItem(group, lane int) fault.WorkItem {
	id, extent := l.locateGroup(group)
	w, local := fault.WorkItem{Dimensions: l.Dimensions}, coordinates(uint64(lane), extent)
	for i, size := range l.askedLocal {
		n := id[i]*l.Local[i] + local[i]
		w.Global[i], w.Group[i], w.Local[i] = l.Offset[i]+n, n/size, n%size
	}
	return w
}

package builds

import (
	"cmp"
	"slices"
)

// A kernel that is built alone costs no time for others that may never run. But each build has a fixed cost, which a
// host that runs them all would pay over and over. So a build takes along other kernels, lightest first, since each
// saves one fixed cost whatever it weighs. Nothing is timed: the same calls give the same parts, which a driver's own
// cache then knows.

// A weight estimates the time that a driver takes to build something. It counts instructions, with calls inlined.
type weight int64

// heaviest keeps a deep tree of calls from overflowing a weight.
const heaviest weight = 1 << 30

// fixedCost returns the weight of a build of nothing. It is that of NVIDIA's driver. Intel's CPU runtime takes a third
// as much, and the rest leans towards hosts that run every kernel, which have nothing to gain and must not lose.
func (s *source) fixedCost() weight {
	if s.Device.IsMesa() {
		return 0 // a millisecond
	}
	return 250
}

// buildsWhole reports whether the driver gains nothing by parts. PoCL makes a kernel's code only as it is launched.
func (s *source) buildsWhole() bool { return s.Device.IsPoCL() || len(s.kernels) == 1 }

// A history is what a host has done with a program so far.
type history struct {
	// paid is the fixed cost of its builds.
	paid weight
	// used and unused count the kernels that it has and has not asked for.
	used, unused int
}

// allowance returns the weight that a build may take along, out of all that is left.
//
// As in renting skis, it is time to buy all that is left once the fixed costs have come to as much. Until then the
// stake is those costs, times the square of the odds that a kernel is in use. A wrong guess costs a host that uses few
// kernels much of its gain, and one that uses many very little.
func (h history) allowance(left weight) weight {
	if left <= h.paid {
		return left
	}
	used, unused := weight(h.used), weight(max(h.unused, 1))
	return 2 * h.paid * used * used / (unused * unused)
}

// passengers returns the kernels that the next build takes along. It is offered those that have no part yet, and drops
// any for which isCached then holds.
func (h history) passengers(c cutter, offered []string, isCached func(kernel string) bool) (taken []string) {
	var left weight
	for _, kernel := range offered {
		left += c.weigh(kernel)
	}
	room := h.allowance(left)
	slices.SortStableFunc(offered, func(a, b string) int { return cmp.Compare(c.weigh(a), c.weigh(b)) })
	for _, kernel := range offered {
		if c.weigh(kernel) > room {
			break
		}
		if !isCached(kernel) {
			taken, room = append(taken, kernel), room-c.weigh(kernel)
		}
	}
	return taken
}

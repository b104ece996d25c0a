package race

import "math/bits"

// A stamp records an access: from the top, its group, the group's time, its [Kind] and its work-item. Zero is none.
type stamp uint64

const (
	itemBits  = 11
	itemMask  = 1<<itemBits - 1
	timeShift = itemBits + 3

	// Copier stands for the work-item in an asynchronous copy. In clocks, the numbers from it on stand for sub-groups,
	// and the last for the whole group.
	Copier     = 1024
	wholeGroup = itemMask
)

func (s stamp) item() int  { return int(s & itemMask) }
func (s stamp) kind() Kind { return Kind(s >> itemBits & 7) }

// A Space is what the groups of a launch share of one address space. Only one group at a time may release or acquire
// at the scope of the device.
type Space struct {
	groupShift   uint
	subGroupSize int
	objects      map[uint64]*clock
}

// NewSpace returns the space of a launch. The bits that it takes to number the groups are not there to count barriers,
// but no launch ends that has enough of both to run out.
func NewSpace(groups uint64, subGroupSize int) *Space {
	return &Space{uint(64 - bits.Len64(groups)), subGroupSize, map[uint64]*clock{}}
}

// An Order knows which accesses to a space happen before the next access of each work-item of one group.
type Order struct {
	*Space
	group, size int
	base        stamp

	// Time passes at each barrier and release. All that the group did before fence is ordered, and all that a
	// sub-group did before its own.
	time, fence uint64
	subFences   []uint64
	// awaited has an entry for each asynchronous copy. Their stamps count down from the last time.
	awaited []bool
	// settled counts the copies before the first that has not been waited for.
	settled int

	// accessed is set once the group has something to release, and isStale by an access that is not atomic. Only then
	// does a release make time pass, which keeps a loop of atomics from changing any clock.
	accessed, isStale bool
	known             *clock
	items             []knowledge // nil until needed
	objects           map[key]*clock
	hasNarrowReleases bool

	agreements    map[cell]*agreement
	lastAgreement *agreement
}

// Start makes o the order of a group that has done nothing yet.
func (o *Order) Start(s *Space, group, size int) {
	*o = Order{Space: s, group: group, size: size, base: stamp(group) << s.groupShift, time: 1, fence: 1}
}

func (o *Order) lastTime() uint64 { return 1<<(o.groupShift-timeShift) - 1 }

func (o *Order) stamp(item int, kind Kind) stamp {
	time := o.time
	if item == Copier {
		time = o.lastTime() - uint64(len(o.awaited)-1)
	}
	return o.base | stamp(time)<<timeShift | stamp(kind)<<itemBits | stamp(item)
}

func (o *Order) isOurs(s stamp) bool { return (s-o.base)>>(o.groupShift&63) == 0 }

// ordersOtherwise reports whether a wait, a sub-group's barrier or an acquire puts an access before a work-item's next.
func (o *Order) ordersOtherwise(s stamp, item int) bool {
	time, subGroup := uint64(s)>>timeShift&o.lastTime(), s.item()/o.subGroupSize
	switch ours := o.isOurs(s); {
	case ours && s.item() == Copier:
		return o.awaited[o.lastTime()-time]
	case s.item() == Copier:
		time = 0
	case ours && o.subFences != nil && item/o.subGroupSize == subGroup && time < o.subFences[subGroup]:
		return true
	}
	group, ownTime := int(s>>o.groupShift), time
	if s.kind()%agreed >= Atomic {
		ownTime-- // it may share its time with the release that follows it
	}
	knows := func(c *clock) bool {
		return ownTime < c.at(actor(group, s.item())) ||
			time < c.at(actor(group, Copier+subGroup)) || time < c.at(actor(group, wholeGroup))
	}
	return knows(o.known) || item < len(o.items) && knows(o.items[item].known)
}

func actor(group, item int) uint64 { return uint64(group)<<itemBits | uint64(item) }

// Barrier orders all that the group has done before all that it will do.
func (o *Order) Barrier() {
	o.time++
	o.fence = o.time
	for i := range o.items {
		o.known, o.items[i].known = o.items[i].known.merge(o.known), nil
	}
}

// SubGroupBarrier is Barrier for the sub-group of the work-items from first up to end.
func (o *Order) SubGroupBarrier(first, end int) {
	if o.subFences == nil {
		o.subFences = make([]uint64, (o.size-1)/o.subGroupSize+1)
	}
	o.time++
	o.subFences[first/o.subGroupSize] = o.time
	if o.items == nil {
		return
	}
	var all *clock
	for _, item := range o.items[first:end] {
		all = all.merge(item.known)
	}
	for i := first; i < end; i++ {
		o.items[i].known = all
	}
}

// StartCopy gives a number to the asynchronous copy that makes the next accesses of [Copier].
func (o *Order) StartCopy() int {
	o.awaited = append(o.awaited, false)
	return len(o.awaited) - 1
}

// AwaitCopy orders a copy before all that the group will do.
func (o *Order) AwaitCopy(number int) {
	for o.awaited[number] = true; o.settled < len(o.awaited) && o.awaited[o.settled]; {
		o.settled++
	}
}

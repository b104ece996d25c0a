package race

// A Sync is the memory order and scope of an atomic operation or a fence.
type Sync struct {
	Acquires, Releases bool
	// Device is set if the scope reaches other groups, and SubGroup if it does not reach other sub-groups.
	Device, SubGroup bool
}

// knowledge is a work-item's clocks. Those in pairs are for the scope of the group, and for that of the device.
type knowledge struct {
	known *clock
	// fenced is what its last release fence leaves for a later atomic write to pass on.
	fenced [2]*clock
	// seen is what its atomic reads have left for a later acquire fence to take.
	seen [2]*clock
}

func (o *Order) knowledge(item int) *knowledge {
	if o.items == nil {
		o.items = make([]knowledge, o.size)
	}
	return &o.items[item]
}

// release gives all that happens before what a work-item does next, as the clock for each scope.
func (o *Order) release(item int, s Sync) (scopes [2]*clock) {
	c := o.known
	if o.items != nil {
		c = o.items[item].known.merge(c)
	}
	if o.isStale {
		o.time, o.isStale = o.time+1, false
	}
	if o.accessed {
		c = c.with(actor(o.group, wholeGroup), o.fence).with(actor(o.group, item), o.time)
		if subGroup := item / o.subGroupSize; o.subFences != nil {
			c = c.with(actor(o.group, Copier+subGroup), o.subFences[subGroup])
		}
	}
	if s.Device {
		return [2]*clock{c, c}
	}
	return [2]*clock{c, nil}
}

func (k *knowledge) acquire(scopes [2]*clock, s Sync) {
	if s.Device {
		k.known = scopes[1].merge(k.known)
	}
	k.known = k.known.merge(scopes[0])
}

func mergeScopes(a, b [2]*clock) [2]*clock {
	if a[0] == a[1] && b[0] == b[1] {
		both := a[0].merge(b[0])
		return [2]*clock{both, both}
	}
	return [2]*clock{a[0].merge(b[0]), a[1].merge(b[1])}
}

// Fence is a work-item's memory fence.
func (o *Order) Fence(item int, s Sync) {
	k := o.knowledge(item)
	if s.Acquires {
		k.acquire(k.seen, s)
	}
	if s.Releases {
		k.fenced = mergeScopes(o.release(item, s), k.fenced)
	}
}

// An Object is an atomic variable.
type Object struct {
	Address uint64
	// Shared is set if other groups can reach it.
	Shared bool
}

// A key names what has been released to an object within a group. The sub-group counts from 1, and is 0 for them all.
type key struct {
	address  uint64
	subGroup int
}

func (o *Order) releasedTo(object Object, item int) (scopes [2]*clock) {
	if scopes[0] = o.objects[key{object.Address, 0}]; o.hasNarrowReleases {
		scopes[0] = o.objects[key{object.Address, 1 + item/o.subGroupSize}].merge(scopes[0])
	}
	if object.Shared {
		scopes[1] = o.Space.objects[object.Address]
	}
	return scopes
}

// Observe follows a work-item's atomic read.
func (o *Order) Observe(item int, object Object, s Sync) {
	scopes := o.releasedTo(object, item)
	if scopes == [2]*clock{} {
		return
	}
	k := o.knowledge(item)
	if k.seen = mergeScopes(scopes, k.seen); s.Acquires {
		k.acquire(scopes, s)
	}
}

// Publish follows a work-item's atomic write.
func (o *Order) Publish(item int, object Object, s Sync) {
	var scopes [2]*clock
	if o.items != nil {
		scopes = o.items[item].fenced
	}
	if s.Releases {
		scopes = mergeScopes(o.release(item, s), scopes)
	}
	if scopes[0] == nil {
		return
	}
	if o.objects == nil {
		o.objects = map[key]*clock{}
	}
	scopes = mergeScopes(scopes, o.releasedTo(object, item))
	to := key{address: object.Address}
	if s.SubGroup {
		to.subGroup, o.hasNarrowReleases = 1+item/o.subGroupSize, true
	}
	if o.objects[to] = scopes[0]; object.Shared && scopes[1] != nil {
		o.Space.objects[object.Address] = scopes[1]
	}
}

package race

import "math/bits"

// A clock maps actors to times: what each did before its time is known to have happened. It is an immutable Patricia
// tree (Okasaki and Gill, 1998), so merging a clock with one that grew from it costs only their difference. Nil is
// the empty clock.
type clock struct {
	// prefix is the actor of a leaf, and otherwise the bits above branch that all actors below share.
	prefix, branch uint64
	time           uint64
	children       [2]*clock
}

func (c *clock) side(actor uint64) uint64 { return min(actor&c.branch, 1) }

func (c *clock) at(actor uint64) uint64 {
	for c != nil && c.branch != 0 {
		c = c.children[c.side(actor)]
	}
	if c == nil || c.prefix != actor {
		return 0
	}
	return c.time
}

func (c *clock) with(actor, time uint64) *clock {
	if c.at(actor) >= time {
		return c
	}
	return c.merge(&clock{prefix: actor, time: time})
}

// merge gives the later time for each actor. It gives c or d itself where that has them all.
func (c *clock) merge(d *clock) *clock {
	switch {
	case c == d || d == nil:
		return c
	case c == nil:
		return d
	case c.branch < d.branch:
		c, d = d, c
	}
	if differs := uint64(1) << bits.Len64(c.prefix^d.prefix) >> 1; differs > c.branch {
		parent := &clock{prefix: c.prefix &^ (2*differs - 1), branch: differs}
		parent.children[parent.side(c.prefix)], parent.children[parent.side(d.prefix)] = c, d
		return parent
	}
	if c.branch == 0 && c.time < d.time {
		return d
	}
	children := c.children
	if c.branch > d.branch {
		side := c.side(d.prefix)
		children[side] = children[side].merge(d)
	} else {
		children = [2]*clock{children[0].merge(d.children[0]), children[1].merge(d.children[1])}
	}
	switch {
	case c.has(children):
		return c
	case d.has(children):
		return d
	}
	return &clock{prefix: c.prefix, branch: c.branch, children: children}
}

func (c *clock) has(children [2]*clock) bool {
	return c.children[0] == children[0] && c.children[1] == children[1]
}

package machine

import (
	"fmt"

	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/race"
)

// A group is the state of one work-group. A goroutine keeps it for one group after another.
type group struct {
	*launch
	registers []register
	activity
	schedule
	// err stops the group. It is fault if a check has found one.
	err   error
	fault *fault.Fault
	site  site

	index, size int
	// id is the group's own, and extent its local size, which is smaller at the edge of a range.
	id, extent [3]uint64

	hasTurn, hasPassed bool
	// isForced lets the active lanes through a meeting without the others.
	isForced bool

	regions      []region
	locals       []*region
	orders       [spaces]race.Order
	copies       []asyncCopy
	reservations []reservation

	// These are room for one instruction.
	scratch, offsets []uint64
	single           [1]uint64
	bytes            []byte
	copyOffsets      [2][copiesAtOnce]uint64
	tracked          race.Access
	ways             []laneSet
}

func (l *launch) newGroup() *group {
	g := &group{launch: l, registers: make([]register, len(l.lasting))}
	g.scratch, g.offsets = g.newColumn(), g.newColumn()
	for r, lasts := range l.lasting {
		g.registers[r] = register{isUniform: true, lasts: lasts}
	}
	for r, bits := range l.constants {
		g.registers[r].one[0] = bits
	}
	if l.checks(fault.Unset) {
		fill(g.scratch, ^uint64(0))
		g.taint(unset, 0, g.scratch, 0)
	}
	for i, parameter := range l.parameters {
		for j, r := range parameter {
			g.registers[r].one[0] = l.argument(i, j)
		}
	}
	g.allocateMemory()
	return g
}

func (g *group) runShare(share int) (err error) {
	for i, end := share*g.share, min((share+1)*g.share, g.groupCount); i < end && err == nil; i++ {
		err = g.run(i)
	}
	return err
}

func (g *group) run(index int) error {
	g.index, g.err, g.hasTurn = index, nil, false
	g.id, g.extent = g.locateGroup(index)
	g.size = int(g.extent[0] * g.extent[1] * g.extent[2])
	if g.mode == race.Traced && !g.takeTurn() {
		return g.err
	}
	for i := range g.orders {
		g.orders[i].Start(g.spaces[i], index, g.size)
	}
	g.copies, g.reservations = g.copies[:0], g.reservations[:0]
	g.clearLocalMemory()
	if g.execute(); g.err == nil {
		g.checkCopiesAwaited()
		g.checkReservationsCommitted()
	}
	return g.err
}

// fail stops the group with a fault at the current site, to which the caller may add. It reports false if the check is
// off, or if the group has stopped already.
func (g *group) fail(check fault.Check, lane int, format string, args ...any) bool {
	if g.err != nil || !g.checks(check) {
		return false
	}
	g.fault = &fault.Fault{
		Check: check, Message: fmt.Sprintf(format, args...),
		Kernel: g.kernel.Name, Item: g.workItem(g.index, lane), Stack: g.stack(g.site),
	}
	g.err = g.fault
	return true
}

// room gives n bytes for the current instruction.
func (g *group) room(n int) []byte {
	if len(g.bytes) < n {
		g.bytes = make([]byte, n)
	}
	return g.bytes[:n]
}

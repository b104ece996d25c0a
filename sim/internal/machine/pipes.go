package machine

import (
	"fmt"

	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/sim/internal/pipe"
	"github.com/oclcc/oclcc/spirv"
)

// A reservation's id is its index among those of the group, plus one.
type reservation struct {
	*pipe.Reservation
	variable              *variable
	lane                  int
	reservedAt, committed site
}

func (r *reservation) String() string {
	return fmt.Sprintf("a reservation of %s in %v", plural(int64(r.Len()), "packet"), r.variable)
}

// pipeFailure is the -1 of a read or write that moved no packet.
const pipeFailure = 1<<32 - 1

// A pipeCall is a pipe instruction in one lane. Its arguments follow the pipe.
type pipeCall struct {
	*group
	pipe      *pipe.Pipe
	variable  *variable
	end       pipe.End
	lane      int
	arguments []reg
}

func (p pipeCall) argument(i int) uint64 { return p.at(p.arguments[i], p.lane) }

func (c *compiler) pipe(in spirv.Instruction) (value, bool) {
	switch in.Op() {
	case spirv.OpReadPipe:
		c.target(in[4])
		return c.pipeCall(in[3:], pipeCall.read), true
	case spirv.OpWritePipe:
		needed := c.neededOfPacket(in[4], in[5])
		return c.pipeCall(in[3:], func(p pipeCall) uint64 { return p.write(needed) }), true
	case spirv.OpReservedReadPipe:
		c.target(in[6])
		return c.pipeCall(in[3:], func(p pipeCall) uint64 { return p.accessReserved(nil) }), true
	case spirv.OpReservedWritePipe:
		needed := c.neededOfPacket(in[6], in[7])
		return c.pipeCall(in[3:], func(p pipeCall) uint64 { return p.accessReserved(needed) }), true
	case spirv.OpReserveReadPipePackets, spirv.OpReserveWritePipePackets:
		return c.pipeCall(in[3:], pipeCall.reserve), true
	case spirv.OpCommitReadPipe, spirv.OpCommitWritePipe:
		return c.pipeCall(in[1:], pipeCall.commit), true
	case spirv.OpGroupReserveReadPipePackets, spirv.OpGroupReserveWritePipePackets:
		return c.groupPipeCall("reservation", in[3:], pipeCall.reserve), true
	case spirv.OpGroupCommitReadPipe, spirv.OpGroupCommitWritePipe:
		return c.groupPipeCall("commit", in[1:], pipeCall.commit), true
	case spirv.OpGetNumPipePackets:
		return c.pipeCall(in[3:], func(p pipeCall) uint64 { return uint64(p.pipe.Count()) }), true
	case spirv.OpGetMaxPipePackets:
		return value{c.mapLanes(c.scalar(in[3]), func(g *group, i uint64) uint64 { return uint64(g.Arguments[i].Pipe.Capacity()) })}, true
	case spirv.OpIsValidReserveId:
		return value{c.mapLanes(c.scalar(in[3]), func(g *group, id uint64) uint64 { return number.Bool(g.reservation(id) != nil) })}, true
	}
	return nil, false
}

func (c *compiler) neededOfPacket(pointer, size spirv.ID) []span {
	bytes := int(c.constants[c.scalar(size)])
	if t := c.pointee(pointer); t.size == bytes {
		return c.neededOf(t)
	}
	return []span{{0, bytes}}
}

// pipeCall takes a pipe, the arguments, and the size and alignment of a packet.
func (c *compiler) pipeCall(ids []spirv.ID, call func(pipeCall) uint64) value {
	c.observesOrder = true
	return c.emit(1, c.values(ids[:len(ids)-1]), func(g *group, in *instruction) {
		results := g.output(in.out[0])
		g.startPipeCall(in)
		for lane := range g.lanes() {
			results[lane] = g.callPipe(in, lane, call)
		}
	})
}

// groupPipeCall takes a scope before those, and makes one call for each team.
func (c *compiler) groupPipeCall(what string, ids []spirv.ID, call func(pipeCall) uint64) value {
	scope, operands := c.scope(ids[0]), c.values(ids[1:len(ids)-1])
	c.observesOrder = true
	c.meet(scope, what, operands...)
	return c.emit(1, operands, func(g *group, in *instruction) {
		results := g.output(in.out[0])
		g.startPipeCall(in)
		for team, first := range g.teams(scope) {
			fill(results[first:team.to], g.callPipe(in, first, call))
		}
	})
}

func (g *group) startPipeCall(in *instruction) {
	for _, r := range in.in {
		g.mustBeSet(r, "is an argument of a pipe function")
	}
	g.polling += fruitfulPoll
	g.takeTurn()
}

func (g *group) callPipe(in *instruction, lane int, call func(pipeCall) uint64) uint64 {
	i := g.at(in.in[0], lane)
	p := pipeCall{g, g.Arguments[i].Pipe, g.tagged[g.parameterTag(int(i))], pipe.End(g.kernel.Parameters[i].Access), lane, in.in[1:]}
	if size := p.argument(len(p.arguments) - 1); size != uint64(p.pipe.PacketSize()) {
		g.fail(fault.Pipe, lane, "the kernel's packets have %s, but those of %v have %d",
			plural(int64(size), "byte"), p.variable, p.pipe.PacketSize())
	}
	return call(p)
}

func (p pipeCall) read() uint64 {
	packet := p.room(p.pipe.PacketSize())
	if p.pipe.Read(packet) == 0 {
		return p.refused(pipeFailure)
	}
	p.group.write(p.lane, p.argument(0), packet)
	return 0
}

func (p pipeCall) write(needed []span) uint64 {
	if p.pipe.Write(p.packetAt(p.argument(0), needed)) == 0 {
		return p.refused(pipeFailure)
	}
	return 0
}

// refused gives the result of a call that must wait for another work-item, and so may be part of a spin.
func (p pipeCall) refused(result uint64) uint64 {
	p.polling += max(fruitlessPoll/p.count, 1)
	return result
}

// packetAt gives the bytes that are to be written.
func (p pipeCall) packetAt(pointer uint64, needed []span) []byte {
	packet, _ := p.group.read(p.lane, pointer, uint64(p.pipe.PacketSize()))
	if packet.lacks(needed...) {
		p.failUnset(p.lane, 0, fmt.Sprintf("is written to %v", p.variable))
	}
	return packet.data
}

func (p pipeCall) reserve() uint64 {
	r := p.pipe.Reserve(p.end, int(int32(p.argument(0))))
	if r == nil {
		return p.refused(0)
	}
	p.reservations = append(p.reservations, reservation{Reservation: r, variable: p.variable, lane: p.lane, reservedAt: p.site})
	return uint64(len(p.reservations))
}

func (g *group) reservation(id uint64) *reservation {
	if id-1 < uint64(len(g.reservations)) {
		return &g.reservations[id-1]
	}
	return nil
}

// open gives the reservation that is the call's first argument, or nil after a fault if it cannot be used.
func (p pipeCall) open(use string) *reservation {
	switch r := p.reservation(p.argument(0)); {
	case r == nil:
		p.fail(fault.Pipe, p.lane, "a reservation that is not valid is %s with %v", use, p.variable)
	case r.committed != 0:
		p.failPipe(r.committed, "it was committed here", "%v is %s after its commit", r, use)
	case r.Pipe != p.pipe || r.End != p.end:
		p.failPipe(r.reservedAt, reservedHere, "%v is %s with %v", r, use, p.variable)
	default:
		return r
	}
	return nil
}

const reservedHere = "it was reserved here"

func (p pipeCall) failPipe(related site, note, format string, args ...any) {
	if p.fail(fault.Pipe, p.lane, format, args...) {
		p.fault.Related = &fault.Related{Message: note, Stack: p.stack(related)}
	}
}

func (p pipeCall) accessReserved(needed []span) uint64 {
	r, index := p.open("used"), p.argument(1)
	switch {
	case r == nil:
		return pipeFailure
	case index >= uint64(r.Len()):
		p.failPipe(r.reservedAt, reservedHere, "index %d is outside %v", int32(index), r)
		return pipeFailure
	case p.end == pipe.Reader:
		p.group.write(p.lane, p.argument(2), r.Packet(int(index)))
	default:
		copy(r.Packet(int(index)), p.packetAt(p.argument(2), needed))
	}
	return 0
}

func (p pipeCall) commit() uint64 {
	// Programs commit a failed reservation so that a whole group reaches the call, and drivers allow it.
	if p.reservation(p.argument(0)) == nil {
		return 0
	}
	if r := p.open("committed"); r != nil {
		if index := r.FirstUnused(); index >= 0 && p.end == pipe.Writer {
			p.failPipe(r.reservedAt, reservedHere, "%v is committed with packet %d not written", r, index)
		}
		r.committed = p.site
		r.Commit()
	}
	return 0
}

func (g *group) checkReservationsCommitted() {
	for _, r := range g.reservations {
		if r.committed == 0 {
			g.site = r.reservedAt
			g.fail(fault.Pipe, r.lane, "%v is never committed", &r)
		}
	}
}

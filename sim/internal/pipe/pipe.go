package pipe

import (
	"slices"
	"sync"
)

// An End is the reading or the writing end of a pipe.
type End int

// The ends.
const (
	Reader End = iota
	Writer
)

// A Pipe is safe for concurrent use.
type Pipe struct {
	packetSize, capacity int

	mu   sync.Mutex
	data []byte
	ends [2]end
}

// end counts the packets that have ever passed one end.
type end struct {
	reserved int
	// open holds the reservations from the oldest that is not committed. The other end sees none of their packets.
	open []*Reservation
}

func (e *end) committed() int {
	if len(e.open) > 0 {
		return e.open[0].first
	}
	return e.reserved
}

// A Reservation is a run of packets that one work-item or group may read, or must write.
type Reservation struct {
	Pipe *Pipe
	End  End

	first     int
	used      []bool
	committed bool
}

// New returns an empty pipe with room for capacity packets.
func New(packetSize, capacity int) *Pipe {
	return &Pipe{packetSize: packetSize, capacity: capacity, data: make([]byte, packetSize*capacity)}
}

// PacketSize returns the size of a packet in bytes.
func (p *Pipe) PacketSize() int { return p.packetSize }

// Capacity returns the most packets that the pipe can hold.
func (p *Pipe) Capacity() int { return p.capacity }

// Count returns the number of packets that can be read.
func (p *Pipe) Count() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.available(Reader)
}

func (p *Pipe) available(e End) int {
	if e == Reader {
		return p.ends[Writer].committed() - p.ends[Reader].reserved
	}
	return p.capacity + p.ends[Reader].committed() - p.ends[Writer].reserved
}

// Reset empties the pipe.
func (p *Pipe) Reset() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ends = [2]end{}
}

// Read takes as many whole packets as the pipe has and packets can hold, and returns their number.
func (p *Pipe) Read(packets []byte) int {
	return p.transfer(Reader, packets, func(outside, slot []byte) { copy(outside, slot) })
}

// Write adds as many of the packets as there is room for, and returns their number.
func (p *Pipe) Write(packets []byte) int {
	return p.transfer(Writer, packets, func(outside, slot []byte) { copy(slot, outside) })
}

func (p *Pipe) transfer(e End, packets []byte, move func(outside, slot []byte)) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	count := min(len(packets)/p.packetSize, p.available(e))
	for i := range count {
		move(packets[i*p.packetSize:][:p.packetSize], p.slot(p.ends[e].reserved+i))
	}
	p.ends[e].reserved += count
	return count
}

func (p *Pipe) slot(ticket int) []byte {
	return p.data[ticket%p.capacity*p.packetSize:][:p.packetSize]
}

// Reserve returns count packets at one end, or nil if there are not so many or count is zero.
func (p *Pipe) Reserve(e End, count int) *Reservation {
	p.mu.Lock()
	defer p.mu.Unlock()
	if count <= 0 || count > p.available(e) {
		return nil
	}
	end := &p.ends[e]
	r := &Reservation{Pipe: p, End: e, first: end.reserved, used: make([]bool, count)}
	end.open, end.reserved = append(end.open, r), end.reserved+count
	return r
}

// Checkpoint returns a function that undoes all that is done at one end from now on.
func (p *Pipe) Checkpoint(e End) (undo func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	saved := end{p.ends[e].reserved, slices.Clone(p.ends[e].open)}
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.ends[e] = saved
	}
}

// Len returns the number of packets.
func (r *Reservation) Len() int { return len(r.used) }

// Packet returns the bytes of a packet, and counts it as used.
func (r *Reservation) Packet(index int) []byte {
	r.used[index] = true
	return r.Pipe.slot(r.first + index)
}

// FirstUnused returns the index of the first packet that was never asked for, or -1.
func (r *Reservation) FirstUnused() int { return slices.Index(r.used, false) }

// Commit hands the packets to the other end, as soon as all earlier reservations are committed too.
func (r *Reservation) Commit() {
	r.Pipe.mu.Lock()
	defer r.Pipe.mu.Unlock()
	r.committed = true
	for end := &r.Pipe.ends[r.End]; len(end.open) > 0 && end.open[0].committed; {
		end.open = end.open[1:]
	}
}

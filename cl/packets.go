package cl

import (
	"errors"
	"fmt"

	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/pipebuf"
)

// The errors of [Pipe.Write].
var (
	ErrPipeFull  = errors.New("the pipe has too little room")
	ErrPipeStuck = errors.New("the pipe has a reservation that was never committed")
)

// A PipeState counts the packets in a pipe.
type PipeState struct {
	// Ready can be read, and there is room to write Free more.
	Ready, Free int
	// Writing and Reading were reserved and never committed, which blocks the pipe. A driver's own pipe does not tell.
	Writing, Reading int
}

// A port is the host's way into one kind of pipe. Each method blocks.
type port interface {
	state() (PipeState, error)
	// move transfers exactly the packets of data, which state has shown to be possible.
	move(direction driver.Direction, data []byte) error
	reset() error
}

// visit calls f once the events are complete, while no other call on the host uses the pipe.
func (p *Pipe[T]) visit(q *Queue, wait []*Event, f func(port) error) error {
	if err := p.base().acquire(); err != nil {
		return err
	}
	defer p.release()
	// The lock must not be held over a wait that another call might end.
	if len(wait) > 0 {
		if _, err := q.begin(wait).block().enqueue(&driver.Marker{}); err != nil {
			return err
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	at := pipeOnQueue{p, q, p.packetSize, p.capacity}
	switch {
	case !p.Native():
		return f(&softwarePort{pipeOnQueue: at})
	case p.ctx.device.IsSimulator():
		return f(directPort{at})
	}
	return f(kernelPort{at})
}

// State counts the pipe's packets.
func (p *Pipe[T]) State(q *Queue, wait ...*Event) (state PipeState, err error) {
	err = p.visit(q, wait, func(pipe port) (err error) {
		state, err = pipe.state()
		return err
	})
	return state, err
}

// Len returns the number of packets that can be read.
func (p *Pipe[T]) Len(q *Queue, wait ...*Event) (int, error) {
	state, err := p.State(q, wait...)
	return state.Ready, err
}

// Write adds all the packets in order or, with [ErrPipeFull] or [ErrPipeStuck], none.
func (p *Pipe[T]) Write(q *Queue, packets []T, wait ...*Event) error {
	if err := p.checkTyped(); err != nil {
		return err
	}
	return p.WriteBytes(q, bytesOf(packets), wait...)
}

// WriteBytes is [Pipe.Write] for the bytes of whole packets.
func (p *Pipe[T]) WriteBytes(q *Queue, packets []byte, wait ...*Event) error {
	return p.visit(q, wait, func(pipe port) error {
		state, err := pipe.state()
		switch n := len(packets) / p.packetSize; {
		case err != nil:
			return err
		case len(packets)%p.packetSize != 0:
			return refuse(ErrInvalidValue, "%d bytes are no whole number of packets of %d", len(packets), p.packetSize)
		case n == 0:
			return nil
		case state.Writing > 0:
			return fmt.Errorf("%w, so nothing written after it can be read; reset the pipe", ErrPipeStuck)
		case n > state.Free:
			return fmt.Errorf("%w: it can take %d more packets, not %d", ErrPipeFull, state.Free, n)
		}
		return pipe.move(driver.Write, packets)
	})
}

// Read takes the oldest packets, as many as there are and dst holds, and returns their number.
func (p *Pipe[T]) Read(q *Queue, dst []T, wait ...*Event) (int, error) {
	if err := p.checkTyped(); err != nil {
		return 0, err
	}
	return p.take(q, wait, func(ready int) []byte { return bytesOf(dst[:min(ready, len(dst))]) })
}

// ReadAll takes all the packets, oldest first.
func (p *Pipe[T]) ReadAll(q *Queue, wait ...*Event) ([]T, error) {
	if err := p.checkTyped(); err != nil {
		return nil, err
	}
	var packets []T
	n, err := p.take(q, wait, func(ready int) []byte {
		packets = make([]T, ready)
		return bytesOf(packets)
	})
	return packets[:n], err
}

// ReadBytes is [Pipe.Read] into bytes. It too returns a number of packets.
func (p *Pipe[T]) ReadBytes(q *Queue, dst []byte, wait ...*Event) (int, error) {
	return p.take(q, wait, func(ready int) []byte { return dst[:min(ready, len(dst)/p.packetSize)*p.packetSize] })
}

// take fills the memory that room gives for the packets that are ready.
func (p *Pipe[T]) take(q *Queue, wait []*Event, room func(ready int) []byte) (n int, err error) {
	err = p.visit(q, wait, func(pipe port) error {
		state, err := pipe.state()
		if err != nil {
			return err
		}
		if data := room(state.Ready); len(data) > 0 {
			if err = pipe.move(driver.Read, data); err == nil {
				n = len(data) / p.packetSize
			}
		}
		return err
	})
	return n, err
}

// Reset empties the pipe, and drops any reservation that was never committed. A real driver's own pipe cannot drop
// one, which is [ErrPipeStuck].
func (p *Pipe[T]) Reset(q *Queue, wait ...*Event) error { return p.visit(q, wait, port.reset) }

func (p *Pipe[T]) checkTyped() error {
	if p.packet() == nil {
		return refuse(ErrInvalidValue, "an untyped pipe takes ReadBytes and WriteBytes")
	}
	return nil
}

// A pipeOnQueue is what every port works with.
type pipeOnQueue struct {
	pipe                 pipeArg
	queue                *Queue
	packetSize, capacity int
}

// A softwarePort edits a copy of the pipe's header, which state fetches.
type softwarePort struct {
	pipeOnQueue
	header   []byte
	counters pipebuf.State
}

func (s *softwarePort) transfer(c *command, direction driver.Direction, offset int64, data []byte) (*Event, error) {
	return c.enqueue(&driver.Transfer{Direction: direction, Buffer: use[driver.Buffer](c, s.pipe), Offset: int(offset), Host: data})
}

func (s *softwarePort) transferHeader(direction driver.Direction, wait ...*Event) error {
	_, err := s.transfer(s.queue.begin(wait).block(), direction, 0, s.header)
	return err
}

func (s *softwarePort) state() (_ PipeState, err error) {
	s.header = make([]byte, pipebuf.HeaderSize)
	if err = s.transferHeader(driver.Read); err != nil {
		return PipeState{}, err
	}
	if s.counters, err = pipebuf.ReadState(s.header, s.packetSize, s.capacity); err != nil {
		return PipeState{}, err
	}
	return PipeState{
		Ready: s.counters.Available(pipebuf.Readers), Free: s.counters.Available(pipebuf.Writers),
		Writing: s.counters.Uncommitted(pipebuf.Writers), Reading: s.counters.Uncommitted(pipebuf.Readers),
	}, nil
}

func (s *softwarePort) move(direction driver.Direction, data []byte) error {
	side := pipebuf.Readers
	if direction == driver.Write {
		side = pipebuf.Writers
	}
	_, spans := s.counters.Move(side, len(data)/s.packetSize)
	// Only the header's transfer blocks, since each wait costs as much as many packets.
	var copies []*Event
	for _, span := range spans {
		if span.Size == 0 {
			break
		}
		copied, err := s.transfer(s.queue.begin(nil), direction, span.Offset, data[:span.Size])
		if err != nil {
			return errors.Join(err, Wait(copies...))
		}
		defer copied.Close()
		copies, data = append(copies, copied), data[span.Size:]
	}
	if err := s.transferHeader(driver.Write, copies...); err != nil {
		_ = Wait(copies...) // the caller's memory must be free of them
		return err
	}
	return nil
}

func (s *softwarePort) reset() error { return s.startAfter(0) }

// startAfter writes the header of an empty pipe through which some packets have passed.
func (s *softwarePort) startAfter(passed uint32) (err error) {
	if s.header, err = pipebuf.HeaderAfter(s.packetSize, s.capacity, passed, &s.pipe.base().ctx.device.Description); err != nil {
		return err
	}
	return s.transferHeader(driver.Write)
}

// A directPort reaches into the simulator's pipes.
type directPort struct{ pipeOnQueue }

func (d directPort) transfer(direction driver.Direction, data []byte) (*driver.TransferPackets, error) {
	c := d.queue.begin(nil).block()
	t := &driver.TransferPackets{Direction: direction, Pipe: use[driver.Pipe](c, d.pipe), Host: data}
	_, err := c.enqueue(t)
	return t, err
}

func (d directPort) state() (PipeState, error) {
	t, err := d.transfer(driver.Read, nil)
	return PipeState{Ready: t.Held, Free: d.capacity - t.Held}, err
}

func (d directPort) move(direction driver.Direction, data []byte) error {
	t, err := d.transfer(direction, data)
	if err == nil && t.Moved*d.packetSize != len(data) {
		return ErrPipeStuck
	}
	return err
}

func (d directPort) reset() error {
	c := d.queue.begin(nil).block()
	_, err := c.enqueue(&driver.ResetPipe{Pipe: use[driver.Pipe](c, d.pipe)})
	return err
}

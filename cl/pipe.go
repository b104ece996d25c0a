package cl

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"sync"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/pipebuf"
)

// A Pipe is a queue of packets that kernels write and read. It is the driver's
// or a software pipe on a buffer, as the context's [Form] says.
//
// The host can count, write and read its packets too. Those calls block, and as
// with a buffer, no kernel may use the pipe while they run: on another queue,
// or one that is out of order, pass its launches' events for them to wait on.
type Pipe[T any] struct {
	object
	mode                 descriptor.PipeMode
	packetSize, capacity int
	// mu makes one step of each of the host's calls.
	mu sync.Mutex
}

// Untyped is the packet type of a pipe that is checked by its packets' size alone.
type Untyped struct{}

// A PipeOption changes what [NewPipe] makes.
type PipeOption func(*pipeConfig)

type pipeConfig struct{ passed uint32 }

// StartAfter makes a software pipe count as though some packets had already
// passed through it, so that a test can make its counters wrap around.
func StartAfter(packets uint32) PipeOption { return func(c *pipeConfig) { c.passed = packets } }

// NewPipe returns an empty pipe that holds up to capacity packets.
func NewPipe[T any](c *Context, capacity int, options ...PipeOption) (*Pipe[T], error) {
	if err := checkPlain(reflect.TypeFor[T]()); err != nil {
		return nil, err
	}
	return newPipe[T](c, sizeOf[T](), capacity, options)
}

// NewUntypedPipe is [NewPipe] for packets whose size is known only at run time.
func NewUntypedPipe(c *Context, packetSize, capacity int, options ...PipeOption) (*Pipe[Untyped], error) {
	return newPipe[Untyped](c, packetSize, capacity, options)
}

func newPipe[T any](c *Context, packetSize, capacity int, options []PipeOption) (*Pipe[T], error) {
	if err := c.base().acquire(); err != nil {
		return nil, err
	}
	defer c.release()
	var config pipeConfig
	for _, option := range options {
		option(&config)
	}
	size, err := pipebuf.Size(packetSize, capacity)
	if err != nil {
		return nil, refuse(ErrInvalidPipeSize, "%v", err)
	}
	if limit := min(c.device.Limits.BufferSize, math.MaxInt); size > limit {
		return nil, refuse(ErrInvalidPipeSize, "%d packets of %d bytes exceed the device's largest buffer, of %d bytes", capacity, packetSize, limit)
	}
	p := &Pipe[T]{mode: c.settlePipes(descriptor.NoPipes), packetSize: packetSize, capacity: capacity}
	var impl driver.Object
	if p.mode == descriptor.NativePipes {
		impl, err = c.driver().NewPipe(c.device.roomForPacket(packetSize, capacity), capacity)
	} else {
		impl, err = c.driver().NewBuffer(driver.ReadWrite, int(size), nil)
	}
	if err != nil {
		return nil, fmt.Errorf("a pipe of %d packets of %d bytes: %w", capacity, packetSize, err)
	}
	p.initCollected(c, "pipe", impl, nil)
	if p.mode == descriptor.SoftwarePipes {
		if err := c.withOwnQueue(func(q *Queue) error {
			return (&softwarePort{pipeOnQueue: pipeOnQueue{p, q, packetSize, capacity}}).startAfter(config.passed)
		}); err != nil {
			return nil, errors.Join(err, p.Close())
		}
	}
	return p, nil
}

// roomForPacket returns the packet size to give the driver. Intel's CPU runtime goes round a ring of one slot more
// than it allocates, which damages the heap, and takes the size of a slot from the kernel. So there the packets share
// the cost of that slot.
func (d *Device) roomForPacket(packetSize, capacity int) int {
	if d.IsIntelCPU() {
		return packetSize + (packetSize+capacity-1)/capacity
	}
	return packetSize
}

// Cap returns the number of packets that the pipe can hold.
func (p *Pipe[T]) Cap() int { return p.capacity }

// PacketSize returns the bytes in a packet.
func (p *Pipe[T]) PacketSize() int { return p.packetSize }

// Native reports whether the pipe is the driver's own.
func (p *Pipe[T]) Native() bool { return p.mode == descriptor.NativePipes }

func (p *Pipe[T]) packets() (descriptor.PipeMode, int) { return p.mode, p.packetSize }

func (*Pipe[T]) packet() reflect.Type {
	if t := reflect.TypeFor[T](); t != reflect.TypeFor[Untyped]() {
		return t
	}
	return nil
}

// Close releases the pipe once its launches are done.
func (p *Pipe[T]) Close() error { return p.base().close() }

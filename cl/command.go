package cl

import (
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// A command gathers what one clEnqueue call needs. It keeps its first error, so
// that callers can add objects and checks in a row and test once, at the end.
// Commands are pooled and so live on the heap, where the driver may write to them.
type command struct {
	err   error
	queue *Queue
	// blocking makes end wait for the command, and return no event.
	blocking bool
	// held stays acquired during the call, and lingering until the command is
	// complete. The driver does the latter itself for all but SVM and Go memory.
	held, lingering []*object
	pinner          *runtime.Pinner

	args, wait []uintptr
	event      uintptr
	status     int32
	sizes      [3][3]int
}

var commands = sync.Pool{New: func() any { return new(command) }}

func (q *Queue) begin(wait []*Event) *command {
	c := commands.Get().(*command)
	c.queue = q
	c.use(q)
	return c.after(wait)
}

// beginHeld is begin for a caller that is already a user of the queue, which
// may since have been closed.
func (q *Queue) beginHeld(wait []*Event) *command {
	c := commands.Get().(*command)
	c.queue = q
	q.retain()
	c.held = append(c.held, &q.object)
	return c.after(wait)
}

func (c *command) after(wait []*Event) *command {
	for _, e := range wait {
		if c.err == nil && e == nil {
			c.err = refuse(ErrInvalidEventWaitList, "the wait list holds a nil event")
		}
		id := c.use(e)
		c.wait = append(c.wait, id)
		if c.err != nil {
			break
		}
		// PoCL would run the command although this event has already failed.
		if _, err := statusOf(id); err != nil {
			c.err = refuse(ErrExecStatusErrorForEventsInWaitList, "an event in the wait list: %v", err)
		}
		if c.err == nil && e.gate != nil {
			e.gate.await()
		} else if c.err == nil && e.queue != c.queue {
			// A command may wait on another queue's event only once that queue is flushed.
			c.err = e.flush()
		}
	}
	return c
}

func (c *command) block() *command {
	c.blocking = true
	return c
}

func (c *command) check(err error) {
	if c.err == nil {
		c.err = err
	}
}

// use holds an object for the call, and returns its handle.
func (c *command) use(owner owner) uintptr {
	if c.err != nil {
		return 0
	}
	o := owner.base()
	if c.err = o.acquire(); c.err != nil {
		return 0
	}
	c.held = append(c.held, o)
	if o.ctx != c.queue.ctx {
		c.err = refuse(ErrInvalidContext, "the %s belongs to another context than the queue", o.noun)
	}
	return o.id
}

// useUntilComplete is use for an object that the driver does not keep alive.
func (c *command) useUntilComplete(owner owner) uintptr {
	id := c.use(owner)
	if c.err == nil {
		c.lingering = append(c.lingering, owner.base())
	}
	return id
}

// pin keeps Go memory in place until the command is complete, and returns its address.
func pin[T any](c *command, data []T) uintptr {
	if len(data) == 0 {
		return 0
	}
	if c.pinner == nil {
		c.pinner = new(runtime.Pinner)
	}
	c.pinner.Pin(&data[0])
	return uintptr(unsafe.Pointer(&data[0]))
}

// size stores an array for the driver to read, and returns its address.
func (c *command) size(slot int, value [3]int) uintptr {
	c.sizes[slot] = value
	return uintptr(unsafe.Pointer(&c.sizes[slot]))
}

// call passes f the queue, args, the wait list, the place for the event and,
// for the functions that return an address, the place for the status.
func (c *command) call(f function, args []uintptr) (result uintptr) {
	if c.err != nil {
		return 0
	}
	if addresses[f] == 0 {
		_, c.err = f.invoke(nil)
		return 0
	}
	// An empty list must be a null pointer.
	list := flag(len(c.wait) > 0, uintptr(unsafe.Pointer(unsafe.SliceData(c.wait))))
	c.args = append(append(c.args[:0], c.queue.id), args...)
	c.args = append(c.args, uintptr(len(c.wait)), list, uintptr(unsafe.Pointer(&c.event)), uintptr(unsafe.Pointer(&c.status)))
	if f == clEnqueueMapBuffer || f == clEnqueueMapImage {
		result, _, _ = purego.SyscallN(addresses[f], c.args...)
	} else {
		status, _, _ := purego.SyscallN(addresses[f], c.args[:len(c.args)-1]...)
		c.status = int32(status)
	}
	c.err = f.check(c.status, nil)
	return result
}

// enqueue makes the call and ends the command.
//
//go:uintptrescapes
func (c *command) enqueue(f function, args ...uintptr) (*Event, error) {
	c.call(f, args)
	return c.end()
}

// callUnlessEmpty is call for a command on n items. Drivers refuse or mishandle
// zero, for which a marker keeps the command's place in the order.
func (c *command) callUnlessEmpty(n int, f function, args []uintptr) uintptr {
	if n == 0 {
		return c.call(clEnqueueMarkerWithWaitList, nil)
	}
	return c.call(f, args)
}

//go:uintptrescapes
func (c *command) enqueueUnlessEmpty(n int, f function, args ...uintptr) (*Event, error) {
	c.callUnlessEmpty(n, f, args)
	return c.end()
}

// end returns the command's event, and recycles c.
func (c *command) end() (*Event, error) {
	var e *Event
	err := c.err
	switch {
	case err != nil:
	case c.blocking:
		// Only the event says that an earlier failure has spread to this command.
		err = outcome(c.event)
		releaseEvent(c.event)
	default:
		e = newEvent(c.queue, c.event)
		if c.pinner != nil || len(c.lingering) > 0 {
			e.afterwards(c.linger())
		}
	}
	if e == nil && c.pinner != nil {
		c.pinner.Unpin()
	}
	for _, o := range c.held {
		o.release()
	}
	clear(c.held)
	clear(c.lingering)
	*c = command{held: c.held[:0], lingering: c.lingering[:0], args: c.args, wait: c.wait[:0]}
	commands.Put(c)
	return e, err
}

// linger extends the hold on what the running command needs, and returns the
// function that ends it.
func (c *command) linger() func() {
	pinner, objects := c.pinner, slices.Clone(c.lingering)
	for _, o := range objects {
		o.retain()
	}
	return func() {
		if pinner != nil {
			pinner.Unpin()
		}
		for _, o := range objects {
			o.release()
		}
	}
}

// await turns a command into a blocking one.
func await(e *Event, err error) error {
	if err != nil {
		return err
	}
	defer e.Close()
	return e.Wait()
}

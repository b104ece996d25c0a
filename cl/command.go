package cl

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/oclcc/oclcc/internal/driver"
)

// A command gathers what the driver needs to enqueue one. It keeps its first
// error, so that callers can add objects and checks in a row and test once, at the end.
type command struct {
	err   error
	queue *Queue
	wait  []driver.Event
	// blocking makes the command wait for its end, and return no event.
	blocking bool
	// held stays acquired during the call, and lingering until the command is
	// complete. The driver does the latter itself for all but SVM.
	held, lingering []*object
	event           driver.Event

	// Commands are pooled so that a launch need not allocate these.
	launch driver.Launch
	values []uint64
}

var commands = sync.Pool{New: func() any { return new(command) }}

func (q *Queue) begin(wait []*Event) *command {
	c := commands.Get().(*command)
	c.queue = q
	c.hold(q)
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
		if e == nil {
			c.check(refuse(ErrInvalidEventWaitList, "the wait list holds a nil event"))
		}
		impl := use[driver.Event](c, e)
		if c.err != nil {
			break
		}
		c.wait = append(c.wait, impl)
		// PoCL would run the command although this event has already failed.
		if _, err := impl.Status(); err != nil {
			if c.err = fmt.Errorf("an event in the wait list: %w", err); !errors.Is(err, ErrExecStatusErrorForEventsInWaitList) {
				c.err = fmt.Errorf("%w (%w)", c.err, ErrExecStatusErrorForEventsInWaitList)
			}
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

// hold keeps an object open for the call, and returns the driver's, or nil after an error.
func (c *command) hold(owner owner) driver.Object {
	if c.err != nil {
		return nil
	}
	o := owner.base()
	if c.err = o.acquire(); c.err != nil {
		return nil
	}
	c.held = append(c.held, o)
	if o.ctx != c.queue.ctx {
		c.err = refuse(ErrInvalidContext, "the %s belongs to another context than the queue", o.noun)
		return nil
	}
	return o.impl
}

// use is hold for an object of a known kind.
func use[D driver.Object](c *command, owner owner) D {
	impl, _ := c.hold(owner).(D)
	return impl
}

// useShared holds shared virtual memory until the command is complete, since
// freeing it does not wait for commands, and returns its bytes.
func (c *command) useShared(owner owner) []byte {
	impl := use[driver.Shared](c, owner)
	if c.err != nil {
		return nil
	}
	c.lingering = append(c.lingering, owner.base())
	return impl.Bytes()
}

// send gives the driver its command, unless there has been an error.
func (c *command) send(what driver.Command) {
	if c.err != nil {
		return
	}
	if q := c.queue.impl.(driver.Queue); c.blocking {
		c.err = q.Run(what, c.wait)
	} else {
		c.event, c.err = q.Enqueue(what, c.wait)
	}
}

// enqueue sends the command and ends it.
func (c *command) enqueue(what driver.Command) (*Event, error) {
	c.send(what)
	return c.end()
}

// unlessEmpty is for a command on n items. Drivers refuse or mishandle zero, for
// which a marker keeps the command's place in the order.
func unlessEmpty(n int, what driver.Command) driver.Command {
	if n == 0 {
		return &driver.Marker{}
	}
	return what
}

// end returns the command's event, and recycles c.
func (c *command) end() (e *Event, err error) {
	if err = c.err; err == nil && !c.blocking {
		if len(c.lingering) > 0 {
			c.event.Notify(linger(slices.Clone(c.lingering)))
		}
		e = newEvent(c.queue.ctx, c.event)
	}
	for _, o := range c.held {
		o.release()
	}
	*c = command{
		wait: emptied(c.wait), held: emptied(c.held), lingering: emptied(c.lingering),
		launch: driver.Launch{Args: emptied(c.launch.Args)}, values: c.values[:0],
	}
	commands.Put(c)
	return e, err
}

func emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}

// linger extends the hold on objects, and returns the function that ends it.
func linger(objects []*object) func() {
	for _, o := range objects {
		o.retain()
	}
	return func() {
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

package cl

import "github.com/oclcc/oclcc/internal/driver"

// A Queue sends commands to a device. They run in the order given unless it was
// made with [OutOfOrder].
type Queue struct{ object }

// A QueueOption is a property of a queue.
type QueueOption uintptr

// The properties of a queue.
const (
	// OutOfOrder lets commands run in any order that their wait lists allow.
	OutOfOrder = QueueOption(driver.OutOfOrder)
	// Profiling records the times that [Event.Profile] returns.
	Profiling = QueueOption(driver.Profiling)
)

// NewQueue returns a queue on the context's device.
func (c *Context) NewQueue(options ...QueueOption) (*Queue, error) {
	if err := c.base().acquire(); err != nil {
		return nil, err
	}
	defer c.release()
	var properties QueueOption
	for _, option := range options {
		properties |= option
	}
	impl, err := c.driver().NewQueue(driver.QueueFlags(properties))
	if err != nil {
		return nil, err
	}
	q := new(Queue)
	q.initCollected(c, "queue", impl, nil)
	return q, nil
}

// Context returns the queue's context.
func (q *Queue) Context() *Context { return q.ctx }

// Marker returns an event that completes after the given events or, with none,
// after every command enqueued so far.
func (q *Queue) Marker(wait ...*Event) (*Event, error) {
	return q.begin(wait).enqueue(&driver.Marker{})
}

// Barrier is a [Queue.Marker] that also holds back the commands enqueued later.
func (q *Queue) Barrier(wait ...*Event) (*Event, error) {
	return q.begin(wait).enqueue(&driver.Marker{Barrier: true})
}

// Flush makes the device start the commands enqueued so far.
func (q *Queue) Flush() error { return with(q, driver.Queue.Flush) }

// Finish waits for the commands enqueued so far. On a driver, only its event is sure
// to say that a command failed. The simulator returns any fault that no wait has.
func (q *Queue) Finish() error { return with(q, driver.Queue.Finish) }

// Close releases the queue. Its commands still run.
func (q *Queue) Close() error {
	// Releasing flushes too, but a mapping can put that off.
	_ = q.Flush()
	return q.base().close()
}

// withOwnQueue gives f a queue that no other command can hold up.
func (c *Context) withOwnQueue(f func(*Queue) error) error {
	q, err := c.NewQueue()
	if err != nil {
		return err
	}
	defer q.Close()
	return f(q)
}

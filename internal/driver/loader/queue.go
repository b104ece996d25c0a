package loader

import (
	"sync"

	"github.com/oclcc/oclcc/internal/driver"
)

type queue struct {
	handle
	inOrder bool

	// mu lets events flush their queue while it is being released.
	mu       sync.RWMutex
	released bool
}

func (c *context) NewQueue(flags driver.QueueFlags) (driver.Queue, error) {
	defer guardSignals()()
	id, err := clCreateCommandQueue.create(c.id, c.device.id, uintptr(flags))
	if err != nil {
		return nil, err
	}
	return &queue{handle: handle{id}, inOrder: flags&driver.OutOfOrder == 0}, nil
}

func (q *queue) Enqueue(c driver.Command, after []driver.Event) (driver.Event, error) {
	r := q.newRequest()
	defer r.recycle()
	if err := r.send(c, after); err != nil {
		return nil, err
	}
	e := newEvent(q, r.event)
	if r.pinner != nil {
		e.Notify(r.pinner.Unpin)
		r.pinner = nil
	}
	return e, nil
}

func (q *queue) Run(c driver.Command, after []driver.Event) error {
	r := q.newRequest()
	defer r.recycle()
	// PoCL blocks until the whole queue is empty, which out of order may be never.
	r.blocking = flag(q.inOrder, 1)
	if err := r.send(c, after); err != nil {
		return err
	}
	defer clReleaseEvent.release(r.event)
	// Only the event says that an earlier failure has spread to this command.
	return outcome(r.event)
}

func (q *queue) Flush() error {
	q.mu.RLock()
	defer q.mu.RUnlock()
	if q.released {
		return nil
	}
	return clFlush.call(q.id)
}

func (q *queue) Finish() error {
	defer flushPrintf()
	return clFinish.call(q.id)
}

func (q *queue) Release() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.released = true
	clReleaseCommandQueue.release(q.id)
}

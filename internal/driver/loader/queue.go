package loader

import (
	"cmp"
	"sync"

	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/internal/driver/order"
)

type queue struct {
	handle
	ctx   *context
	flags driver.QueueFlags
	held  *order.Queue

	// mu lets events flush their queue while it is being released.
	mu       sync.RWMutex
	released bool
}

func (c *context) NewQueue(flags driver.QueueFlags) (driver.Queue, error) {
	defer guardSignals()()
	asked := flags
	if c.device.isIntelCPU {
		// Its out-of-order queues make a worker thread wait for itself, and then every queue
		// hangs. In order will do, since a command is sent only after those that it follows.
		asked &^= driver.OutOfOrder
	}
	id, err := clCreateCommandQueue.create(c.id, c.device.id, uintptr(asked))
	if err != nil {
		return nil, err
	}
	return &queue{handle: handle{id: id}, ctx: c, flags: flags, held: c.graph.NewQueue(flags)}, nil
}

func (q *queue) Enqueue(c driver.Command, after []driver.Event) (driver.Event, error) {
	if err := checkSupported(c); err != nil {
		return nil, err
	}
	if q.isHeld(c, after) {
		return q.hold(c, after), nil
	}
	e, err := q.send(c, after)
	if err != nil {
		return nil, err
	}
	return e, nil
}

// send gives the driver a command.
func (q *queue) send(c driver.Command, after []driver.Event) (*event, error) {
	r := q.newRequest()
	defer r.recycle()
	if err := r.send(c, after); err != nil {
		return nil, err
	}
	e := &event{handle: handle{id: r.event}, queue: q}
	if r.pinner != nil {
		e.Notify(r.pinner.Unpin)
		r.pinner = nil
	}
	return e, nil
}

func (q *queue) Run(c driver.Command, after []driver.Event) error {
	if q.isHeld(c, after) || !q.ctx.device.takeThread() {
		e, err := q.Enqueue(c, after)
		if err != nil {
			return err
		}
		defer e.Release()
		return e.Wait()
	}
	defer q.ctx.device.returnThread()
	r := q.newRequest()
	defer r.recycle()
	// A blocking call would hold the context's lock, on PoCL until the whole queue is empty.
	r.blocking = flag(q.flags&driver.OutOfOrder == 0 && !q.ctx.isExclusive.Load(), 1)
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

func (q *queue) Finish() (err error) {
	if marker := new(driver.Marker); q.held.Holds(marker, 0) {
		allSent := q.held.Add(marker, 0, nil, func() error { return nil })
		err = driver.OfFinish(allSent.Wait())
	}
	if !q.ctx.device.takeThread() {
		return cmp.Or(err, q.drain())
	}
	defer q.ctx.device.returnThread()
	defer flushPrintf()
	return cmp.Or(err, clFinish.call(q.id))
}

// drain waits for what the driver has been sent, whether or not it fails.
func (q *queue) drain() error {
	last, err := q.send(&driver.Marker{}, nil)
	if err != nil {
		return err
	}
	defer last.Release()
	return last.park()
}

func (q *queue) Release() {
	if !q.drop() {
		return
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.released = true
	clReleaseCommandQueue.release(q.id)
}

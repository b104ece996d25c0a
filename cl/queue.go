package cl

// A Queue sends commands to a device. They run in the order given unless it was
// made with [OutOfOrder].
type Queue struct {
	object
	inOrder bool
}

// A QueueOption is a property of a queue.
type QueueOption uintptr

// The properties of a queue.
const (
	// OutOfOrder lets commands run in any order that their wait lists allow.
	OutOfOrder QueueOption = 1 << 0
	// Profiling records the times that [Event.Profile] returns.
	Profiling QueueOption = 1 << 1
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
	defer guardSignals()()
	id, err := c.create(clCreateCommandQueue, c.device.id, uintptr(properties))
	if err != nil {
		return nil, err
	}
	q := &Queue{inOrder: properties&OutOfOrder == 0}
	q.initCollected(c, "queue", id, clReleaseCommandQueue.release)
	return q, nil
}

// Context returns the queue's context.
func (q *Queue) Context() *Context { return q.ctx }

// Marker returns an event that completes after the given events or, with none,
// after every command enqueued so far.
func (q *Queue) Marker(wait ...*Event) (*Event, error) {
	return q.begin(wait).enqueue(clEnqueueMarkerWithWaitList)
}

// Barrier is a [Queue.Marker] that also holds back the commands enqueued later.
func (q *Queue) Barrier(wait ...*Event) (*Event, error) {
	return q.begin(wait).enqueue(clEnqueueBarrierWithWaitList)
}

// Flush makes the device start the commands enqueued so far.
func (q *Queue) Flush() error {
	return q.base().with(func(id uintptr) error { return clFlush.call(id) })
}

// Finish waits for the commands enqueued so far. Only its event says whether a
// command failed.
func (q *Queue) Finish() error {
	defer flushPrintf()
	return q.base().with(func(id uintptr) error { return clFinish.call(id) })
}

// Close releases the queue. Its commands still run.
func (q *Queue) Close() error {
	// Releasing flushes too, but a mapping can put that off.
	_ = q.Flush()
	return q.base().close()
}

package loader

import (
	"runtime"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/oclcc/oclcc/internal/driver"
)

// A request is one clEnqueue call. Requests are pooled and so live on the heap,
// where the driver may write to them.
type request struct {
	queue   *queue
	command driver.Command
	// blocking is what a buffer's transfer passes as its flag of that name.
	blocking uintptr
	pinner   *runtime.Pinner

	args, wait    []uintptr
	event, mapped uintptr
	status        int32
}

var requests = sync.Pool{New: func() any { return new(request) }}

func (q *queue) newRequest() *request {
	r := requests.Get().(*request)
	r.queue = q
	return r
}

func (r *request) recycle() {
	if r.pinner != nil {
		r.pinner.Unpin()
	}
	*r = request{args: r.args, wait: r.wait[:0]}
	requests.Put(r)
}

func (r *request) send(c driver.Command, after []driver.Event) error {
	for _, e := range after {
		sent, _ := e.(*event)
		if held, ok := e.(*heldEvent); ok {
			sent = held.sent
		}
		if sent == nil {
			continue // a user event, which is complete
		}
		r.wait = append(r.wait, sent.id)
		// A command may wait on another queue's event only once that queue is flushed.
		if sent.queue != r.queue {
			if err := sent.Flush(); err != nil {
				return err
			}
		}
	}
	return r.translate(c)
}

// pin keeps Go memory in place until the command has ended, and returns its address.
func (r *request) pin(data []byte) uintptr {
	if r.pinner == nil {
		r.pinner = new(runtime.Pinner)
	}
	r.pinner.Pin(&data[0])
	return address(data)
}

func address(data []byte) uintptr  { return uintptr(unsafe.Pointer(unsafe.SliceData(data))) }
func sizes(values *[3]int) uintptr { return uintptr(unsafe.Pointer(values)) }

// call passes f the queue, args, the wait list, the place for the event and,
// for the functions that return an address, the place for the status.
func (r *request) call(f function, args ...uintptr) error {
	if addresses[f] == 0 {
		return f.missing()
	}
	// An empty list must be a null pointer.
	list := flag(len(r.wait) > 0, uintptr(unsafe.Pointer(unsafe.SliceData(r.wait))))
	r.args = append(append(r.args[:0], r.queue.id), args...)
	r.args = append(r.args, uintptr(len(r.wait)), list, uintptr(unsafe.Pointer(&r.event)), uintptr(unsafe.Pointer(&r.status)))
	defer r.queue.ctx.unlock(r.queue.ctx.lock())
	if f == clEnqueueMapBuffer || f == clEnqueueMapImage {
		r.mapped, _, _ = purego.SyscallN(addresses[f], r.args...)
	} else {
		status, _, _ := purego.SyscallN(addresses[f], r.args[:len(r.args)-1]...)
		r.status = int32(status)
	}
	return f.check(r.status, nil)
}

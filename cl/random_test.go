package cl_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/jit"
)

var (
	randomFor  = flag.Duration("random.for", 0, "how long TestRandomCalls goes on after its first world")
	randomSeed = flag.Uint64("random.seed", 1, "the seed of TestRandomCalls' first world")
)

// Every command that writes shared objects writes mark, so whatever order they
// take, every read must find it.
const (
	mark, length = 7, 1024

	randomSource = `
kernel void set(global int *data) { data[get_global_id(0)] = 7; }
kernel void add(global int *data, int n) { data[get_global_id(0)] += n; }
kernel void send(write_only pipe int p) { int packet = 7; write_pipe(p, &packet); }
`
)

// Goroutines make, use, close and drop the objects of one context. The seed fixes
// each one's choices, but not how they interleave.
func TestRandomCalls(t *testing.T) {
	const goroutines, steps = 8, 400
	var calls atomic.Int64
	for seed, start := *randomSeed, time.Now(); !t.Failed() && (seed == *randomSeed || time.Since(start) < *randomFor); seed++ {
		w := newWorld(t)
		var group sync.WaitGroup
		for g := range uint64(goroutines) {
			group.Go(func() {
				a := actor{w, rand.New(rand.NewPCG(seed, g))}
				for range steps {
					a.check(t, seed, actions[a.IntN(len(actions))](a))
					calls.Add(1)
				}
				// Late in a world, nothing new can be made, and the rest must work on.
				a.check(t, seed, [...]io.Closer{w.ctx, w.program}[g%2].Close())
			})
		}
		w.watch(t, seed, &group, &calls)
	}
	t.Logf("%d operations on %s", calls.Load(), cltest.Device(t))
}

type world struct {
	ctx     *cl.Context
	program *cl.Program

	queues  pool[cl.Queue]
	kernels pool[cl.Kernel]
	buffers pool[cl.Buffer[int32]]
	shared  pool[cl.SVM[int32]]
	images  pool[cl.Image]
	events  pool[cl.Event]
}

// A pool drops an object when another takes its place.
type pool[T any] [3]atomic.Pointer[T]

func newWorld(t *testing.T) *world {
	t.Helper()
	ctx := cltest.Must(cl.NewContext(cltest.Device(t)))(t)
	return &world{ctx: ctx, program: cltest.Must(jit.Build(ctx, "random.cl", []byte(randomSource), oclcc.Options{}))(t).Program}
}

// watch runs the collector until the group is done, and turns a hang into a failure.
func (w *world) watch(t *testing.T, seed uint64, group *sync.WaitGroup, calls *atomic.Int64) {
	t.Helper()
	done := make(chan struct{})
	go func() {
		group.Wait()
		close(done)
	}()
	for seen, since := calls.Load(), time.Now(); ; runtime.GC() {
		select {
		case <-done:
			for i := range w.shared {
				_ = w.shared[i].Load().Close()
			}
			return
		case <-time.After(20 * time.Millisecond):
		}
		if now := calls.Load(); now != seen {
			seen, since = now, time.Now()
		} else if time.Since(since) > 2*time.Minute {
			stacks := make([]byte, 1<<20)
			t.Fatalf("seed %d hangs:\n%s", seed, stacks[:runtime.Stack(stacks, true)])
		}
	}
}

type actor struct {
	*world
	*rand.Rand
}

// check allows what another goroutine can cause.
func (actor) check(t *testing.T, seed uint64, err error) {
	t.Helper()
	if err != nil && !errors.Is(err, cl.ErrClosed) && !errors.Is(err, cl.ErrExecStatusErrorForEventsInWaitList) &&
		!errors.Is(err, cl.ErrUnsupported) && !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("seed %d: %v", seed, err)
	}
}

// pick returns an object, which it now and then replaces. If none can be made, that is the action's error.
func pick[T any](a actor, p *pool[T], create func() (*T, error), use func(*T) error) error {
	slot := &p[a.IntN(len(p))]
	object := slot.Load()
	if object == nil || a.IntN(8) == 0 {
		var err error
		if object, err = create(); err != nil {
			return err
		}
		old := slot.Swap(object)
		// The collector leaves shared memory alone.
		if s, ok := any(old).(*cl.SVM[int32]); ok {
			_ = s.Close()
		}
	}
	return use(object)
}

func (a actor) queue(use func(*cl.Queue) error) error {
	return pick(a, &a.queues, func() (*cl.Queue, error) {
		if a.ctx.Device().OutOfOrderQueues && a.IntN(2) == 0 {
			return a.ctx.NewQueue(cl.OutOfOrder, cl.Profiling)
		}
		return a.ctx.NewQueue()
	}, use)
}

// each fixes the local size, since PoCL compiles a kernel again for every one.
func each(memory interface{ Len() int }) cl.Range { return cl.Global(memory.Len()).Local(1) }

func marks(n int) []int32 { return slices.Repeat([]int32{mark}, n) }

func (a actor) buffer(use func(*cl.Buffer[int32]) error) error {
	return pick(a, &a.buffers, func() (*cl.Buffer[int32], error) {
		parent, step := a.buffers[0].Load(), a.ctx.Device().Limits.SubBufferAlign/4
		if offset := step * a.IntN(4); offset < parent.Len() && a.IntN(2) == 0 {
			return parent.Sub(offset, 1+a.IntN(parent.Len()-offset))
		}
		return cl.NewBufferFrom(a.ctx, marks(length))
	}, use)
}

func (a actor) svm(use func(*cl.SVM[int32]) error) error {
	return pick(a, &a.shared, func() (*cl.SVM[int32], error) {
		s, err := cl.NewSVM[int32](a.ctx, length)
		if err == nil {
			if err = a.queue(func(q *cl.Queue) error { return s.Write(q, 0, marks(length)) }); err != nil {
				_ = s.Close()
			}
		}
		return s, err
	}, use)
}

func (a actor) image(use func(*cl.Image) error) error {
	return pick(a, &a.images, func() (*cl.Image, error) {
		m, err := a.ctx.NewImage(cl.ImageSpec{Kind: cl.Image2D, Format: cl.ImageFormat{Order: cl.RGBA, Type: cl.SignedInt32}, Width: 16, Height: length / 64})
		if err == nil {
			err = a.queue(func(q *cl.Queue) error { return m.Write(q, cl.Region{}, cl.Bytes(marks(length))) })
		}
		return m, err
	}, use)
}

func (a actor) kernel(use func(*cl.Kernel) error) error {
	return pick(a, &a.kernels, func() (*cl.Kernel, error) { return a.program.Kernel("set") }, use)
}

// waitList returns up to two of the world's events.
func (a actor) waitList() (list []*cl.Event) {
	for range a.IntN(5) - 2 {
		if e := a.events[a.IntN(len(a.events))].Load(); e != nil {
			list = append(list, e)
		}
	}
	return list
}

// publish lets other goroutines wait for a command, or close its event.
func (a actor) publish(e *cl.Event, err error) error {
	if err == nil {
		a.events[a.IntN(len(a.events))].Store(e)
	}
	return err
}

func (a actor) event(use func(*cl.Event) error) error {
	if e := a.events[a.IntN(len(a.events))].Load(); e != nil {
		return use(e)
	}
	return nil
}

// gate returns a user event that ends soon, in one way or another.
func (a actor) gate() (*cl.UserEvent, error) {
	u, err := a.ctx.NewUserEvent()
	if err == nil {
		end := [...]func() error{u.Complete, u.Complete, u.Complete, u.Fail, u.Close}[a.IntN(5)]
		time.AfterFunc(time.Duration(a.IntN(500))*time.Microsecond, func() { _ = end() })
	}
	return u, err
}

func allMarked(data []int32, err error) error {
	if i := slices.IndexFunc(data, func(n int32) bool { return n != mark }); err == nil && i >= 0 {
		return fmt.Errorf("element %d of %d is %d", i, len(data), data[i])
	}
	return err
}

// mapped checks a mapping, and gives it back after more events.
func (a actor) mapped(m *cl.Mapping[int32], err error) error {
	if err != nil {
		return err
	}
	if err := allMarked(m.Data(), nil); err != nil {
		return err
	}
	if a.publish(m.Unmap(a.waitList()...)) != nil {
		return m.Close()
	}
	return nil
}

func closing[T io.Closer](object T) error { return object.Close() }

// onBuffer is an action on a queue and a buffer, and onSVM the same for shared memory.
func onBuffer(f func(actor, *cl.Queue, *cl.Buffer[int32]) error) func(actor) error {
	return func(a actor) error {
		return a.queue(func(q *cl.Queue) error { return a.buffer(func(b *cl.Buffer[int32]) error { return f(a, q, b) }) })
	}
}

func onSVM(f func(actor, *cl.Queue, *cl.SVM[int32]) error) func(actor) error {
	return func(a actor) error {
		return a.queue(func(q *cl.Queue) error { return a.svm(func(s *cl.SVM[int32]) error { return f(a, q, s) }) })
	}
}

var actions = []func(actor) error{
	onBuffer(func(a actor, q *cl.Queue, b *cl.Buffer[int32]) error { return allMarked(b.ReadAll(q, a.waitList()...)) }),
	onBuffer(func(a actor, q *cl.Queue, b *cl.Buffer[int32]) error {
		return a.publish(b.EnqueueWrite(q, 0, marks(b.Len()), a.waitList()...))
	}),
	onBuffer(func(a actor, q *cl.Queue, b *cl.Buffer[int32]) error {
		return a.publish(b.Fill(q, 0, cl.All, mark, a.waitList()...))
	}),
	onBuffer(func(a actor, q *cl.Queue, b *cl.Buffer[int32]) error {
		return a.mapped(b.Map(q, cl.ReadOnly, 0, cl.All, a.waitList()...))
	}),
	onBuffer(func(a actor, q *cl.Queue, b *cl.Buffer[int32]) error {
		return a.kernel(func(k *cl.Kernel) error {
			return a.publish(q.Launch(k, each(b), cl.Args{b}, a.waitList()...))
		})
	}),
	onBuffer(func(a actor, q *cl.Queue, b *cl.Buffer[int32]) error {
		return a.kernel(func(k *cl.Kernel) error { return q.Run(k, each(b), cl.Args{b}, a.waitList()...) })
	}),
	onBuffer(actor.copyAndAdd),
	onBuffer(actor.copyAndAdd),
	onBuffer(func(a actor, q *cl.Queue, b *cl.Buffer[int32]) error {
		// Only the collector can end this event.
		u, err := a.ctx.NewUserEvent()
		if err != nil || a.IntN(8) > 0 {
			return err
		}
		return a.publish(b.Fill(q, 0, cl.All, 0, u.Event))
	}),
	onSVM(func(a actor, q *cl.Queue, s *cl.SVM[int32]) error {
		data := make([]int32, length)
		return allMarked(data, s.Read(q, 0, data, a.waitList()...))
	}),
	onSVM(func(a actor, q *cl.Queue, s *cl.SVM[int32]) error {
		return a.kernel(func(k *cl.Kernel) error {
			return a.publish(q.Launch(k, each(s), cl.Args{s}, a.waitList()...))
		})
	}),
	func(a actor) error {
		return a.queue(func(q *cl.Queue) error {
			return a.image(func(m *cl.Image) error {
				if data := make([]int32, length); a.IntN(2) == 0 {
					return allMarked(data, m.Read(q, cl.Region{}, cl.Bytes(data), a.waitList()...))
				}
				return a.publish(m.Fill(q, cl.Region{}, [4]float64{mark, mark, mark, mark}, a.waitList()...))
			})
		})
	},
	func(a actor) error { return a.queue(a.sendToDroppedPipe) },
	func(a actor) error {
		return a.queue(func(q *cl.Queue) error { return a.publish(q.Marker(a.waitList()...)) })
	},
	func(a actor) error {
		return a.queue(func(q *cl.Queue) error { return a.publish(q.Barrier(a.waitList()...)) })
	},
	func(a actor) error { return a.queue((*cl.Queue).Finish) },
	func(a actor) error {
		u, err := a.gate()
		if err != nil {
			return err
		}
		return a.publish(u.Event, nil)
	},
	func(a actor) error { return a.event((*cl.Event).Wait) },
	func(a actor) error {
		ctx, cancel := context.WithTimeout(context.Background(), 50*time.Microsecond)
		defer cancel()
		return a.event(func(e *cl.Event) error { return e.WaitContext(ctx) })
	},
	func(a actor) error {
		return [...]func() error{
			func() error { return a.queue(closing) }, func() error { return a.buffer(closing) }, func() error { return a.svm(closing) },
			func() error { return a.image(closing) }, func() error { return a.kernel(closing) }, func() error { return a.event(closing) },
		}[a.IntN(6)]()
	},
}

// copyAndAdd runs a kernel on memory of its own, which must show exactly whether the launch has succeeded.
func (a actor) copyAndAdd(q *cl.Queue, from *cl.Buffer[int32]) error {
	own, err := cl.NewBuffer[int32](a.ctx, from.Len())
	if err != nil {
		return err
	}
	k, err := a.program.Kernel("add")
	if err != nil {
		return err
	}
	copied, err := from.CopyTo(q, 0, cl.All, own, 0)
	if err != nil {
		return err
	}
	u, err := a.gate()
	if err != nil {
		return err
	}
	n := 1 + a.Int32N(100)
	added, err := q.Launch(k, each(own), cl.Args{own, n}, append(a.waitList(), copied, u.Event)...)
	if err != nil {
		return err
	}
	if added.Wait() != nil {
		n = 0
	}
	m, err := own.Map(q, cl.ReadWrite, 0, cl.All, append(a.waitList(), copied)...)
	if err != nil {
		return err
	}
	for i := range m.Data() {
		m.Data()[i] -= n
	}
	if err := m.Close(); err != nil {
		return err
	}
	return allMarked(own.ReadAll(q))
}

func (a actor) sendToDroppedPipe(q *cl.Queue) error {
	k, err := a.program.Kernel("send")
	if err != nil {
		return err
	}
	p, err := cl.NewPipe[int32](a.ctx, 8)
	if err != nil {
		return err
	}
	return a.publish(q.Launch(k, cl.Global(4), cl.Args{p}, a.waitList()...))
}

package cl_test

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
)

// The driver compiles these, so that a fault here is the library's.
const testSource = `
kernel void add(global int *data, int n) { data[get_global_id(0)] += n; }
kernel void divide(global int *data, int by) { data[get_global_id(0)] /= by; }
kernel void place(global int4 *out) {
	size_t i = 0;
	for (int d = 2; d >= 0; d--) i = i * get_global_size(d) + get_global_id(d) - get_global_offset(d);
	out[i] = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), get_work_dim());
}
kernel void reverse(global float *data, local float *tile) {
	tile[get_local_id(0)] = data[get_global_id(0)];
	barrier(CLK_LOCAL_MEM_FENCE);
	data[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];
}
__attribute__((reqd_work_group_size(4, 1, 1)))
kernel void fours(global int *out) { out[get_global_id(0)] = get_local_size(0); }
kernel void values(global long *out, char c, ushort u, long l, float2 v, global int *null) {
	out[0] = c; out[1] = u; out[2] = l; out[3] = v.x * v.y; out[4] = null == 0;
}
kernel void sample(read_only image2d_t image, sampler_t s, global float *out) {
	out[get_global_id(0)] = read_imagef(image, s, (float2)(get_global_id(0), 0.5f)).x;
}
kernel void follow(global ulong *address) { *(global int *)address[0] = 42; }
`

// A rig is a queue on the context that the tests share, since building takes
// most of their time.
type rig struct {
	*testing.T
	ctx     *cl.Context
	q       *cl.Queue
	program *cl.Program
}

var shared struct {
	sync.Mutex
	ctx     *cl.Context
	program *cl.Program
}

func sharedProgram(t testing.TB) (*cl.Context, *cl.Program) {
	t.Helper()
	d := cltest.Device(t)
	shared.Lock()
	defer shared.Unlock()
	if shared.program == nil {
		shared.ctx = cltest.Must(cl.NewContext(d))(t)
		shared.program = cltest.Must(shared.ctx.NewProgramFromSource(testSource, ""))(t)
	}
	return shared.ctx, shared.program
}

func newRig(t *testing.T, options ...cl.QueueOption) *rig {
	t.Helper()
	ctx, program := sharedProgram(t)
	return &rig{t, ctx, cltest.Queue(t, ctx, options...), program}
}

func (r *rig) kernel(name string) *cl.Kernel { return cltest.Own(r.program.Kernel(name))(r) }
func (r *rig) gate() *cl.UserEvent           { return cltest.Own(r.ctx.NewUserEvent())(r) }

func (r *rig) ok(err error) {
	r.Helper()
	cltest.Check(r, err)
}

func (r *rig) event(e *cl.Event, err error) *cl.Event {
	r.Helper()
	return cltest.Own(e, err)(r)
}

func buffer[T any](r *rig, data ...T) *cl.Buffer[T] {
	r.Helper()
	return cltest.Own(cl.NewBufferFrom(r.ctx, data))(r)
}

func svm[T any](r *rig, data ...T) *cl.SVM[T] {
	r.Helper()
	if !r.ctx.Device().CoarseSVM {
		r.Skip("the device has no shared virtual memory")
	}
	s := cltest.Own(cl.NewSVM[T](r.ctx, len(data)))(r)
	r.ok(s.Write(r.q, 0, data))
	return s
}

type readable[T any] interface {
	Len() int
	Read(q *cl.Queue, offset int, dst []T, wait ...*cl.Event) error
}

func holds[T comparable](r *rig, memory readable[T], want ...T) {
	r.Helper()
	got := make([]T, memory.Len())
	r.ok(memory.Read(r.q, 0, got))
	equal(r, got, want...)
}

func equal[T comparable](t testing.TB, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func fails(t testing.TB, err, want error, phrases ...string) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("got error %v, want %v", err, want)
		return
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("error %q does not say %q", err, phrase)
		}
	}
}

func errOf[T any](_ T, err error) error { return err }

// eventually turns a hang into a failure.
func eventually[T any](t testing.TB, what string, c <-chan T) {
	t.Helper()
	select {
	case <-c:
	case <-time.After(20 * time.Second):
		t.Fatalf("%s never happened", what)
	}
}

package cl_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/jit"
)

type odd [3]uint16

const packetKernels = `
typedef struct { ushort v[3]; } odd;
kernel void give(write_only pipe odd p, global odd *from, int n) { for (int i = 0; i < n; i++) write_pipe(p, &from[i]); }
kernel void take(read_only pipe odd p, global odd *to, int n) { for (int i = 0; i < n; i++) read_pipe(p, &to[i]); }
kernel void forget(write_only pipe odd p) { reserve_write_pipe(p, 2); }`

func packetRig(t *testing.T, ctx *cl.Context) *rig {
	t.Helper()
	return &rig{t, ctx, cltest.Queue(t, ctx), cltest.Own(jit.Build(ctx, "packets.cl", []byte(packetKernels), oclcc.Options{NoWarnings: true}))(t).Program}
}

// The host and kernels take turns at random, and must agree with a slice.
func TestHostAndKernelsShareAPipe(t *testing.T) {
	cltest.EachForm(t, func(t *testing.T, ctx *cl.Context) {
		r, random := packetRig(t, ctx), rand.New(rand.NewPCG(1, 9))
		give, take := r.kernel("give"), r.kernel("take")
		for _, capacity := range []int{1, 7, 300} {
			pipe := cltest.Own(cl.NewPipe[odd](ctx, capacity, cl.StartAfter(math.MaxUint32-20)))(t)
			stage := buffer(r, make([]odd, capacity)...)
			var model []odd
			for step := range 80 {
				packets := make([]odd, random.IntN(capacity-len(model)+1))
				for i := range packets {
					packets[i] = odd{uint16(step), uint16(i), uint16(random.Uint32())}
				}
				if model = append(model, packets...); random.IntN(2) == 0 {
					r.ok(pipe.Write(r.q, packets))
				} else {
					r.ok(stage.Write(r.q, 0, packets))
					r.ok(r.q.Run(give, cl.Global(1), cl.Args{pipe, stage, len(packets)}))
				}
				equal(t, []cl.PipeState{cltest.Must(pipe.State(r.q))(t)}, cl.PipeState{Ready: len(model), Free: capacity - len(model)})

				got := make([]odd, random.IntN(len(model)+1))
				if random.IntN(2) == 0 {
					got = got[:cltest.Must(pipe.Read(r.q, got))(t)]
				} else {
					r.ok(r.q.Run(take, cl.Global(1), cl.Args{pipe, stage, len(got)}))
					r.ok(stage.Read(r.q, 0, got))
				}
				if !slices.Equal(got, model[:len(got)]) {
					t.Fatalf("capacity %d, step %d: got %v, want %v", capacity, step, got, model[:len(got)])
				}
				if model = model[len(got):]; step%25 == 24 {
					r.ok(pipe.Reset(r.q))
					model = nil
				}
			}
			equal(t, cltest.Must(pipe.ReadAll(r.q))(t), model...)
		}
	})
}

func TestPipeRefusals(t *testing.T) {
	cltest.EachForm(t, func(t *testing.T, ctx *cl.Context) {
		r := packetRig(t, ctx)
		pipe := cltest.Own(cl.NewPipe[odd](ctx, 4))(t)
		r.ok(pipe.Write(r.q, []odd{{1}}))
		fails(t, pipe.Write(r.q, make([]odd, 4)), cl.ErrPipeFull, "3 more packets, not 4")
		fails(t, pipe.WriteBytes(r.q, make([]byte, 7)), cl.ErrInvalidValue)
		equal(t, []int{cltest.Must(pipe.ReadBytes(r.q, make([]byte, 5)))(t), cltest.Must(pipe.Len(r.q))(t)}, 0, 1)
		fails(t, errOf(cltest.Own(cl.NewUntypedPipe(ctx, 6, 4))(t).ReadAll(r.q)), cl.ErrInvalidValue, "ReadBytes")
		fails(t, errOf((*cl.Pipe[odd])(nil).ReadAll(r.q)), cl.ErrInvalidValue)

		if !pipe.Native() {
			r.ok(r.q.Run(r.kernel("forget"), cl.Global(1), cl.Args{pipe}))
			equal(t, []cl.PipeState{cltest.Must(pipe.State(r.q))(t)}, cl.PipeState{Ready: 1, Free: 1, Writing: 2})
			fails(t, pipe.Write(r.q, []odd{{2}}), cl.ErrPipeStuck)
			equal(t, cltest.Must(pipe.ReadAll(r.q))(t), odd{1})
		}
		r.ok(pipe.Reset(r.q))
		r.ok(pipe.Write(r.q, make([]odd, 4)))
		r.ok(pipe.Close())
		fails(t, errOf(pipe.Len(r.q)), cl.ErrClosed)
	})
}

func TestGoroutinesWriteOnePipe(t *testing.T) {
	const writers, each = 4, 25
	r := newRig(t)
	pipe := cltest.Own(cl.NewPipe[int32](r.ctx, writers*each))(t)
	var want []int32
	var group sync.WaitGroup
	for writer := range int32(writers) {
		want = append(want, slices.Repeat([]int32{writer}, each)...)
		q := cltest.Queue(t, r.ctx)
		group.Go(func() {
			for range each {
				if err := pipe.Write(q, []int32{writer}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	equal(t, slices.Sorted(slices.Values(cltest.Must(pipe.ReadAll(r.q))(t))), want...)
}

// beside reports the time of ours as a multiple of that of the work beneath it.
func beside(b *testing.B, ours, beneath func() error) {
	b.Helper()
	cltest.Check(b, ours())
	cltest.Check(b, beneath())
	var times [2][]time.Duration
	for b.Loop() {
		for i, f := range [...]func() error{ours, beneath} {
			start := time.Now()
			cltest.Check(b, f())
			times[i] = append(times[i], time.Since(start))
		}
	}
	median := func(list []time.Duration) float64 { return float64(slices.Sorted(slices.Values(list))[len(list)/2]) }
	b.ReportMetric(median(times[0]), "ns/op")
	b.ReportMetric(median(times[0])/median(times[1]), "x-plain")
}

// BenchmarkPackets writes and reads a pipe. Beneath a software pipe is a buffer, and beneath a native one are also
// the kernels that anyone would need.
func BenchmarkPackets(b *testing.B) {
	const kernels = `
	#define MOVE(op, access) kernel void op(access pipe float p, global float *data) { \
		reserve_id_t id = work_group_reserve_##op##_pipe(p, get_local_size(0)); \
		op##_pipe(p, id, get_local_id(0), &data[get_global_id(0)]); work_group_commit_##op##_pipe(p, id); }
	MOVE(write, write_only) MOVE(read, read_only)`
	for _, form := range []cl.Form{cl.Native, cl.Software} {
		for _, n := range []int{256, 1 << 20} {
			b.Run(fmt.Sprint(form, "/", n), func(b *testing.B) {
				ctx := cltest.Context(b, cl.WithForm(form))
				q, data := cltest.Queue(b, ctx), make([]float32, n)
				pipe, plain := cltest.Own(cl.NewPipe[float32](ctx, n))(b), cltest.Own(cl.NewBuffer[float32](ctx, n))(b)
				var stages []*cl.Kernel
				if pipe.Native() {
					program := cltest.Own(jit.Build(ctx, "move.cl", []byte(kernels), oclcc.Options{}))(b)
					stages = append(stages, cltest.Own(program.Kernel("write"))(b), cltest.Own(program.Kernel("read"))(b))
				}
				beside(b, func() error {
					cltest.Check(b, pipe.Write(q, data))
					return errOf(pipe.Read(q, data))
				}, func() error {
					cltest.Check(b, plain.Write(q, 0, data))
					for _, k := range stages {
						cltest.Check(b, q.Run(k, cl.Global(n).Local(256), cl.Args{pipe, plain}))
					}
					return plain.Read(q, 0, data)
				})
			})
		}
	}
}

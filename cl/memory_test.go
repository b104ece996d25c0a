package cl_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
)

// memory is what Buffer and SVM have in common.
type memory[T, M any] interface {
	readable[T]
	Write(q *cl.Queue, offset int, src []T, wait ...*cl.Event) error
	Fill(q *cl.Queue, offset, n int, value T, wait ...*cl.Event) (*cl.Event, error)
	CopyTo(q *cl.Queue, offset, n int, dst M, dstOffset int, wait ...*cl.Event) (*cl.Event, error)
	Map(q *cl.Queue, access cl.Access, offset, n int, wait ...*cl.Event) (*cl.Mapping[T], error)
}

// Twelve bytes is no size for a driver's fill pattern.
type triple [3]int32

func followsModel[M memory[triple, M]](r *rig, create func(*rig, ...triple) M) {
	const n = 50
	random := rand.New(rand.NewPCG(1, 2))
	models := [2][]triple{make([]triple, n), make([]triple, n)}
	memories := [2]M{create(r, models[0]...), create(r, models[1]...)}
	for range 300 {
		which, offset := random.IntN(2), random.IntN(n+1)
		count := random.IntN(n - offset + 1)
		m, part := memories[which], models[which][offset:offset+count]
		value := triple{random.Int32N(2), random.Int32N(2), random.Int32N(2)}
		values := slices.Repeat([]triple{value}, count)
		switch random.IntN(4) {
		case 0:
			r.ok(m.Write(r.q, offset, values))
		case 1:
			r.event(m.Fill(r.q, offset, count, value))
		case 2:
			from := random.IntN(n - count + 1)
			r.event(memories[1-which].CopyTo(r.q, from, count, m, offset))
			values = models[1-which][from:]
		case 3:
			mapping := cltest.Must(m.Map(r.q, cl.ReadWrite, offset, count))(r)
			equal(r, mapping.Data(), part...)
			copy(mapping.Data(), values)
			r.event(mapping.Unmap())
		}
		copy(part, values)
		holds(r, m, models[which]...)
	}
	fails(r, memories[0].Write(r.q, n, make([]triple, 1)), cl.ErrInvalidValue, "do not fit")
	fails(r, memories[0].Read(r.q, -1, make([]triple, 1)), cl.ErrInvalidValue)
	fails(r, errOf(memories[0].CopyTo(r.q, 0, cl.All, memories[1], 1)), cl.ErrInvalidValue)
	fails(r, errOf(memories[0].CopyTo(r.q, 0, 5, memories[0], 2)), cl.ErrMemCopyOverlap)
}

func TestBufferFollowsModel(t *testing.T) { followsModel(newRig(t), buffer[triple]) }
func TestSVMFollowsModel(t *testing.T)    { followsModel(newRig(t), svm[triple]) }

func TestAllocationsAreChecked(t *testing.T) {
	r := newRig(t)
	for _, n := range []int{0, -1, 1 << 62} {
		fails(t, errOf(cl.NewBuffer[int64](r.ctx, n)), cl.ErrInvalidBufferSize)
		fails(t, errOf(cl.NewSVM[int64](r.ctx, n)), cl.ErrInvalidBufferSize)
		fails(t, errOf(cl.NewPipe[int64](r.ctx, n)), cl.ErrInvalidPipeSize)
	}
	fails(t, errOf(cl.NewBuffer[struct{ S [2]string }](r.ctx, 1)), cl.ErrInvalidValue, "Go pointer")
	fails(t, errOf(cl.NewPipe[*int](r.ctx, 1)), cl.ErrInvalidValue, "Go pointer")
}

func TestSubBuffersShareAndOutliveTheirParent(t *testing.T) {
	r := newRig(t)
	step := r.ctx.Device().Limits.SubBufferAlign / 4
	whole := buffer(r, make([]int32, 3*step)...)
	sub := cltest.Own(whole.Sub(step, cl.All))(t)
	inner := cltest.Own(sub.Sub(step, 2))(t)
	r.ok(r.q.Run(r.kernel("add"), cl.Global(2), cl.Args{inner, 7}))
	equal(t, cltest.Must(whole.ReadAll(r.q))(t)[2*step-1:][:4], 0, 7, 7, 0)
	fails(t, errOf(whole.Sub(1, 1)), cl.ErrMisalignedSubBufferOffset)
	r.ok(whole.Close())
	holds(r, cltest.Own(sub.Sub(step, 3))(t), 7, 7, 0)
}

func TestOverlappingSubBuffersCloseInAnyOrder(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(3, 8))
	step, k := r.ctx.Device().Limits.SubBufferAlign/4, r.kernel("add")
	whole, want := buffer(r, make([]int32, 8*step)...), make([]int32, 8*step)
	for range 50 {
		var subs []*cl.Buffer[int32]
		for range 4 {
			offset := step * random.IntN(4)
			sub := cltest.Must(whole.Sub(offset, 1+random.IntN(4*step)))(t)
			r.ok(r.event(r.q.Launch(k, cl.Global(1), cl.Args{sub, 1})).Close())
			want[offset]++
			subs = append(subs, sub)
		}
		for _, i := range random.Perm(len(subs)) {
			r.ok(subs[i].Close())
		}
	}
	holds(r, whole, want...)
}

func TestMappingOutlivesItsBufferAndQueue(t *testing.T) {
	r := newRig(t)
	b := buffer[int32](r, 1, 2, 3)
	m := cltest.Must(b.Map(r.q, cl.ReadOnly, 0, cl.All))(t)
	r.ok(b.Close())
	r.ok(r.q.Close())
	equal(t, m.Data(), 1, 2, 3)
	r.ok(m.Close())
	r.ok(m.Close())
	equal(t, m.Data())
	fails(t, errOf(m.Unmap()), cl.ErrClosed)
}

func TestTransferHoldsGoMemoryUntilComplete(t *testing.T) {
	r := newRig(t)
	gate, b := r.gate(), buffer(r, make([]int32, 1<<12)...)
	data := slices.Repeat([]int32{9}, b.Len())
	first := weak.Make(&data[0])
	e := r.event(b.EnqueueWrite(r.q, 0, data, gate.Event))
	runtime.GC()
	if first.Value() == nil {
		t.Fatal("the data was collected before the write ran")
	}
	r.ok(gate.Complete())
	eventually(t, "the write", e.Done())
	runtime.GC()
	if first.Value() != nil {
		t.Error("the data is still held after the write")
	}
	holds(r, b, slices.Repeat([]int32{9}, b.Len())...)
}

func TestSVMOutlivesCloseWhileInUse(t *testing.T) {
	r := newRig(t)
	// An allocation this large goes back to the system when it is freed.
	s, gate, got := svm(r, make([]int32, 1<<24)...), r.gate(), make([]int32, 2)
	r.event(r.q.Launch(r.kernel("add"), cl.Global(2), cl.Args{s, 5}, gate.Event))
	read := r.event(s.EnqueueRead(r.q, 0, got))
	r.ok(s.Close())
	r.ok(gate.Complete())
	r.ok(read.Wait())
	equal(t, got, 5, 5)
}

func TestAParameterTakesSVMAndBuffersInTurn(t *testing.T) {
	r := newRig(t)
	s, b, k := svm[int32](r, 0, 0), buffer[int32](r, 0, 0), r.kernel("add")
	for i, memory := range []any{s, b, s, b, b} {
		r.ok(r.q.Run(k, cl.Global(2), cl.Args{memory, 1 << i}))
	}
	holds(r, s, 5, 5)
	holds(r, b, 26, 26)
}

func TestFineSVMAndIndirectUse(t *testing.T) {
	r := newRig(t)
	if !r.ctx.Device().FineSVM {
		fails(t, errOf(cl.NewFineSVM[int32](r.ctx, 2)), cl.ErrUnsupported)
		return
	}
	s, k := cltest.Own(cl.NewFineSVM[int32](r.ctx, 2))(t), r.kernel("follow")
	s.Data()[0] = 1
	r.ok(k.SetIndirect(s))
	address := buffer(r, s.Address(1))
	r.ok(r.q.Run(k, cl.Global(1), cl.Args{address}))
	equal(t, s.Data(), 1, 42)
	r.ok(s.Close())
	equal(t, s.Data())
	fails(t, r.q.Run(k, cl.Global(1), cl.Args{address}), cl.ErrClosed)
	fails(t, k.SetIndirect(address), cl.ErrInvalidValue)
}

func TestImages(t *testing.T) {
	r := newRig(t)
	if !r.ctx.Device().Images {
		t.Skip("the device has no images")
	}
	format := cl.ImageFormat{Order: cl.RGBA, Type: cl.Float}
	if !slices.Contains(cltest.Must(r.ctx.ImageFormats(cl.Image2D, cl.ReadOnly))(t), format) {
		t.Error("a format that every device has is not listed")
	}
	type pixel = [4]float32
	spec := cl.ImageSpec{Kind: cl.Image2D, Format: format, Width: 2, Height: 2}
	a, b := cltest.Own(r.ctx.NewImage(spec))(t), cltest.Own(r.ctx.NewImage(spec))(t)
	r.ok(a.Write(r.q, cl.Region{}, cl.Bytes([]pixel{{2}, {4}, {6}, {8}})))
	r.event(b.Fill(r.q, cl.Region{}, [4]float64{1, 2, 3, 4}))
	r.event(a.CopyTo(r.q, cl.Region{Origin: [3]int{1, 0}}, b, [3]int{}))
	got := make([]pixel, 4)
	r.ok(b.Read(r.q, cl.Region{}, cl.Bytes(got)))
	equal(t, got, pixel{4}, pixel{1, 2, 3, 4}, pixel{8}, pixel{1, 2, 3, 4})

	m := cltest.Must(a.Map(r.q, cl.ReadOnly, cl.Region{}))(t)
	equal(t, m.Data()[m.RowPitch:], cl.Bytes([]pixel{{6}, {8}})...)
	r.ok(m.Close())

	sampler := cltest.Own(r.ctx.NewSampler(cl.SamplerSpec{Addressing: cl.AddressClampToEdge, Linear: true}))(t)
	out, k := buffer[float32](r, 0, 0, 0), r.kernel("sample")
	r.ok(r.q.Run(k, cl.Global(3), cl.Args{a, sampler, out}))
	holds(r, out, 2, 3, 4)

	line := cltest.Own(r.ctx.NewImage(cl.ImageSpec{Kind: cl.Image1DBuffer, Format: format, Width: 1, Buffer: buffer(r, pixel{5})}))(t)
	r.ok(line.Read(r.q, cl.Region{}, cl.Bytes(got[:1])))
	equal(t, got[:1], pixel{5})
	fails(t, r.q.Run(k, cl.Global(3), cl.Args{line, sampler, out}), cl.ErrInvalidArgValue, "image1d_buffer_t")
	fails(t, a.Read(r.q, cl.Region{}, make([]byte, 63)), cl.ErrInvalidValue, "64 bytes")
	fails(t, a.Read(r.q, cl.Region{Origin: [3]int{2}}, nil), cl.ErrInvalidValue)
	fails(t, errOf(r.ctx.NewImage(cl.ImageSpec{Format: format, Width: 1})), cl.ErrInvalidImageDescriptor)
}

func TestLargeFillIsSplit(t *testing.T) {
	ctx := cltest.Context(t)
	cl.SetLargestFill(ctx, 8)
	r := &rig{T: t, ctx: ctx, q: cltest.Queue(t, ctx)}
	b := buffer(r, make([]int32, 7)...)
	r.event(b.Fill(r.q, 1, 5, 9))
	holds(r, b, 0, 9, 9, 9, 9, 9, 0)
	s := svm(r, make([]int32, 7)...)
	r.event(s.Fill(r.q, 1, 4, 9))
	holds(r, s, 0, 9, 9, 9, 9, 0, 0)
}

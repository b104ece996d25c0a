package cl_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
)

// randomRect returns a place for a box, the index of each of the box's elements, and memory that ends with the last.
func randomRect(random *rand.Rand, box []int) (r cl.Rect, indexes []int, memory []int16) {
	size := [3]int{1, 1, 1}
	copy(size[:], box)
	for i := range box {
		r.Origin[i] = random.IntN(3)
	}
	r.RowPitch = r.Origin[0] + size[0] + random.IntN(3)
	r.SlicePitch = r.RowPitch * (r.Origin[1] + size[1] + random.IntN(2))
	for i := range size[0] * size[1] * size[2] {
		x, y, z := i%size[0], i/size[0]%size[1], i/size[0]/size[1]
		indexes = append(indexes, r.Origin[0]+x+(r.Origin[1]+y)*r.RowPitch+(r.Origin[2]+z)*r.SlicePitch)
	}
	for range slices.Max(indexes) + 1 {
		memory = append(memory, int16(random.Uint32()))
	}
	return r, indexes, memory
}

func TestRectangularTransfers(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(2, 5))
	for range 40 {
		box := []int{1 + random.IntN(5), 1 + random.IntN(4), 1 + random.IntN(3)}[:1+random.IntN(3)]
		var rects [4]cl.Rect
		var indexes [4][]int
		var memory, want [4][]int16
		for i := range rects {
			rects[i], indexes[i], memory[i] = randomRect(random, box)
			if slice := rects[i].SlicePitch; r.ctx.Device().IsNVIDIA() { // it takes only whole slices
				memory[i] = append(memory[i], make([]int16, slice-1-(len(memory[i])-1)%slice)...)
			}
			want[i] = slices.Clone(memory[i])
			for j, at := range indexes[i] {
				want[i][at] = memory[0][indexes[0][j]]
			}
		}
		a, b := buffer(r, memory[1]...), buffer(r, memory[2]...)
		r.ok(a.WriteRect(r.q, box, rects[1], memory[0], rects[0]))
		copied := r.event(a.CopyRectTo(r.q, box, rects[1], b, rects[2]))
		r.ok(r.event(b.EnqueueReadRect(r.q, box, rects[2], memory[3], rects[3], copied)).Wait())
		holds(r, a, want[1]...)
		holds(r, b, want[2]...)
		equal(t, memory[3], want[3]...)
	}

	grid, got := buffer(r, 1, 2, 3, 4, 5, 6), make([]int, 4)
	r.ok(grid.ReadRect(r.q, []int{2, 2}, cl.Rect{Origin: [3]int{1}, RowPitch: 3}, got, cl.Rect{}))
	r.ok(grid.ReadRect(r.q, []int{2, 0}, cl.Rect{}, nil, cl.Rect{}))
	equal(t, got, 2, 3, 5, 6)
	for _, bad := range []cl.Rect{
		{Origin: [3]int{2}, RowPitch: 3}, {Origin: [3]int{0, -1}}, {RowPitch: 1}, {RowPitch: -2}, {RowPitch: math.MaxInt},
		{Origin: [3]int{0, 0, math.MaxInt}}, {RowPitch: 2, SlicePitch: 5},
	} {
		fails(t, grid.ReadRect(r.q, []int{2, 2}, bad, got, cl.Rect{}), cl.ErrInvalidValue)
	}
	fails(t, grid.ReadRect(r.q, []int{2, 3}, cl.Rect{}, got, cl.Rect{}), cl.ErrInvalidValue, "does not fit in 4 elements")
	fails(t, grid.ReadRect(r.q, nil, cl.Rect{}, got, cl.Rect{}), cl.ErrInvalidValue, "1 to 3 sizes")
}

func TestImageTransfersWithGaps(t *testing.T) {
	r := newRig(t)
	needImages(r)
	for _, spec := range []cl.ImageSpec{
		{Kind: cl.Image2D, Height: 4}, {Kind: cl.Image1DArray, Layers: 4}, {Kind: cl.Image3D, Height: 2, Depth: 2}, {Kind: cl.Image2DArray, Height: 2, Layers: 2},
	} {
		spec.Width, spec.Format = 1, cl.ImageFormat{Order: cl.RGBA, Type: cl.UnsignedInt8}
		m := cltest.Own(r.ctx.NewImage(spec))(t)
		spread := []uint32{0, 1, 0, 2, 0, 3, 0, 4}
		gaps, tight, again := cl.Rect{Origin: [3]int{4}, RowPitch: 8}, make([]uint32, 4), make([]uint32, 8)
		r.ok(m.WriteRect(r.q, cl.Region{}, cl.Bytes(spread), gaps))
		r.ok(m.Read(r.q, cl.Region{}, cl.Bytes(tight)))
		r.ok(m.ReadRect(r.q, cl.Region{}, cl.Bytes(again), gaps))
		equal(t, tight, 1, 2, 3, 4)
		equal(t, again, spread...)
		fails(t, m.ReadRect(r.q, cl.Region{}, cl.Bytes(again[1:]), gaps), cl.ErrInvalidValue)
	}
}

func TestRangesRoundUp(t *testing.T) {
	r := newRig(t)
	data := buffer(r, make([]int32, 9)...)
	r.ok(r.q.Run(r.kernel("add"), cl.Global(4).RoundUp().Local(3), cl.Args{data, 1}))
	r.ok(r.q.Run(r.kernel("add"), cl.Global(3).Local(3).RoundUp(), cl.Args{data, 1}))
	r.ok(r.q.Run(r.kernel("add"), cl.Global(1).RoundUp(), cl.Args{data, 1}))
	holds(r, data, 3, 2, 2, 1, 1, 1, 0, 0, 0)
	r.ok(r.q.Run(r.kernel("fours"), cl.Global(5).RoundUp(), cl.Args{data}))
	holds(r, data, 4, 4, 4, 4, 4, 4, 4, 4, 0)
	fails(t, r.q.Run(r.kernel("fours"), cl.Global(math.MaxInt).RoundUp(), cl.Args{data}), cl.ErrInvalidGlobalWorkSize)
}

// BenchmarkRect writes and reads the left half of a grid, beside as many elements in one run.
func BenchmarkRect(b *testing.B) {
	for _, side := range []int{16, 2048} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			ctx := cltest.Context(b)
			q, grid := cltest.Queue(b, ctx), cltest.Own(cl.NewBuffer[float32](ctx, 2*side*side))(b)
			size, half, data := []int{side, side}, cl.Rect{RowPitch: 2 * side}, make([]float32, side*side)
			beside(b, func() error {
				cltest.Check(b, grid.WriteRect(q, size, half, data, cl.Rect{}))
				return grid.ReadRect(q, size, half, data, cl.Rect{})
			}, func() error {
				cltest.Check(b, grid.Write(q, 0, data))
				return grid.Read(q, 0, data)
			})
		})
	}
}

package cl_test

import (
	"errors"
	"sync"
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
)

func TestRanges(t *testing.T) {
	r := newRig(t)
	type id = [4]int32
	k, out := r.kernel("place"), buffer(r, id{}, id{})
	for _, test := range []struct {
		r           cl.Range
		first, last id
	}{
		{cl.Global(2), id{0, 0, 0, 1}, id{1, 0, 0, 1}},
		{cl.Global(1, 2).Offset(3, 4), id{3, 4, 0, 2}, id{3, 5, 0, 2}},
		{cl.Global(1, 1, 2).Local(1, 1, 2).Offset(5, 6, 7), id{5, 6, 7, 3}, id{5, 6, 8, 3}},
		{cl.Global(4, 0), id{5, 6, 7, 3}, id{5, 6, 8, 3}},
	} {
		r.ok(r.q.Run(k, test.r, cl.Args{out}))
		holds(r, out, test.first, test.last)
	}
	for bad, code := range map[cl.Range]cl.Code{
		{}:                                cl.ErrInvalidWorkDimension,
		cl.Global(1, 1, 1, 1):             cl.ErrInvalidWorkDimension,
		cl.Global(1).Local(1, 1):          cl.ErrInvalidWorkDimension,
		cl.Global(-1):                     cl.ErrInvalidGlobalWorkSize,
		cl.Global(1).Offset(-1):           cl.ErrInvalidGlobalOffset,
		cl.Global(1 << 30).Local(1 << 30): cl.ErrInvalidWorkGroupSize,
		cl.Global(1).Local(0):             cl.ErrInvalidWorkGroupSize,
	} {
		fails(t, r.q.Run(k, bad, cl.Args{out}), code, "place")
	}
}

func TestRequiredWorkGroupSizeIsTheDefault(t *testing.T) {
	r := newRig(t)
	k, out := r.kernel("fours"), buffer(r, make([]int32, 8)...)
	r.ok(r.q.Run(k, cl.Global(8), cl.Args{out}))
	holds(r, out, 4, 4, 4, 4, 4, 4, 4, 4)
	fails(t, r.q.Run(k, cl.Global(8).Local(8), cl.Args{out}), cl.ErrInvalidWorkGroupSize, "[4 1 1]")
	if limits := cltest.Must(k.Limits())(t); limits.WorkGroupSize < 4 {
		t.Errorf("limits %+v forbid the size that just ran", limits)
	}
}

func TestArgumentsArrive(t *testing.T) {
	r := newRig(t)
	out := buffer(r, make([]int64, 5)...)
	r.ok(r.q.Run(r.kernel("values"), cl.Global(1), cl.Args{out, -3, uint16(65535), -1 << 40, [2]float32{3, 5}, cl.Null[int32]{}}))
	holds(r, out, -3, 65535, -1<<40, 15, 1)

	data := buffer[float32](r, 1, 2, 3, 4)
	r.ok(r.q.Run(r.kernel("reverse"), cl.Global(4).Local(2), cl.Args{data, cl.Local[float32](2)}))
	holds(r, data, 2, 1, 4, 3)
}

func TestArgumentErrorsNameTheArgument(t *testing.T) {
	r := newRig(t)
	ints, floats := buffer[int32](r, 1), buffer[float32](r, 1)
	foreign := cltest.Own(cl.NewBuffer[int32](cltest.Context(t), 1))(t)
	for _, test := range []struct {
		kernel string
		args   cl.Args
		name   string
		code   error
		says   string
	}{
		{"add", cl.Args{floats, 1}, "data", cl.ErrInvalidArgValue, "float32 is not int"},
		{"add", cl.Args{int64(1), 1}, "data", cl.ErrInvalidArgValue, "want global int*, got int64"},
		{"add", cl.Args{[]int32{1}, 1}, "data", cl.ErrInvalidArgValue, "Buffer"},
		{"add", cl.Args{nil, 1}, "data", cl.ErrInvalidArgValue, "cl.Null"},
		{"add", cl.Args{(*cl.Buffer[int32])(nil), 1}, "data", cl.ErrInvalidValue, "nil"},
		{"add", cl.Args{cl.Local[int32](1), 1}, "data", cl.ErrInvalidArgValue, "want global"},
		{"add", cl.Args{foreign, 1}, "data", cl.ErrInvalidContext, "another context"},
		{"add", cl.Args{ints, ints}, "n", cl.ErrInvalidArgValue, "want int"},
		{"add", cl.Args{ints, float32(1)}, "n", cl.ErrInvalidArgValue, "float32 is not int"},
		{"add", cl.Args{ints, uint32(1)}, "n", cl.ErrInvalidArgValue, "uint32 is not int"},
		{"add", cl.Args{ints, 1 << 31}, "n", cl.ErrInvalidArgValue, "does not fit"},
		{"add", cl.Args{ints, []byte{1}}, "n", cl.ErrInvalidArgSize, "1 bytes"},
		{"reverse", cl.Args{floats, floats}, "tile", cl.ErrInvalidArgValue, "want local float*"},
		{"reverse", cl.Args{floats, cl.Local[float32](1 << 40)}, "tile", cl.ErrInvalidArgSize, "local memory"},
	} {
		err := r.q.Run(r.kernel(test.kernel), cl.Global(1), test.args)
		fails(t, err, test.code, test.says, "("+test.name+")")
		if e, ok := errors.AsType[*cl.ArgError](err); !ok || e.Name != test.name {
			t.Errorf("%v is no ArgError for %s", err, test.name)
		}
	}
	fails(t, r.q.Run(r.kernel("add"), cl.Global(1), cl.Args{ints}), cl.ErrInvalidKernelArgs, "add(global int* data, int n) takes 2")
	fails(t, r.q.Run(r.kernel("add"), cl.Global(1), cl.Args{ints, 1}, nil), cl.ErrInvalidEventWaitList)
	fails(t, errOf(r.program.Kernel("absent")), cl.ErrInvalidKernelName, "reverse")
	holds(r, ints, 1)
}

func TestBuildErrorCarriesTheLog(t *testing.T) {
	_, err := newRig(t).ctx.NewProgramFromSource("kernel void k(void) { no_such_name = 1; }", "")
	fails(t, err, cl.ErrBuildProgramFailure, "CL_BUILD_PROGRAM_FAILURE", "no_such_name")
}

func TestBinaryKeepsCodeAndChecks(t *testing.T) {
	r := newRig(t)
	program := cltest.Own(r.ctx.NewProgramFromSource("kernel void set(global int *out) { *out = 8; }", ""))(t)
	r.program = cltest.Own(r.ctx.NewProgramFromBinary(cltest.Must(program.Binary())(t), ""))(t)
	out := buffer[int32](r, 0)
	r.ok(r.q.Run(r.kernel("set"), cl.Global(1), cl.Args{out}))
	holds(r, out, 8)
	fails(t, r.q.Run(r.kernel("set"), cl.Global(1), cl.Args{int64(1)}), cl.ErrInvalidArgValue, "(out)")
	fails(t, errOf(r.ctx.NewProgramFromBinary(nil, "")), cl.ErrInvalidBinary)
	fails(t, errOf(r.ctx.NewProgramFromBinary([]byte("oclcc binary 9\n"), "")), cl.ErrInvalidBinary, "later release")
}

func TestUseAfterCloseIsAnError(t *testing.T) {
	r := newRig(t)
	ctx := cltest.Context(t)
	k, b, q, e := r.kernel("add"), buffer[int32](r, 1), cltest.Queue(t, r.ctx), r.event(r.q.Marker())
	for _, object := range []interface{ Close() error }{ctx, k, b, q, e, (*cl.Kernel)(nil), new(cl.Queue)} {
		r.ok(object.Close())
		r.ok(object.Close())
	}
	one := cl.Global(1)
	for _, err := range []error{
		errOf(ctx.NewQueue()), errOf(ctx.NewUserEvent()), errOf(ctx.NewProgramFromSource("", "")),
		errOf(cl.NewBuffer[byte](ctx, 1)), errOf(cl.NewPipe[byte](ctx, 1)), errOf(ctx.Load(cl.Bundle{})),
		r.q.Run(k, one, nil), errOf(k.Limits()), r.q.Run(r.kernel("add"), one, cl.Args{b, 1}),
		errOf(b.ReadAll(r.q)), errOf(b.Sub(0, 1)), errOf(b.Map(r.q, cl.ReadOnly, 0, 1)),
		errOf(q.Marker()), q.Finish(), q.Flush(), errOf(r.q.Marker(e)),
		e.Wait(), e.WaitContext(t.Context()), errOf(e.Status()), errOf(e.Profile()),
	} {
		fails(t, err, cl.ErrClosed)
	}
	fails(t, (*cl.Queue)(nil).Run(k, one, nil), cl.ErrInvalidValue)
	fails(t, new(cl.Queue).Finish(), cl.ErrInvalidValue)
}

func TestCloseRacesWithUse(t *testing.T) {
	r := newRig(t)
	for range 100 {
		k, b, q := r.kernel("add"), buffer[int32](r, 0), cltest.Queue(t, r.ctx)
		var group sync.WaitGroup
		for _, step := range []func() error{func() error { return q.Run(k, cl.Global(1), cl.Args{b, 1}) }, k.Close, b.Close, q.Close} {
			for range 2 {
				group.Go(func() {
					if err := step(); err != nil {
						fails(t, err, cl.ErrClosed)
					}
				})
			}
		}
		group.Wait()
	}
}

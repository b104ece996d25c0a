package cl_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/oclcc/oclcc/cl"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func Example() {
	ctx := must(cl.NewContext(nil))
	defer ctx.Close()
	q := must(ctx.NewQueue())
	defer q.Close()

	program := must(ctx.NewProgramFromSource(`
		kernel void scale(global float *data, float by) { data[get_global_id(0)] *= by; }`, ""))
	scale := must(program.Kernel("scale"))
	data := must(cl.NewBufferFrom(ctx, []float32{1, 2, 3, 4}))
	defer data.Close()

	scaled := must(q.Launch(scale, cl.Global(data.Len()), cl.Args{data, float32(2.5)}))
	fmt.Println(must(data.ReadAll(q, scaled)))

	err := q.Run(scale, cl.Global(data.Len()), cl.Args{data, 2.5})
	fmt.Println(errors.Is(err, cl.ErrInvalidArgValue), err)
	// Output:
	// [2.5 5 7.5 10]
	// true kernel scale, argument 1 (by): want float, got float64: float64 is not float (CL_INVALID_ARG_VALUE)
}

func ExampleBuffer_Map() {
	ctx := must(cl.NewContext(nil))
	defer ctx.Close()
	q := must(ctx.NewQueue())
	defer q.Close()
	buffer := must(cl.NewBuffer[int32](ctx, 5))
	defer buffer.Close()

	filled := must(buffer.Fill(q, 0, cl.All, 7))
	middle := must(buffer.Map(q, cl.ReadWrite, 1, 3, filled))
	middle.Data()[0]++
	unmapped := must(middle.Unmap())

	fmt.Println(must(buffer.ReadAll(q, unmapped)))
	// Output: [7 8 7 7 7]
}

func ExampleEvent_WaitContext() {
	ctx := must(cl.NewContext(nil))
	defer ctx.Close()
	q := must(ctx.NewQueue())
	defer q.Close()

	start := must(ctx.NewUserEvent())
	marker := must(q.Marker(start.Event))
	brief, cancel := context.WithTimeout(context.Background(), time.Millisecond)
	defer cancel()
	fmt.Println(marker.WaitContext(brief))

	check(start.Complete())
	<-marker.Done()
	fmt.Println(marker.Status())
	// Output:
	// context deadline exceeded
	// complete <nil>
}

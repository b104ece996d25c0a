package jit_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/jit"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// The same code runs on devices with and without pipes or SPIR-V.
func ExampleBuild() {
	const source = `
		kernel void produce(write_only pipe int out) {
			int square = get_global_id(0) * get_global_id(0);
			write_pipe(out, &square);
		}
		kernel void consume(read_only pipe int in, global int *out) {
			read_pipe(in, &out[get_global_id(0)]);
		}`
	ctx := must(cl.NewContext(nil))
	defer ctx.Close()
	program := must(jit.Build(ctx, "squares.cl", []byte(source), oclcc.Options{}))
	defer program.Close()

	q := must(ctx.NewQueue())
	pipe, out := must(cl.NewPipe[int32](ctx, 5)), must(cl.NewBuffer[int32](ctx, 5))
	produced := must(q.Launch(must(program.Kernel("produce")), cl.Global(5), cl.Args{pipe}))
	consumed := must(q.Launch(must(program.Kernel("consume")), cl.Global(5), cl.Args{pipe, out}, produced))

	squares := must(out.ReadAll(q, consumed))
	slices.Sort(squares)
	fmt.Println(squares)
	// Output: [0 1 4 9 16]
}

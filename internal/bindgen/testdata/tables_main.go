package main

import (
	"fmt"
	"slices"

	"github.com/oclcc/oclcc/cl"
	_ "github.com/oclcc/oclcc/sim"
)

func main() {
	want := slices.Concat(cl.Bytes(Weights[:]), cl.Bytes(Limits[:]), cl.Bytes(Grid[:]), Sparse[:], cl.Bytes(Wide[:]), cl.Bytes(Stops[:]))
	ctx := must(cl.NewContext(nil))
	q, out := must(ctx.NewQueue()), must(cl.NewBuffer[uint8](ctx, len(want)))
	must(must(LoadK(ctx)).Copy(q, cl.Global(1), out))
	fmt.Println(slices.Equal(must(out.ReadAll(q)), want))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

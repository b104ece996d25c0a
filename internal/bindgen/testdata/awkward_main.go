package main

import (
	"fmt"

	"github.com/oclcc/oclcc/cl"
	_ "github.com/oclcc/oclcc/sim"
)

func main() {
	shape := Shape{Kind: Line, Centre: cl.Vec3[float32]{Z: 1}, Colour: ShapeColour{B: 20}, Weight: cl.HalfOf(0.5), AB_: 50}
	shape.SetWidth(-3)
	shape.SetHeight(4)
	var header Header
	header.SetLength(1000)
	var word Word
	word.SetReal(7.25)

	ctx := must(cl.NewContext(nil))
	q, p := must(ctx.NewQueue()), must(LoadK(ctx))
	out := must(cl.NewBuffer[float32](ctx, 2))
	must(p.Measure(q, cl.Global(1), must(cl.NewBufferFrom(ctx, []Shape{shape})), header, word, Minus, out))
	fmt.Printf("%v %v %v %v %q\n", must(out.ReadAll(q)), Stroke, Kind(9), Minus, Greeting)
	must(0, p.Close())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

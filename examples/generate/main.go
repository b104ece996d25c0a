// Generate calls the kernels of hits.cl through the bindings that go generate
// wrote. Only the import of package sim links the compiler.
package main

// In your own module, this is "go tool oclcc gen".
//go:generate go run ../../cmd/oclcc gen --const ESCAPE_RADIUS hits.cl

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"os"
	"slices"

	"github.com/oclcc/oclcc/cl"
	_ "github.com/oclcc/oclcc/sim" // the device when there is no driver
)

func main() {
	ctx, err := cl.NewContext(nil)
	if err == nil {
		err = cmp.Or(run(ctx, os.Stdout), ctx.Close())
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx *cl.Context, out io.Writer) error {
	if ctx.Device().IsSimulator() {
		log.Print("running on the simulator, which is for testing, not for speed")
	}
	hits, err := findEscaped(ctx, []Particle{
		{Kind: Electron, Position: cl.Vec3[float32]{X: 3, Y: 4, Z: 12}},
		{Kind: Proton, Position: cl.Vec3[float32]{X: 1, Y: 2, Z: 2}},
		{Kind: Neutron, Position: cl.Vec3[float32]{X: -8, Y: 9, Z: 12}},
	})
	if err != nil {
		return err
	}
	slices.SortFunc(hits, func(a, b Hit) int { return cmp.Compare(a.Index, b.Index) })
	for _, hit := range hits {
		fmt.Fprintf(out, "particle %d (%v) is %.1f past the edge\n", hit.Index, hit.Kind, hit.Distance-EscapeRadius)
	}
	return nil
}

// findEscaped leaves its objects to the collector. A longer-lived program would close them.
func findEscaped(ctx *cl.Context, particles []Particle) ([]Hit, error) {
	n := len(particles)
	program, err1 := LoadHits(ctx)
	q, err2 := ctx.NewQueue()
	input, err3 := cl.NewBufferFrom(ctx, particles)
	pipe, err4 := cl.NewPipe[Hit](ctx, n)
	hits, err5 := cl.NewBuffer[Hit](ctx, n)
	count, err6 := cl.NewBufferFrom(ctx, []uint32{0})
	if err := cmp.Or(err1, err2, err3, err4, err5, err6); err != nil {
		return nil, err
	}

	detected, err := program.Detect(q, cl.Global(n), input, pipe)
	if err != nil {
		return nil, err
	}
	collected, err := program.Collect(q, cl.Global(n), pipe, hits, count, detected)
	if err != nil {
		return nil, err
	}

	found, err := count.ReadAll(q, collected)
	if err != nil {
		return nil, err
	}
	result := make([]Hit, found[0])
	return result, hits.Read(q, 0, result)
}

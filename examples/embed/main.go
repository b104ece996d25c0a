// Embed compiles a kernel and its header from an embed.FS at run time, once for
// each value of a macro, and checks the results against the same sums in Go.
package main

import (
	"embed"
	"fmt"
	"log"
	"math"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/jit"
	_ "github.com/oclcc/oclcc/sim" // the device when there is no driver
)

//go:embed kernels
var kernels embed.FS

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx, err := cl.NewContext(nil)
	if err != nil {
		return err
	}
	defer ctx.Close()
	if ctx.Device().IsSimulator() {
		log.Print("running on the simulator, which is for testing, not for speed")
	}
	q, err := ctx.NewQueue()
	if err != nil {
		return err
	}
	defer q.Close()

	signal := []float32{0, 0, 0, 15, 0, 0, 0, 30}
	for _, radius := range []int{1, 2} {
		smoothed, err := smooth(q, signal, radius)
		if err != nil {
			return err
		}
		fmt.Printf("radius %d: %.4g\n", radius, smoothed)
		if err := check(signal, smoothed, radius); err != nil {
			return err
		}
	}
	return nil
}

func smooth(q *cl.Queue, signal []float32, radius int) ([]float32, error) {
	options := oclcc.Options{Defines: []string{fmt.Sprintf("RADIUS=%d", radius)}}
	program, err := jit.BuildFS(q.Context(), kernels, "kernels/smooth.cl", options)
	if err != nil {
		return nil, err
	}
	defer program.Close()
	kernel, err := program.Kernel("smooth")
	if err != nil {
		return nil, err
	}
	defer kernel.Close()
	in, err := cl.NewBufferFrom(q.Context(), signal, cl.ReadOnly)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	out, err := cl.NewBuffer[float32](q.Context(), len(signal))
	if err != nil {
		return nil, err
	}
	defer out.Close()
	if err := q.Run(kernel, cl.Global(len(signal)), cl.Args{in, out}); err != nil {
		return nil, err
	}
	return out.ReadAll(q)
}

func check(signal, smoothed []float32, radius int) error {
	for centre, got := range smoothed {
		var sum float32
		for i := centre - radius; i <= centre+radius; i++ {
			sum += signal[min(max(i, 0), len(signal)-1)]
		}
		if want := sum / float32(2*radius+1); math.Abs(float64(got-want)) > 1e-4 {
			return fmt.Errorf("element %d is %v, not %v", centre, got, want)
		}
	}
	return nil
}

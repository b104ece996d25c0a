// Pipes compiles a producer and a consumer, sends floats and structs from one
// to the other through a pipe, and checks what arrives. It runs on any device:
// the context chooses native or software pipes.
package main

import (
	"embed"
	"fmt"
	"log"
	"maps"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/jit"
	_ "github.com/oclcc/oclcc/sim" // the device when there is no driver
)

//go:embed *.cl
var kernels embed.FS

const packets, groupSize = 256, 128

// parcel has the layout of Parcel in structs.cl, which each launch checks.
type parcel struct {
	Kind   uint8
	ID     int32
	Weight float32
}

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
	fmt.Printf("%s, in the %s form\n", ctx.Device(), ctx.Form())
	if err := sendFloats(q); err != nil {
		return err
	}
	return sendStructs(q)
}

func sendFloats(q *cl.Queue) error {
	program, err := jit.BuildFS(q.Context(), kernels, "floats.cl", oclcc.Options{})
	if err != nil {
		return err
	}
	defer program.Close()
	floats := make([]float32, packets)
	for i := range floats {
		floats[i] = float32(i) + 0.5
	}
	received, err := send(q, program.Program, "", floats)
	if err != nil {
		return err
	}
	fmt.Printf("%d floats arrived: %v ... %v\n", packets, received[:4], received[packets-4:])
	return nil
}

func sendStructs(q *cl.Queue) error {
	program, err := jit.BuildFS(q.Context(), kernels, "structs.cl", oclcc.Options{})
	if err != nil {
		return err
	}
	defer program.Close()
	parcels := make([]parcel, packets)
	for i := range parcels {
		parcels[i] = parcel{Kind: uint8(i), ID: int32(1000 + i), Weight: float32(i) / 4}
	}
	for _, style := range []string{"plain", "work_item", "work_group", "sub_group"} {
		if _, err := send(q, program.Program, "_"+style, parcels); err != nil {
			return fmt.Errorf("%s style: %w", style, err)
		}
		fmt.Printf("%d structs arrived in the %s style\n", packets, style)
	}
	return nil
}

// send moves data from one block of shared virtual memory to another through a
// pipe, and returns it in the order in which it arrived.
func send[T comparable](q *cl.Queue, program *cl.Program, style string, data []T) ([]T, error) {
	in, err := cl.NewSVM[T](q.Context(), packets)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	out, err := cl.NewSVM[T](q.Context(), packets)
	if err != nil {
		return nil, err
	}
	defer out.Close()
	pipe, err := cl.NewPipe[T](q.Context(), packets)
	if err != nil {
		return nil, err
	}
	defer pipe.Close()

	filled, err := in.EnqueueWrite(q, 0, data)
	if err != nil {
		return nil, err
	}
	produced, err := launch(q, program, "produce"+style, cl.Args{in, pipe}, filled)
	if err != nil {
		return nil, err
	}
	consumed, err := launch(q, program, "consume"+style, cl.Args{pipe, out}, produced)
	if err != nil {
		return nil, err
	}
	received := make([]T, packets)
	if err := out.Read(q, 0, received, consumed); err != nil {
		return nil, err
	}
	// Work-items reach the pipe in any order.
	if !maps.Equal(counts(received), counts(data)) {
		return nil, fmt.Errorf("sent %v but received %v", data, received)
	}
	return received, nil
}

func launch(q *cl.Queue, program *cl.Program, name string, args cl.Args, after *cl.Event) (*cl.Event, error) {
	kernel, err := program.Kernel(name)
	if err != nil {
		return nil, err
	}
	defer kernel.Close()
	return q.Launch(kernel, cl.Global(packets).Local(groupSize), args, after)
}

func counts[T comparable](values []T) map[T]int {
	n := map[T]int{}
	for _, v := range values {
		n[v]++
	}
	return n
}

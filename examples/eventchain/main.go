// Eventchain has eight goroutines launch one kernel, each on its own queue. A
// user event holds them all back, and each also waits for the one before it.
package main

import (
	"errors"
	"fmt"
	"log"
	"slices"
	"sync"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/jit"
	_ "github.com/oclcc/oclcc/sim" // the device when there is no driver
)

const links = 8

// Each link adds to the one before, so the result shows the order.
const source = `
kernel void extend(global int *chain, int link)
{
	chain[link] = link > 0 ? chain[link - 1] + 1 : 10;
}`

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
	program, err := jit.Build(ctx, "chain.cl", []byte(source), oclcc.Options{})
	if err != nil {
		return err
	}
	defer program.Close()
	kernel, err := program.Kernel("extend")
	if err != nil {
		return err
	}
	defer kernel.Close()
	chain, err := cl.NewBufferFrom(ctx, make([]int32, links))
	if err != nil {
		return err
	}
	defer chain.Close()
	start, err := ctx.NewUserEvent()
	if err != nil {
		return err
	}
	defer start.Close()

	events, err := enqueueLinks(ctx, kernel, chain, start.Event)
	if err != nil {
		return err
	}
	return readChain(ctx, chain, start, events)
}

// enqueueLinks returns the event of each link.
func enqueueLinks(ctx *cl.Context, kernel *cl.Kernel, chain *cl.Buffer[int32], start *cl.Event) ([]*cl.Event, error) {
	events, errs := make([]*cl.Event, links), make([]error, links)
	var enqueued [links]sync.WaitGroup
	for link := range links {
		enqueued[link].Go(func() {
			q, err := ctx.NewQueue()
			if err != nil {
				errs[link] = err
				return
			}
			defer q.Close() // Its command still runs.
			wait := []*cl.Event{start}
			if link > 0 {
				enqueued[link-1].Wait()
				wait = append(wait, events[link-1])
			}
			events[link], errs[link] = q.Launch(kernel, cl.Global(1), cl.Args{chain, link}, wait...)
		})
	}
	for link := range links {
		enqueued[link].Wait()
	}
	return events, errors.Join(errs...)
}

func readChain(ctx *cl.Context, chain *cl.Buffer[int32], start *cl.UserEvent, events []*cl.Event) error {
	q, err := ctx.NewQueue()
	if err != nil {
		return err
	}
	defer q.Close()
	mapping, mapped, err := chain.EnqueueMap(q, cl.ReadOnly, 0, cl.All, events...)
	if err != nil {
		return err
	}
	select {
	case <-mapped.Done():
		return errors.New("the chain ran before it was started")
	default:
	}
	if err := start.Complete(); err != nil {
		return err
	}
	if err := mapped.Wait(); err != nil {
		return err
	}
	defer mapping.Close()
	fmt.Println(mapping.Data())
	if !slices.Equal(mapping.Data(), []int32{10, 11, 12, 13, 14, 15, 16, 17}) {
		return errors.New("the links ran out of order")
	}
	return nil
}

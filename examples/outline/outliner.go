package main

import (
	"errors"
	"image"

	"github.com/oclcc/oclcc/cl"
)

// An Outliner holds what serves any number of pictures.
type Outliner struct {
	ctx     *cl.Context
	queue   *cl.Queue
	kernels *OutlineProgram
}

// NewOutliner loads the kernels in the form that suits the context's device.
func NewOutliner(ctx *cl.Context) (*Outliner, error) {
	kernels, err := LoadOutline(ctx)
	if err != nil {
		return nil, err
	}
	queue, err := ctx.NewQueue()
	if err != nil {
		return nil, errors.Join(err, kernels.Close())
	}
	return &Outliner{ctx, queue, kernels}, nil
}

// Close releases the kernels and the queue.
func (o *Outliner) Close() error { return errors.Join(o.kernels.Close(), o.queue.Close()) }

// Outline returns a copy of a picture with its edges painted, and how many pixels those are.
func (o *Outliner) Outline(picture image.Image, threshold float32) (image.Image, int, error) {
	canvas, err := o.ctx.NewImageFrom(picture)
	if err != nil {
		return nil, 0, err
	}
	defer canvas.Close()
	edges, err := cl.NewPipe[Edge](o.ctx, canvas.Spec().Width*canvas.Spec().Height)
	if err != nil {
		return nil, 0, err
	}
	defer edges.Close()

	// The queue is in order, so each step follows the last with no event to wait on.
	if err := o.findEdges(canvas, threshold, edges); err != nil {
		return nil, 0, err
	}
	count, err := edges.Len(o.queue)
	if err != nil {
		return nil, 0, err
	}
	if _, err := o.kernels.Paint(o.queue, cl.Global(count), edges, canvas); err != nil {
		return nil, 0, err
	}
	outlined, err := canvas.ToImage(o.queue)
	return outlined, count, err
}

// findEdges enqueues the kernels that fill the pipe, and does not wait for them.
func (o *Outliner) findEdges(picture *cl.Image, threshold float32, edges *cl.Pipe[Edge]) error {
	spec := picture.Spec()
	spec.Format = cl.ImageFormat{Order: cl.R, Type: cl.Float}
	brightness, err := o.ctx.NewImage(spec)
	if err != nil {
		return err
	}
	defer brightness.Close() // it lasts until its kernels are done

	pixels := cl.Global(spec.Width, spec.Height).Local(16, 8).RoundUp()
	if _, err := o.kernels.Smooth(o.queue, pixels, picture, brightness); err != nil {
		return err
	}
	_, err = o.kernels.Detect(o.queue, pixels, brightness, threshold, edges)
	return err
}

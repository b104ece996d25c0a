package main

import (
	"cmp"
	"io"
	"math"
	"slices"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/descriptor"
)

// A plan is a script whose kernels, buffers, pipes and images have been made, so
// that most mistakes show before anything runs.
type plan struct {
	ctx     *cl.Context
	program *cl.Program
	constants
	steps []step
	// objects are in order of first use.
	objects []*object
	closers []io.Closer
	notes   io.Writer
}

type step struct {
	*launch
	kernel                *cl.Kernel
	global, local, offset []int
	args                  cl.Args
}

// An object is a buffer, a pipe or an image. One that the script does not name is
// called after its kernel and parameter.
type object struct {
	storage
	name    string
	named   bool
	kind    descriptor.ArgKind
	element *descriptor.Type
	// writable says that some kernel may change the buffer or image.
	writable bool
}

// A storage is an object's memory on the device.
type storage interface {
	io.Closer
	argument() any
	// start gives it the contents with which the script starts.
	start(q *cl.Queue) error
	// elements returns what it holds now.
	elements(q *cl.Queue) ([]byte, error)
}

func (p *plan) close() {
	for _, c := range p.closers {
		_ = c.Close()
	}
}

func (p *plan) add(l *launch) error {
	kernel, err := p.program.Kernel(l.Kernel)
	if err != nil {
		return placed(l.Pos, err)
	}
	p.closers = append(p.closers, kernel)
	desc := kernel.Descriptor()
	if len(l.Args) != len(desc.Args) {
		return errorAt(l.Pos, "%s takes %d arguments, not %d", desc, len(desc.Args), len(l.Args))
	}
	global, globalErr := p.integers(l.Global...)
	local, localErr := p.integers(l.Local...)
	offset, offsetErr := p.integers(l.Offset...)
	if err := cmp.Or(globalErr, localErr, offsetErr); err != nil {
		return placed(l.Pos, err)
	}
	s := step{launch: l, kernel: kernel, global: global, local: local, offset: offset}
	for i, a := range l.Args {
		param := &desc.Args[i]
		b := binding{plan: p, step: &s, param: param, element: param.Type, label: a.Label}
		arg, err := b.bind(a.Value)
		if err != nil {
			return &cl.ArgError{Kernel: l.Kernel, Index: i, Name: param.Name, Err: placed(a.Pos, err)}
		}
		s.args = append(s.args, arg)
	}
	p.steps = append(p.steps, s)
	return nil
}

func (p *plan) find(name string) *object {
	if i := slices.IndexFunc(p.objects, func(o *object) bool { return o.name == name }); i >= 0 {
		return p.objects[i]
	}
	return nil
}

// reach returns one more than the largest global id in each dimension.
func (s *step) reach() []int {
	reach := slices.Clone(s.global)
	for i := range reach {
		if i < len(s.offset) {
			reach[i] += s.offset[i]
		}
		reach[i] = max(reach[i], 1)
	}
	return reach
}

// workItems is the size of a buffer or pipe that is only named.
func (s *step) workItems() int {
	n := 1
	for _, size := range s.reach() {
		n = min(n, math.MaxInt/size) * size
	}
	return n
}

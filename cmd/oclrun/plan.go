package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/descriptor"
)

// A plan is a script whose kernels, buffers and pipes have been made, so that
// most mistakes show before anything runs.
type plan struct {
	ctx     *cl.Context
	program *cl.Program
	steps   []step
	// objects are the buffers and pipes, in order of first use.
	objects []*object
	closers []io.Closer
	notes   io.Writer
}

type step struct {
	*launch
	kernel *cl.Kernel
	args   cl.Args
}

// An object is a buffer or a pipe. One that the script does not name is called
// after its kernel and parameter.
type object struct {
	name    string
	named   bool
	element *descriptor.Type
	buffer  *cl.Buffer[byte]
	pipe    *cl.Pipe[cl.Untyped]
	// writable says that some kernel may change the buffer.
	writable bool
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
	s := step{launch: l, kernel: kernel}
	for i, a := range l.Args {
		param := &desc.Args[i]
		b := binding{plan: p, launch: l, param: param, element: param.Type, label: a.Label}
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

// A binding makes the argument for one parameter.
type binding struct {
	*plan
	launch  *launch
	param   *descriptor.Arg
	element *descriptor.Type
	label   string
	// cast says that the script gave the element's type.
	cast bool
}

func (b *binding) bind(v *value) (any, error) {
	if v.Call != nil {
		if t := descriptor.Builtin(v.Call.Name); t != nil && !b.cast {
			b.element, b.cast = t, true
			return b.bind(v.Call.Arg)
		}
	}
	kind, local := b.param.Kind, b.param.Space == descriptor.Local
	isObject := kind == descriptor.Pipe || kind == descriptor.Pointer && !local
	switch {
	case kind != descriptor.Value && kind != descriptor.Pointer && kind != descriptor.Pipe:
		return nil, fmt.Errorf("oclrun cannot make a %s; use package cl", b.param.TypeName)
	case b.label != "" && (!isObject || v.Name != ""):
		return nil, errors.New("only a new buffer or pipe can be given a name")
	case b.label != "" && b.find(b.label) != nil:
		return nil, fmt.Errorf("%s already exists; pass it by its name alone", b.label)
	case isObject && b.find(v.Name) != nil:
		return b.reuse(b.find(v.Name))
	case isObject && kind == descriptor.Pointer && v.Name == "null":
		return cl.Null[byte]{}, nil
	case b.element == nil || b.element.Size == 0:
		return nil, errors.New("the program does not give this data's type; name one, as in float(0..8)")
	case kind == descriptor.Pipe:
		return b.newPipe(v)
	case local:
		return b.local(v)
	case kind == descriptor.Pointer:
		return b.newBuffer(v)
	}
	one := b.array()
	if err := one.add(v); err != nil {
		return nil, err
	}
	if one.len() != 1 {
		return nil, fmt.Errorf("want one %s, got %d", b.element, one.len())
	}
	return one.data, b.checkCast()
}

// checkCast refuses a cast that contradicts the kernel, other than to fill
// vectors with their scalars.
func (b *binding) checkCast() error {
	if t := b.param.Type; b.cast && t != nil && t.Size > 0 && !compatible(b.element, t) {
		return fmt.Errorf("want %s, got %s", b.param.Declaration(), b.element)
	}
	return nil
}

// compatible allows signedness and names to differ, as they may between two
// kernels' views of the same data.
func compatible(a, b *descriptor.Type) bool {
	if a.Kind.IsScalar() && b.Kind.IsScalar() {
		return a.Kind.Size() == b.Kind.Size() && a.Kind.IsFloat() == b.Kind.IsFloat()
	}
	return a.Kind == b.Kind && a.Size == b.Size
}

func (b *binding) array() *array {
	return &array{element: b.element, limit: b.ctx.Device().Limits.BufferSize, notes: b.notes}
}

// workItems is the size of a buffer or pipe that is only named.
func (b *binding) workItems() int {
	n := 1
	for i, size := range b.launch.Global {
		if i < len(b.launch.Offset) {
			size += b.launch.Offset[i]
		}
		size = max(size, 1)
		n = min(n, math.MaxInt/size) * size
	}
	return n
}

func (b *binding) local(v *value) (any, error) {
	if v.Call == nil || v.Call.Name != "local" {
		return nil, fmt.Errorf("want local(COUNT) for a %s", b.param.Declaration())
	}
	n, err := v.Call.count()
	return cl.Local[byte](min(n, math.MaxInt/b.element.Size) * b.element.Size), err
}

func (b *binding) newBuffer(v *value) (any, error) {
	contents := b.array()
	var err error
	switch {
	case v.Name != "":
		_, err = contents.grow(b.workItems())
	case v.Range != nil && v.Range.To == "":
		// It would be a buffer of one, and was more likely meant as a size.
		err = fmt.Errorf("want a buffer, such as [%s] or zeros(%[1]s)", v.Range.From)
	default:
		err = contents.add(v)
	}
	if err != nil {
		return nil, err
	}
	buffer, err := cl.NewBufferFrom(b.ctx, contents.data)
	if err != nil {
		return nil, err
	}
	b.closers = append(b.closers, buffer)
	return b.record(v, &object{buffer: buffer})
}

func (b *binding) newPipe(v *value) (_ any, err error) {
	capacity := b.workItems()
	switch {
	case v.Call != nil && v.Call.Name == "pipe":
		if capacity, err = v.Call.count(); err != nil {
			return nil, err
		}
	case v.Name == "":
		return nil, fmt.Errorf("want a name or NAME=pipe(CAPACITY) for a %s", b.param.Declaration())
	}
	pipe, err := cl.NewUntypedPipe(b.ctx, b.element.Size, capacity)
	if err != nil {
		return nil, err
	}
	b.closers = append(b.closers, pipe)
	return b.record(v, &object{pipe: pipe})
}

func (b *binding) record(v *value, o *object) (any, error) {
	o.name, o.element = b.label+v.Name, b.element
	if o.named = o.name != ""; !o.named {
		o.name = b.launch.Kernel + "." + b.param.Name
	}
	b.objects = append(b.objects, o)
	return b.reuse(o)
}

func (b *binding) reuse(o *object) (any, error) {
	if t := b.param.Type; t != nil && t.Size > 0 && !compatible(o.element, t) {
		return nil, fmt.Errorf("want %s, but %s holds %s", b.param.Declaration(), o.name, o.element)
	}
	switch isPipe := b.param.Kind == descriptor.Pipe; {
	case isPipe && o.pipe == nil:
		return nil, fmt.Errorf("want %s, but %s is a buffer", b.param.Declaration(), o.name)
	case isPipe:
		return o.pipe, nil
	case o.buffer == nil:
		return nil, fmt.Errorf("want %s, but %s is a pipe", b.param.Declaration(), o.name)
	}
	o.writable = o.writable || !b.param.Const && b.param.Space != descriptor.Constant
	return o.buffer, nil
}

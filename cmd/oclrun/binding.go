package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/descriptor"
)

// A binding makes the argument for one parameter.
type binding struct {
	*plan
	step    *step
	param   *descriptor.Arg
	element *descriptor.Type
	label   string
	// cast says that the script gave the element's type.
	cast bool
}

var objectNouns = map[descriptor.ArgKind]string{descriptor.Pointer: "a buffer", descriptor.Pipe: "a pipe", descriptor.Image: "an image"}

func (b *binding) bind(v *value) (any, error) {
	if v.Call != nil && len(v.Call.Args) == 1 {
		if t := descriptor.Builtin(v.Call.Name); t != nil && !b.cast {
			b.element, b.cast = t, true
			return b.bind(v.Call.Args[0])
		}
	}
	kind, local, name := b.param.Kind, b.param.Space == descriptor.Local, v.name()
	isObject := objectNouns[kind] != "" && !local
	switch {
	case kind == descriptor.Queue:
		return nil, fmt.Errorf("oclrun cannot make a %s", b.param.TypeName)
	case b.label != "" && (!isObject || name != ""):
		return nil, errors.New("only a new buffer, pipe or image can be given a name")
	case b.label != "" && b.find(b.label) != nil:
		return nil, fmt.Errorf("%s already exists; pass it by its name alone", b.label)
	case isObject && b.find(name) != nil:
		return b.reuse(b.find(name))
	case isObject && kind == descriptor.Pointer && name == "null":
		return cl.Null[byte]{}, nil
	case kind == descriptor.Image:
		return b.newImage(v)
	case kind == descriptor.Sampler:
		return b.newSampler(v)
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
	return &array{element: b.element, limit: b.ctx.Device().Limits.BufferSize, constants: b.constants, notes: b.notes}
}

func (b *binding) local(v *value) (any, error) {
	args := v.argumentsOf("local")
	if len(args) != 1 {
		return nil, fmt.Errorf("want local(COUNT) for a %s", b.param.Declaration())
	}
	n, err := b.count(args[0])
	return cl.Local[byte](min(n, math.MaxInt/b.element.Size) * b.element.Size), err
}

func (b *binding) record(v *value, s storage) (any, error) {
	o := &object{storage: s, name: b.label + v.name(), kind: b.param.Kind, element: b.element}
	if o.named = o.name != ""; !o.named {
		o.name = b.step.Kernel + "." + b.param.Name
	}
	b.objects, b.closers = append(b.objects, o), append(b.closers, s)
	return b.reuse(o)
}

func (b *binding) reuse(o *object) (any, error) {
	if o.kind != b.param.Kind {
		return nil, fmt.Errorf("want %s, but %s is %s", b.param.Declaration(), o.name, objectNouns[o.kind])
	}
	if t := b.param.Type; t != nil && t.Size > 0 && !compatible(o.element, t) {
		return nil, fmt.Errorf("want %s, but %s holds %s", b.param.Declaration(), o.name, o.element)
	}
	readOnly := b.param.Const || b.param.Space == descriptor.Constant || b.param.Access == descriptor.ReadOnly
	o.writable = o.writable || !readOnly && o.kind != descriptor.Pipe
	return o.argument(), nil
}

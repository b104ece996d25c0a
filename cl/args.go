package cl

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"strings"
	"unsafe"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/driver"
)

// Args are the arguments of a launch, one for each parameter:
//
//	global or constant T*   *Buffer[T], *SVM[T] or Null[T]{}
//	local T*                Local[T](n)
//	pipe T                  *Pipe[T]
//	image, sampler_t        *Image, *Sampler
//	a scalar                its Go type, such as float32, or an int that fits
//	a vector or struct      an array or struct with the same layout
//
// Memory of a vector's scalar type also suits a pointer to the vector. Memory of
// bytes suits any pointer, and a []byte any value of its size.
type Args []any

// Memory is a [*Buffer] or an [*SVM] of any element type, or [Null].
type Memory interface {
	owner
	element() reflect.Type
	shared() bool
}

// A Pointer is what a global or constant pointer to T takes: a [*Buffer], an
// [*SVM] or [Null].
type Pointer[T any] interface {
	Memory
	pointsTo(T)
}

// Null is a null pointer argument. A plain nil is refused, as a likely mistake
// that would crash a kernel.
type Null[T any] struct{}

// Local is the argument for a local pointer: Local[float32](64) gives each
// work-group 64 floats.
type Local[T any] int

func (*Buffer[T]) pointsTo(T) {}
func (*SVM[T]) pointsTo(T)    {}
func (Null[T]) pointsTo(T)    {}

func (*Buffer[T]) element() reflect.Type { return reflect.TypeFor[T]() }
func (*SVM[T]) element() reflect.Type    { return reflect.TypeFor[T]() }
func (Null[T]) element() reflect.Type    { return reflect.TypeFor[T]() }
func (Local[T]) element() reflect.Type   { return reflect.TypeFor[T]() }

func (*Buffer[T]) shared() bool { return false }
func (*SVM[T]) shared() bool    { return true }
func (Null[T]) shared() bool    { return false }

func (Null[T]) base() *object { return nil }
func (Null[T]) null()         {}
func (n Local[T]) count() int { return int(n) }

type (
	nullArg interface {
		Memory
		null()
	}
	localArg interface {
		element() reflect.Type
		count() int
	}
	pipeArg interface {
		owner
		packets() (mode descriptor.PipeMode, size int)
		// packet returns nil for an untyped pipe.
		packet() reflect.Type
	}
)

// convertArg checks an argument, and returns it as the driver takes it.
func (k *Kernel) convertArg(c *command, i int, arg any) (driver.Arg, error) {
	if err := k.checkArg(i, arg); err != nil {
		return driver.Arg{}, err
	}
	switch arg := arg.(type) {
	case nullArg:
		return driver.Arg{}, nil
	case localArg:
		size := int(arg.element().Size())
		if limit := k.ctx.device.Limits.LocalMemory; arg.count() <= 0 || size == 0 || int64(arg.count()) > limit/int64(size) {
			return driver.Arg{}, refuse(ErrInvalidArgSize, "%d elements of %d bytes; local memory takes 1 to %d bytes", arg.count(), size, limit)
		}
		return driver.Arg{Local: arg.count() * size}, nil
	case owner:
		var converted driver.Arg
		if m, ok := arg.(Memory); ok && m.shared() {
			converted.Address = addressOf(c.useShared(m))
		} else {
			converted.Object = c.hold(arg)
		}
		return converted, c.err
	case []byte:
		if t := k.desc.Args[i].Type; len(arg) == 0 || t != nil && t.Size != len(arg) {
			return driver.Arg{}, refuse(ErrInvalidArgSize, "%d bytes are not a %s", len(arg), k.desc.Args[i].TypeName)
		}
		return driver.Arg{Value: arg}, nil
	case int:
		t := k.desc.Args[i].Type
		if err := checkInt(t, arg); err != nil {
			return driver.Arg{}, err
		}
		// OpenCL hosts are little-endian, so the low bytes come first.
		return driver.Arg{Value: binary.LittleEndian.AppendUint64(c.newValue(8)[:0], uint64(arg))[:t.Size]}, nil
	}
	t := reflect.TypeOf(arg)
	if t.Size() == 0 {
		return driver.Arg{}, refuse(ErrInvalidArgSize, "%s has no bytes", t)
	}
	value := c.newValue(int(t.Size()))
	reflect.NewAt(t, unsafe.Pointer(&value[0])).Elem().Set(reflect.ValueOf(arg))
	return driver.Arg{Value: value}, nil
}

// newValue returns room for an argument's bytes, aligned for any Go type.
func (c *command) newValue(size int) []byte {
	start := len(c.values)
	c.values = append(c.values, make([]uint64, (size+7)/8)...)
	return bytesOf(c.values[start:])[:size]
}

// checkInt is for Go's default integer, which is what a constant in Args becomes.
func checkInt(t *descriptor.Type, value int) error {
	if t == nil {
		return refuse(ErrInvalidArgValue, "the parameter's size is not known, so pass a sized type such as int32, not int")
	}
	if !t.Kind.IsScalar() || t.Kind.IsFloat() || t.Lanes > 0 {
		return refuse(ErrInvalidArgValue, "want %s, got int", t)
	}
	unused := 64 - 8*t.Size
	if n := int64(value); t.Kind.IsSigned() && n<<unused>>unused != n || !t.Kind.IsSigned() && (n < 0 || uint64(n) > math.MaxUint64>>unused) {
		return refuse(ErrInvalidArgValue, "%d does not fit in %s", value, t)
	}
	return nil
}

// checkArg compares an argument with its parameter. What depends only on the
// argument's Go type is remembered.
func (k *Kernel) checkArg(i int, arg any) error {
	param, t := &k.desc.Args[i], reflect.TypeOf(arg)
	if t == nil {
		return refuse(ErrInvalidArgValue, "got nil; a null pointer is cl.Null[T]{}")
	}
	if t != k.accepted[i] {
		if err := k.checkArgType(param, arg); err != nil {
			return err
		}
		k.accepted[i] = t
	}
	switch arg := arg.(type) {
	case pipeArg:
		if arg.base() != nil {
			return k.checkPipe(param, arg)
		}
	case interface{ isReadOnly() bool }:
		if param.Written && arg.isReadOnly() {
			return refuse(ErrInvalidArgValue, "the kernel writes to this buffer, which was made cl.ReadOnly")
		}
	case *Image:
		if arg != nil && arg.impl != nil && !k.opaque {
			return checkImage(param, &arg.spec)
		}
	}
	return nil
}

func (k *Kernel) checkArgType(param *descriptor.Arg, arg any) error {
	kind, local, element := descriptor.Value, false, reflect.Type(nil)
	switch arg := arg.(type) {
	case Memory:
		kind, element = descriptor.Pointer, arg.element()
	case localArg:
		kind, local, element = descriptor.Pointer, true, arg.element()
	case pipeArg:
		kind, element = descriptor.Pipe, arg.packet()
	case *Image:
		kind = descriptor.Image
	case *Sampler:
		kind = descriptor.Sampler
	case []byte, int:
	default:
		element = reflect.TypeOf(arg)
		if checkPlain(element) != nil {
			return refuse(ErrInvalidArgValue, "%s cannot be an argument; slices and other data with pointers go in a Buffer", element)
		}
	}
	mismatch := func(reason error) error {
		got := strings.ReplaceAll(fmt.Sprintf("%T", arg), "github.com/oclcc/oclcc/", "")
		if reason == nil {
			return refuse(ErrInvalidArgValue, "want %s, got %s", param.Declaration(), got)
		}
		return refuse(ErrInvalidArgValue, "want %s, got %s: %v", param.Declaration(), got, reason)
	}
	switch {
	case k.opaque:
	case kind != param.Kind || local != (param.Space == descriptor.Local):
		return mismatch(nil)
	case element != nil && param.Type != nil:
		if err := matchType(element, param.Type, kind == descriptor.Pointer); err != nil {
			return mismatch(err)
		}
	}
	return nil
}

func (k *Kernel) checkPipe(param *descriptor.Arg, pipe pipeArg) error {
	mode, size := pipe.packets()
	switch {
	case mode != k.pipes:
		return fmt.Errorf("%w: the kernel takes %s pipes, and this one is %s", ErrPipeMode, k.pipes, mode)
	case param.Type == nil:
	case size != param.Type.Size:
		return refuse(ErrInvalidArgValue, "want packets of %d bytes (%s), got a pipe with packets of %d", param.Type.Size, param.TypeName, size)
	}
	return nil
}

func checkImage(param *descriptor.Arg, spec *ImageSpec) error {
	// A typedef's name says nothing of the image's kind.
	if name := spec.typeName(); name != param.TypeName && strings.HasPrefix(param.TypeName, "image") && strings.HasSuffix(param.TypeName, "_t") {
		return refuse(ErrInvalidArgValue, "want %s, got an %s", param.Declaration(), name)
	}
	if spec.Access == ReadOnly && param.Access != descriptor.ReadOnly || spec.Access == WriteOnly && param.Access != descriptor.WriteOnly {
		return refuse(ErrInvalidArgValue, "want %s, got an image that does not allow that access", param.Declaration())
	}
	return nil
}

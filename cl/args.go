package cl

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"unsafe"

	"github.com/oclcc/oclcc/descriptor"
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

// setArg checks an argument and gives it to the driver.
func (k *Kernel) setArg(c *command, i int, arg any) error {
	if err := k.checkArg(i, arg); err != nil {
		return err
	}
	switch arg := arg.(type) {
	case nullArg:
		return k.setWord(i, 0)
	case localArg:
		size := int(arg.element().Size())
		if limit := k.ctx.device.Limits.LocalMemory; arg.count() <= 0 || size == 0 || int64(arg.count()) > limit/int64(size) {
			return refuse(ErrInvalidArgSize, "%d elements of %d bytes; local memory takes 1 to %d bytes", arg.count(), size, limit)
		}
		return clSetKernelArg.call(k.id, uintptr(i), uintptr(arg.count()*size), 0)
	case owner:
		return k.setObject(c, i, arg)
	case []byte:
		return k.setBytes(i, arg)
	case int:
		return k.setInt(i, arg)
	}
	t := reflect.TypeOf(arg)
	place := unsafe.Pointer(&k.scratch)
	if t.Size() > unsafe.Sizeof(k.scratch) {
		place = reflect.New(t).UnsafePointer()
	}
	reflect.NewAt(t, place).Elem().Set(reflect.ValueOf(arg))
	return clSetKernelArg.call(k.id, uintptr(i), t.Size(), uintptr(place))
}

func (k *Kernel) setObject(c *command, i int, arg owner) error {
	if m, ok := arg.(Memory); ok && m.shared() {
		address := c.useUntilComplete(m)
		if c.err != nil {
			return c.err
		}
		return clSetKernelArgSVMPointer.call(k.id, uintptr(i), address)
	}
	id := c.use(arg)
	if c.err != nil {
		return c.err
	}
	return k.setWord(i, id)
}

func (k *Kernel) setWord(i int, word uintptr) error {
	k.scratch[0] = uint64(word)
	return clSetKernelArg.call(k.id, uintptr(i), unsafe.Sizeof(word), uintptr(unsafe.Pointer(&k.scratch)))
}

func (k *Kernel) setBytes(i int, value []byte) error {
	if t := k.desc.Args[i].Type; len(value) == 0 || t != nil && t.Size != len(value) {
		return refuse(ErrInvalidArgSize, "%d bytes are not a %s", len(value), k.desc.Args[i].TypeName)
	}
	return clSetKernelArg.call(k.id, uintptr(i), uintptr(len(value)), uintptr(unsafe.Pointer(&value[0])))
}

// setInt converts Go's default integer, which is what a constant in Args becomes.
func (k *Kernel) setInt(i, value int) error {
	t := k.desc.Args[i].Type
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
	// OpenCL hosts are little-endian, so the low bytes come first.
	k.scratch[0] = uint64(value)
	return clSetKernelArg.call(k.id, uintptr(i), uintptr(t.Size), uintptr(unsafe.Pointer(&k.scratch)))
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
	case *Image:
		if arg != nil && arg.free != nil && !k.opaque {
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

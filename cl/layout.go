package cl

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/oclcc/oclcc/descriptor"
)

// matchType returns the reason why Go values of type t do not mean the same as
// the device's type. An element is what a pointer points to, and may be looser.
func matchType(t reflect.Type, device *descriptor.Type, element bool) error {
	kind := scalarKind(t)
	if element && (device.Size == 0 || kind == descriptor.UChar) {
		return nil
	}
	if element && device.Kind == descriptor.Array && int(t.Size()) != device.Size {
		return matchType(t, device.Elem, true)
	}
	if device.Kind.IsScalar() && kind.IsScalar() && (element || device.Lanes == 0) {
		if !sameScalar(kind, device.Kind) {
			return fmt.Errorf("%s is not %s", t, device.Kind)
		}
		return nil
	}
	if int(t.Size()) != device.Size {
		return fmt.Errorf("%s has %d bytes and %s has %d", t, t.Size(), device, device.Size)
	}
	return matchScalars(t, device, 0)
}

func sameScalar(host, device descriptor.TypeKind) bool {
	return host == device ||
		host == descriptor.UShort && device == descriptor.Half ||
		host == descriptor.UChar && device.Size() == 1
}

// matchScalars checks each number in t, which lies at offset in the device's
// type, against what the device has there. Bytes stand for anything, since that
// is how Go spells padding, unions and packed members.
func matchScalars(t reflect.Type, device *descriptor.Type, offset int) error {
	switch t.Kind() {
	case reflect.Struct:
		for f := range t.Fields() {
			if f.Name != "_" {
				if err := matchScalars(f.Type, device, offset+int(f.Offset)); err != nil {
					return fmt.Errorf("%s: %w", f.Name, err)
				}
			}
		}
	case reflect.Array:
		for i := 0; i < t.Len() && t.Elem().Kind() != reflect.Uint8; i++ {
			if err := matchScalars(t.Elem(), device, offset+i*int(t.Elem().Size())); err != nil {
				return err
			}
		}
	case reflect.Complex64:
		return matchScalars(reflect.TypeFor[[2]float32](), device, offset)
	case reflect.Complex128:
		return matchScalars(reflect.TypeFor[[2]float64](), device, offset)
	default:
		return matchScalar(scalarKind(t), device, offset)
	}
	return nil
}

// matchScalar lets signedness differ, as it does between C's and Go's enums.
func matchScalar(host descriptor.TypeKind, device *descriptor.Type, offset int) error {
	there, within := scalarAt(device, offset)
	switch {
	case !there.IsScalar() || host == descriptor.UChar:
		return nil
	case within != 0:
		return errors.New("it starts in the middle of a " + there.String())
	case sameScalar(host, there) || host.Size() == there.Size() && !host.IsFloat() && !there.IsFloat():
		return nil
	}
	return fmt.Errorf("the kernel has %s at byte %d, not %s", there, offset, host)
}

// scalarAt returns the kind of what lies at offset in t, and how far into it
// that is. Padding is Void.
func scalarAt(t *descriptor.Type, offset int) (kind descriptor.TypeKind, within int) {
	switch {
	case t.Kind.IsScalar():
		return t.Kind, offset % t.Kind.Size()
	case t.Kind == descriptor.Array && t.Elem.Size > 0:
		return scalarAt(t.Elem, offset%t.Elem.Size)
	case t.Kind == descriptor.Struct:
		for _, f := range t.Fields {
			if f.Offset <= offset && offset < f.Offset+f.Type.Size {
				return scalarAt(f.Type, offset-f.Offset)
			}
		}
		return descriptor.Void, 0
	}
	return t.Kind, 0
}

// scalarKind returns the device's name for a Go number, or Void.
func scalarKind(t reflect.Type) descriptor.TypeKind {
	kinds := [...]descriptor.TypeKind{
		reflect.Bool: descriptor.Bool,
		reflect.Int8: descriptor.Char, reflect.Uint8: descriptor.UChar,
		reflect.Int16: descriptor.Short, reflect.Uint16: descriptor.UShort,
		reflect.Int32: descriptor.Int, reflect.Uint32: descriptor.UInt,
		reflect.Int64: descriptor.Long, reflect.Uint64: descriptor.ULong,
		reflect.Int: descriptor.Long, reflect.Uint: descriptor.ULong, reflect.Uintptr: descriptor.ULong,
		reflect.Float32: descriptor.Float, reflect.Float64: descriptor.Double,
	}
	if int(t.Kind()) < len(kinds) {
		return kinds[t.Kind()]
	}
	return descriptor.Void
}

package cl

import (
	"reflect"
	"unsafe"
)

// Bytes views a slice's memory as bytes, for images and untyped buffers. It
// returns nil if T holds a pointer.
func Bytes[T any](data []T) []byte {
	if checkPlain(reflect.TypeFor[T]()) != nil {
		return nil
	}
	return bytesOf(data)
}

// bytesOf is [Bytes] for a type that has been checked.
func bytesOf[T any](data []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(data))), len(data)*sizeOf[T]())
}

// elementsOf undoes bytesOf.
func elementsOf[T any](data []byte) []T {
	if len(data) == 0 {
		return []T{}
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&data[0])), len(data)/sizeOf[T]())
}

func addressOf(data []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(data))) }

func sizeOf[T any]() int { return int(unsafe.Sizeof(*(*T)(nil))) }

// checkPlain refuses a type that the collector must see, since the device would
// overwrite its pointers unseen.
func checkPlain(t reflect.Type) error {
	switch t.Kind() {
	case reflect.Array:
		return checkPlain(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if err := checkPlain(field.Type); err != nil {
				return err
			}
		}
	case reflect.Pointer, reflect.UnsafePointer, reflect.Slice, reflect.String,
		reflect.Map, reflect.Chan, reflect.Func, reflect.Interface:
		return refuse(ErrInvalidValue, "%s holds a Go pointer, and cannot go to a device", t)
	}
	return nil
}

package capi

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/oclcc/oclcc/internal/driver"
)

// Size is C's size_t, or a count.
type Size interface{ ~uint32 | ~uint64 | ~uint }

// Reply gives an answer through the last three parameters of a clGet...Info call.
// A nil answer is that of a name that is not known.
func Reply[S Size](answer []byte, size S, value unsafe.Pointer, needed *S) driver.Code {
	if answer == nil || value != nil && size < S(len(answer)) {
		return driver.ErrInvalidValue
	}
	if value != nil {
		copy(unsafe.Slice((*byte)(value), len(answer)), answer)
	}
	Set(needed, S(len(answer)))
	return 0
}

// Values returns the answer that is an array of plain values. It is never nil.
func Values[T any](values ...T) []byte {
	return append([]byte{}, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(*new(T))))...)
}

// Text returns the answer that is a string.
func Text(s string) []byte { return append([]byte(s), 0) }

// Bool returns the answer that is a cl_bool.
func Bool(yes bool) []byte {
	if yes {
		return Values[uint32](1)
	}
	return Values[uint32](0)
}

// Version returns a cl_version.
func Version(major, minor int) uint32 { return uint32(major<<22 | minor<<12) }

// Named returns the answer that is an array of cl_name_version, all with one version.
func Named(version uint32, names ...string) []byte {
	answer := []byte{}
	for _, name := range names {
		var text [64]byte
		copy(text[:len(text)-1], name)
		answer = append(binary.NativeEndian.AppendUint32(answer, version), text[:]...)
	}
	return answer
}

// Set stores a result where the caller has asked for it.
func Set[T any](to *T, value T) {
	if to != nil {
		*to = value
	}
}

// List copies a C array, and reports whether its pointer and its count agree.
func List[T any, S Size](first *T, count S) ([]T, bool) {
	if first == nil || count == 0 {
		return nil, first == nil && count == 0
	}
	return slices.Clone(unsafe.Slice(first, count)), true
}

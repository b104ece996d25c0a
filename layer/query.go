//go:build linux

package main

// #cgo CFLAGS: -Wall -Wextra -Wno-unused-parameter -Wno-deprecated-declarations
// #include "layer.h"
import "C"

import (
	"strings"
	"unsafe"
)

// query is the last three parameters of a clGet...Info call.
type query struct {
	size   C.size_t
	value  unsafe.Pointer
	needed *C.size_t
}

// bytes answers the query.
func (q query) bytes(answer []byte) C.cl_int {
	if q.value != nil {
		if int(q.size) < len(answer) {
			return C.CL_INVALID_VALUE
		}
		copy(unsafe.Slice((*byte)(q.value), len(answer)), answer)
	}
	set(q.needed, C.size_t(len(answer)))
	return C.CL_SUCCESS
}

func (q query) text(answer string) C.cl_int { return q.bytes(append([]byte(answer), 0)) }

// answer answers a query with plain values.
func answer[T any](q query, values ...T) C.cl_int {
	var one T
	return q.bytes(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one))))
}

// ask makes a query of the driver, and gives nil if that fails.
func ask[T any](get func(query) C.cl_int) []T {
	var size C.size_t
	var one T
	if get(query{needed: &size}) != C.CL_SUCCESS {
		return nil
	}
	values := make([]T, uintptr(size)/unsafe.Sizeof(one))
	if len(values) > 0 && get(query{size: size, value: unsafe.Pointer(&values[0])}) != C.CL_SUCCESS {
		return nil
	}
	return values
}

func askText(get func(query) C.cl_int) string {
	return strings.TrimRight(string(ask[byte](get)), "\x00")
}

// set stores a result where the caller has asked for it.
func set[T any](to *T, value T) {
	if to != nil {
		*to = value
	}
}

// list copies a C array, and reports whether its pointer and its count agree.
func list[T any](first *T, count C.cl_uint) ([]T, bool) {
	if first == nil || count == 0 {
		return nil, first == nil && count == 0
	}
	return append([]T(nil), unsafe.Slice(first, count)...), true
}

// goReady returns once Go has started.
//
//export goReady
func goReady() {}

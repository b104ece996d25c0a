//go:build linux

package main

// #cgo CFLAGS: -Wall -Wextra -Wno-unused-parameter -Wno-deprecated-declarations
// #cgo LDFLAGS: -ldl
// #include "layer.h"
import "C"

import (
	"strings"
	"unsafe"

	"github.com/oclcc/oclcc/internal/capi"
)

// query is the last three parameters of a clGet...Info call.
type query struct {
	size   C.size_t
	value  unsafe.Pointer
	needed *C.size_t
}

// bytes answers the query, or refuses it if the answer is nil.
func (q query) bytes(answer []byte) C.cl_int {
	return C.cl_int(capi.Reply(answer, q.size, q.value, q.needed))
}

func (q query) text(answer string) C.cl_int { return q.bytes(capi.Text(answer)) }

// answer answers a query with plain values.
func answer[T any](q query, values ...T) C.cl_int { return q.bytes(capi.Values(values...)) }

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

// askOne gives zero if the query fails.
func askOne[T any](get func(query) C.cl_int) (value T) {
	get(query{size: C.size_t(unsafe.Sizeof(value)), value: unsafe.Pointer(&value)})
	return value
}

// goReady returns once Go has started.
//
//export goReady
func goReady() {}

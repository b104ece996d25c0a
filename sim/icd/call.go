//go:build linux

package main

// #cgo CFLAGS: -Wall -Wextra -Wno-unused-parameter -Wno-deprecated-declarations
// #include "icd.h"
import "C"

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/driver"
)

// A call keeps the first error of one of the API's calls, so that its checks can
// stand in a row and be tested once.
type call struct{ code C.cl_int }

func (c *call) ok() bool { return c.code == C.CL_SUCCESS }

func (c *call) refuse(when bool, code C.cl_int) {
	if when && c.ok() {
		c.code = code
	}
}

// fail takes an error of the driver interface, or nil.
func (c *call) fail(err error) { c.refuse(err != nil, codeOf(err)) }

// codeOf gives a kernel's fault the code with which GPUs' drivers report theirs.
func codeOf(err error) C.cl_int {
	if code, ok := errors.AsType[driver.Code](err); ok || err == nil {
		return C.cl_int(code)
	}
	return C.CL_OUT_OF_RESOURCES
}

// reply answers a clGet...Info call, unless it has failed. A nil answer is that of an unknown name.
func (c *call) reply(size C.size_t, value unsafe.Pointer, needed *C.size_t, answer func() []byte) C.cl_int {
	if !c.ok() {
		return c.code
	}
	return C.cl_int(capi.Reply(answer(), size, value, needed))
}

// list copies an array that must not be empty.
func list[T any](c *call, first *T, count C.cl_uint) []T {
	items, _ := capi.List(first, count)
	c.refuse(len(items) == 0, C.CL_INVALID_VALUE)
	return items
}

// giveList answers a call that ends in an array's room, the array and a place for the count.
func giveList[T any](c *call, items []T, room C.cl_uint, to *T, count *C.cl_uint) C.cl_int {
	if c.refuse(room == 0 && to != nil, C.CL_INVALID_VALUE); c.ok() {
		if to != nil {
			copy(unsafe.Slice(to, room), items)
		}
		capi.Set(count, C.cl_uint(len(items)))
	}
	return c.code
}

// properties copies a list of names and values with its final zero, and returns
// them as a map too. A name that is repeated or not allowed fails the call with code.
func properties[T ~int64 | ~uint64](c *call, first *T, code C.cl_int, allowed ...T) (asGiven []T, values map[T]T) {
	values = map[T]T{}
	for n := 1; first != nil && c.ok(); n += 2 {
		if asGiven = unsafe.Slice(first, n); asGiven[n-1] == 0 {
			break
		}
		name := asGiven[n-1]
		_, repeated := values[name]
		c.refuse(repeated || !slices.Contains(allowed, name), code)
		values[name] = unsafe.Slice(first, n+1)[n]
	}
	return slices.Clone(asGiven), values
}

// tooLarge is above every size that is allowed, and far enough from overflow to add such sizes.
const tooLarge = 1 << 48

func number(n C.size_t) int { return int(min(n, tooLarge)) }

// triple reads an origin or a region.
func (c *call) triple(first *C.size_t) (values [3]int) {
	for i, n := range list(c, first, 3) {
		values[i] = number(n)
	}
	return values
}

// hostBytes views the host's memory, which must be there.
func (c *call) hostBytes(first unsafe.Pointer, size int) []byte {
	if c.refuse(first == nil || size >= tooLarge, C.CL_INVALID_VALUE); !c.ok() {
		return nil
	}
	return unsafe.Slice((*byte)(first), size)
}

func word(n int) []byte     { return capi.Values(C.cl_uint(n)) }
func sizes(n ...int) []byte { return capi.Values(n...) }

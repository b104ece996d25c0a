package loader

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/oclcc/oclcc/internal/driver"
)

// Variable is the environment variable that names the OpenCL loader's
// file, for one that is not on the system's library path.
const Variable = "OCLCC_LOADER"

// addresses is written once, by load. Every object descends from a call that
// has loaded, so its methods may read it freely.
var addresses [functionCount]uintptr

var load = sync.OnceValue(func() error {
	if unsafe.Sizeof(uintptr(0)) != 8 {
		// Calls pass OpenCL's 64-bit flags in one word.
		return fmt.Errorf("package cl needs a 64-bit system: %w", errors.ErrUnsupported)
	}
	path, advice := systemLoader()
	path = cmp.Or(os.Getenv(Variable), path)
	library, err := openLibrary(path)
	if err != nil {
		return fmt.Errorf("%w: %w; %s, or set %s to the loader's file", driver.ErrNoLoader, err, advice, Variable)
	}
	for f, name := range functionNames {
		addresses[f] = findSymbol(library, name)
	}
	if addresses[clGetPlatformIDs] == 0 {
		return fmt.Errorf("%w: %s has no clGetPlatformIDs", driver.ErrNoLoader, path)
	}
	return nil
})

func systemLoader() (path, advice string) {
	switch runtime.GOOS {
	case "darwin":
		return "/System/Library/Frameworks/OpenCL.framework/OpenCL", "install opencl-icd-loader and pocl from Homebrew"
	case "windows":
		return "OpenCL.dll", "install your GPU's driver or Intel's CPU runtime for OpenCL"
	default:
		return "libOpenCL.so.1", "install ocl-icd-libopencl1 (Debian, Ubuntu) or ocl-icd (Fedora, Arch, conda-forge)"
	}
}

// The uintptrescapes directives below move to the heap, and keep alive for the
// call, whatever a caller passes as uintptr(unsafe.Pointer(p)) in the argument
// list itself.

// invoke calls f with head followed by tail, and returns its result.
//
//go:uintptrescapes
func (f function) invoke(head []uintptr, tail ...uintptr) (uintptr, error) {
	if addresses[f] == 0 {
		return 0, f.missing()
	}
	args := tail
	if len(head) > 0 {
		args = slices.Concat(head, tail)
	}
	result, _, _ := purego.SyscallN(addresses[f], args...)
	return result, nil
}

func (f function) missing() error {
	return fmt.Errorf("the OpenCL loader has no %s: %w", functionNames[f], errors.ErrUnsupported)
}

// check turns the status of a call to f into an error.
func (f function) check(status int32, err error) error {
	if err != nil || status == 0 {
		return err
	}
	return fmt.Errorf("%s: %w", functionNames[f], driver.Code(status))
}

// call is for a function that returns a status.
//
//go:uintptrescapes
func (f function) call(args ...uintptr) error {
	status, err := f.invoke(nil, args...)
	return f.check(int32(status), err)
}

// create is for a function that returns an object, and stores its status
// through one more argument.
//
//go:uintptrescapes
func (f function) create(args ...uintptr) (uintptr, error) {
	var status int32
	id, err := f.invoke(args, uintptr(unsafe.Pointer(&status)))
	return id, f.check(status, err)
}

// release drops the driver's reference to id. That fails only for an invalid
// object, which nothing here holds.
func (f function) release(id uintptr) { _ = f.call(id) }

// fetch calls a function that ends in a capacity, an array and a pointer to the
// size needed, as the clGet functions do.
func fetch[T any](f function, head []uintptr, capacity uintptr, into *T) (needed uintptr, err error) {
	status, err := f.invoke(head, capacity, uintptr(unsafe.Pointer(into)), uintptr(unsafe.Pointer(&needed)))
	return needed, f.check(int32(status), err)
}

// query returns a property of fixed size from a clGet*Info function.
func query[T any](f function, head ...uintptr) (value T, err error) {
	_, err = fetch(f, head, unsafe.Sizeof(value), &value)
	return value, err
}

// fetchAll asks for a size and then for that much. The size is in bytes for a
// property and in elements for a list of objects, so unit is one element's.
func fetchAll[T any](f function, unit uintptr, head ...uintptr) ([]T, error) {
	needed, err := fetch[T](f, head, 0, nil)
	if err != nil || needed < unit {
		return nil, err
	}
	values := make([]T, needed/unit)
	_, err = fetch(f, head, uintptr(len(values))*unit, &values[0])
	return values, err
}

func queryList[T any](f function, head ...uintptr) ([]T, error) {
	return fetchAll[T](f, unsafe.Sizeof(*new(T)), head...)
}

func queryString(f function, head ...uintptr) (string, error) {
	text, err := queryList[byte](f, head...)
	return goString(text), err
}

func goString(text []byte) string {
	s, _, _ := strings.Cut(string(text), "\x00")
	return strings.TrimSpace(s)
}

func cString(s string) *byte { return &append([]byte(s), 0)[0] }

// foreignSlice views n elements of the driver's memory.
func foreignSlice[T any](address uintptr, n int) []T {
	return unsafe.Slice(*(**T)(unsafe.Pointer(&address)), n)
}

func flag(set bool, bits uintptr) uintptr {
	if set {
		return bits
	}
	return 0
}

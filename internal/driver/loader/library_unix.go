//go:build !windows

package loader

import (
	"runtime"
	"sync"

	"github.com/ebitengine/purego"
)

func openLibrary(path string) (uintptr, error) {
	// The reason for a failure is fetched by a second call, from the thread that made the first.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

// findSymbol returns 0 for a symbol that the library lacks.
func findSymbol(library uintptr, name string) uintptr {
	address, _ := purego.Dlsym(library, name)
	return address
}

// flushPrintf sends on what kernels have printed. Intel's runtime leaves it in
// the C library's buffer, which a Go program does not flush when it exits.
func flushPrintf() {
	if fflush, stream := cStdout(); fflush != 0 && stream != 0 {
		purego.SyscallN(fflush, foreignSlice[uintptr](stream, 1)[0])
	}
}

var cStdout = sync.OnceValues(func() (fflush, stream uintptr) {
	name := "stdout"
	if runtime.GOOS == "darwin" {
		name = "__stdoutp"
	}
	return findSymbol(purego.RTLD_DEFAULT, "fflush"), findSymbol(purego.RTLD_DEFAULT, name)
})

package cl_test

import "github.com/ebitengine/purego"

// trimCHeap has glibc give freed memory back to the system.
func trimCHeap() {
	if trim, err := purego.Dlsym(purego.RTLD_DEFAULT, "malloc_trim"); err == nil {
		purego.SyscallN(trim, 0)
	}
}

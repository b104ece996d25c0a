package loader

import (
	"path/filepath"

	"golang.org/x/sys/windows"
)

func openLibrary(path string) (uintptr, error) {
	// A bare name must not be looked for in the working directory.
	search := uintptr(windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
	if filepath.IsAbs(path) {
		search |= windows.LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR
	}
	library, err := windows.LoadLibraryEx(path, 0, search)
	return uintptr(library), err
}

// findSymbol returns 0 for a symbol that the library lacks.
func findSymbol(library uintptr, name string) uintptr {
	address, _ := windows.GetProcAddress(windows.Handle(library), name)
	return address
}

// guardSignals has nothing to do, since Windows chains exception handlers.
func guardSignals() (restore func()) { return func() {} }

// flushPrintf cannot reach a driver's C library, of which each DLL may have its own.
func flushPrintf() {}

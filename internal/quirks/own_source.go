package quirks

import (
	"embed"
	"io"
)

// The linker drops these from a program that never asks for them.
//
//go:embed *.go
var ownFiles embed.FS

// WriteSource writes the passes' own source. With a hash of that, a cache can key a build by the module as it was before
// them, and so skip them, and yet never serve what an earlier pass made.
func WriteSource(w io.Writer) {
	files, _ := ownFiles.ReadDir(".") // what is embedded can be read
	for _, f := range files {
		text, _ := ownFiles.ReadFile(f.Name())
		_, _ = w.Write(text)
	}
}

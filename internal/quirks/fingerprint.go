package quirks

import (
	"crypto/sha256"
	"embed"
	"sync"
)

// The linker drops these from a program that never asks for the fingerprint.
//
//go:embed *.go
var ownFiles embed.FS

var fingerprint struct {
	sync.Once
	sum []byte
}

// Fingerprint is a hash of the passes' own source. With it a cache can key a build by the module as it was before them,
// and so skip them, and yet never serve what an earlier pass made.
func Fingerprint() []byte {
	fingerprint.Do(func() {
		h := sha256.New()
		files, _ := ownFiles.ReadDir(".") // what is embedded can be read
		for _, f := range files {
			text, _ := ownFiles.ReadFile(f.Name())
			h.Write(text)
		}
		fingerprint.sum = h.Sum(nil)
	})
	return fingerprint.sum
}

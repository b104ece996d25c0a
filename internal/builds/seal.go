package builds

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"slices"
)

// Seal returns data with the title and a line of its SHA-256 before it. Drivers do not check what they are given, and
// some crash on a binary that is cut short.
func Seal(title string, data []byte) []byte { return slices.Concat(sealOf(title, data), data) }

// Unseal returns the data that was sealed under a title, or false if any of it has changed.
func Unseal(title string, sealed []byte) (data []byte, ok bool) {
	start := len(title) + hex.EncodedLen(sha256.Size) + 1
	if len(sealed) < start || !bytes.Equal(sealed[:start], sealOf(title, sealed[start:])) {
		return nil, false
	}
	return sealed[start:], true
}

func sealOf(title string, data []byte) []byte {
	sum := sha256.Sum256(data)
	return append(hex.AppendEncode([]byte(title), sum[:]), '\n')
}

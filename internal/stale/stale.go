package stale

import (
	"bytes"
	"flag"
	"hash/fnv"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"
	"strings"
)

// Digest sums up a source, whichever line ends Git has given it. Bindings store it, so it can never change.
func Digest(source []byte) uint64 {
	hash := fnv.New64a()
	hash.Write(bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n")))
	return hash.Sum64()
}

// FolderUnderTest returns the folder of a Go file that the runtime has named. It returns "" unless go test built this
// program, and the file is at hand.
func FolderUnderTest(goFile string) string {
	// Importing package testing, to ask it, would add it to every program.
	if flag.Lookup("test.run") == nil {
		return ""
	}
	if filepath.IsAbs(goFile) {
		return filepath.Dir(goFile)
	}
	// With -trimpath the name starts with an import path, and a test starts in its own package's folder.
	info, ok := debug.ReadBuildInfo()
	if !ok || !strings.HasPrefix(goFile, info.Main.Path+"/") {
		return ""
	}
	way, err := filepath.Rel(strings.TrimSuffix(info.Path, ".test"), path.Dir(goFile))
	if _, missing := os.Stat(filepath.Join(way, path.Base(goFile))); err != nil || missing != nil {
		return ""
	}
	return way
}

// Changed reports whether a source is at hand, and no longer has this digest.
func Changed(file string, digest uint64) bool {
	source, err := os.ReadFile(file)
	return err == nil && Digest(source) != digest
}

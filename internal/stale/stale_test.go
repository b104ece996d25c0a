package stale_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/oclcc/oclcc/internal/stale"
)

func TestChanged(t *testing.T) {
	// Stored bindings hold digests, so this one must stand.
	const digest = 0x78ed6781f136a14e
	file := filepath.Join(t.TempDir(), "k.cl")
	if stale.Changed(file, digest) {
		t.Error("a missing file has changed")
	}
	for text, want := range map[string]bool{"a\nb\n": false, "a\r\nb\r\n": false, "a\nc\n": true, "": true} {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil || stale.Changed(file, digest) != want {
			t.Errorf("%q has the digest %#x (%v), and changed should be %v", text, stale.Digest([]byte(text)), err, want)
		}
	}
}

func TestFolderUnderTest(t *testing.T) {
	absolute := t.TempDir()
	for goFile, want := range map[string]string{
		filepath.Join(absolute, "k_cl.go"):                absolute,
		"github.com/oclcc/oclcc/internal/stale/stale.go":  ".",
		"github.com/oclcc/oclcc/cl/stale.go":              filepath.FromSlash("../../cl"),
		"github.com/oclcc/oclcc/internal/stale/absent.go": "",
		"example.com/other@v1.0.0/k_cl.go":                "",
	} {
		if got := stale.FolderUnderTest(goFile); got != want {
			t.Errorf("%s is in %q, want %q", goFile, got, want)
		}
	}
}

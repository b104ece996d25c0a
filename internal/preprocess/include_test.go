package preprocess

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

func TestSearchOrder(t *testing.T) {
	config := Config{IncludeDirs: []string{"one", "./two/"}, FS: files(
		"a.h", "beside", "one/a.h", "one\n#include_next <a.h>", "two/a.h", "two __INCLUDE_LEVEL__",
		"sub/b.h", `#include "c.h"`+"\n"+`#include "../a.h"`, "sub/c.h", "sub __FILE__", "c.h", "top",
	)}
	check(t, config, `#include "a.h"`, "beside")
	check(t, config, "#include <a.h>", "one two 2")
	check(t, config, lines("#define H <a.h> | #include H | after"), "one two 2 after")
	check(t, config, lines("#define S(x) #x | #include S(c.h)"), "top")
	check(t, config, "#include <opencl-c.h>", "")
	p := check(t, config, lines(`#include "sub/b.h" | #include "./a.h"`), `sub "sub/c.h" beside beside`)
	if want := []string{"sub/b.h", "sub/c.h", "a.h"}; !slices.Equal(p.Files(), want) {
		t.Errorf("read %q, want %q", p.Files(), want)
	}
}

func TestGuards(t *testing.T) {
	const thrice = `#include "a.h" | #include "a.h" | #undef G | #include "a.h"`
	for _, c := range []struct {
		header, want string
		entered      int
	}{
		{"// c | #ifndef G | #define G | x | #endif // c | ", "x x", 2},
		{"#pragma once | x", "x", 1},
		{"#ifndef G | #define G | x | #endif | y", "x y y x y", 3},
		{"y | #ifndef G | #define G | x | #endif", "y x y y x", 3},
		{"#ifndef G | #define G | x | #else | y | #endif", "x y x", 3},
		{"#ifndef G | x | #endif", "x x x", 3},
	} {
		p := check(t, Config{FS: files("a.h", lines(c.header))}, lines(thrice), c.want)
		if entered := p.files.inclusions - 1; entered != c.entered {
			t.Errorf("%q is entered %d times, want %d", c.header, entered, c.entered)
		}
	}
}

func TestOnlyTheGivenFilesAreRead(t *testing.T) {
	dir := t.TempDir()
	secret := filepath.Join(dir, "outside.h")
	if err := os.WriteFile(secret, []byte("outside"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, config := range []Config{{}, {FS: os.DirFS(filepath.Join(dir, "root"))}} {
		for _, name := range []string{secret, "../outside.h"} {
			p := start(t.Context(), config, `#include "`+name+`"`)
			if got := drain(p); got != "" || !strings.Contains(messages(p), "file not found") {
				t.Errorf("%s gives %q; %s", name, got, messages(p))
			}
		}
	}
	check(t, Config{FS: HostFS{}}, `#include "`+secret+`"`, "outside")
}

func TestSymbolicLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files("real/deep/a.h", "#pragma once\n#include \"../b.h\"", "real/b.h", "right", "b.h", "wrong")); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("real/deep", "link"); err != nil {
		t.Skip(err)
	}
	check(t, Config{FS: HostFS{}}, lines(`#include "link/a.h" | #include "real/deep/a.h"`), "right")
	check(t, Config{FS: HostFS{}}, `#include "link/../b.h"`, "right")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const text = "#define A \\\n 1 // 变量\nA \"é\" __LINE__\n"
	wide := func(order binary.AppendByteOrder) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
	for _, saved := range []string{
		"\uFEFF" + text, wide(binary.LittleEndian), wide(binary.BigEndian), strings.TrimSpace(text),
		strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"),
		strings.ReplaceAll(text, " ", "\u00a0"), strings.ReplaceAll(text, "变量", "caf\xe9"),
	} {
		check(t, Config{FS: files("é x.h", saved)}, `#include "é x.h"`, `1 "é" 3`)
	}
}

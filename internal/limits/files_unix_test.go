//go:build unix

package limits

import (
	"encoding/binary"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/oclcc/oclcc/cl/cltest"
)

const (
	earlier = "the earlier output"
	// inPackage sets what go generate would.
	inPackage = "export GOPACKAGE=k; "
)

func (w workspace) count() int { return len(cltest.Must(os.ReadDir(w.dir))(w)) }

// A cap on the size of files makes a write fail part of the way through, as a full disk does.
func TestFullDiskLeavesEarlierOutputs(t *testing.T) {
	w := newWorkspace(t)
	w.write("k.cl", kernel(each(1000, "x += out[#];")))
	outputs := []string{"k.spv", "k.h", "k.d"}
	for _, name := range outputs {
		w.write(name, earlier)
	}
	w.refuse("ulimit -f 4; ", "oclcc k.cl --header=k.h -MD", "cannot write")
	for _, name := range outputs {
		if w.read(name) != earlier {
			t.Errorf("%s has changed", name)
		}
	}
	if n := w.count(); n != 1+len(outputs) {
		t.Errorf("%d files are left", n)
	}
}

func TestFullDiskLeavesEarlierBindings(t *testing.T) {
	w := newWorkspace(t)
	w.write("k.cl", kernel(""))
	w.succeed(inPackage, "oclcc gen k.cl")
	before := map[string]string{}
	w.write("k.cl", kernel(each(1000, "x += out[#];")))
	for _, entry := range cltest.Must(os.ReadDir(w.dir))(t) {
		before[entry.Name()] = w.read(entry.Name())
	}
	w.refuse(inPackage+"ulimit -f 4; ", "oclcc gen k.cl", "cannot write")
	for name, text := range before {
		if w.read(name) != text {
			t.Errorf("%s has changed", name)
		}
	}
}

func TestInterruptLeavesAWholeOutput(t *testing.T) {
	w := newWorkspace(t)
	w.write("k.cl", kernel(each(20_000, "x += out[#];")))
	w.succeed("", "oclcc k.cl")
	whole := w.read("k.spv")
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		w.write("k.spv", earlier)
		files := w.count()
		cmd := w.command("", "oclcc k.cl")
		cltest.Check(t, cmd.Start())
		ended := make(chan bool, 1)
		go func() { ended <- cmd.Wait() == nil }()
		// The signal goes as soon as anything in the folder changes.
		for len(ended) == 0 && w.count() == files && w.read("k.spv") == earlier {
		}
		_ = cmd.Process.Signal(signal) // it may have ended
		<-ended
		if got := w.read("k.spv"); got != earlier && got != whole {
			t.Errorf("after %v the output has %d bytes of %d", signal, len(got), len(whole))
		}
	}
}

func TestDamagedModules(t *testing.T) {
	w := newWorkspace(t)
	w.write("k.cl", kernel(""))
	w.succeed("", "oclcc k.cl")
	good := w.read("k.spv")
	// A header, then OpCapability Shader and OpMemoryModel Logical GLSL450.
	shader := cltest.Must(binary.Append(nil, binary.LittleEndian, []uint32{0x07230203, 0x10000, 0, 1, 0, 2<<16 | 17, 1, 3<<16 | 14, 0, 1}))(t)
	for _, c := range []struct{ name, module, part string }{
		{"empty", "", "SPIR-V"},
		{"half a header", good[:8], "truncated"},
		{"only a header", good[:20], "truncated"},
		{"half", good[:len(good)/8*4], "truncated"},
		{"a word short", good[:len(good)-4], "truncated"},
		{"a byte short", good[:len(good)-1], "truncated"},
		{"an executable", "\x7fELF" + strings.Repeat("\x00", 60), "SPIR-V"},
		{"a shader", string(shader), "OpenCL"},
	} {
		w.write("bad.spv", c.module)
		t.Run(c.name, func(t *testing.T) {
			w := workspace{t, w.dir}
			w.refuse(caps, "oclcc inspect bad.spv", c.part)
			w.refuse("", "oclrun run bad.spv", c.part)
		})
	}
	w.refuse(caps, "oclcc -o out.spv k.spv", "binary file")
	w.refuse(inPackage, "oclcc gen k.spv", "binary file")
}

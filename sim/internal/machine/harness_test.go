package machine_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/sim/internal/image"
	"github.com/oclcc/oclcc/sim/internal/machine"
	"github.com/oclcc/oclcc/sim/internal/memory"
	"github.com/oclcc/oclcc/sim/internal/pipe"
)

// A testCase is a program with one kernel, which follows a line such as "// case: NAME, GLOBAL/LOCAL".
type testCase struct {
	source        string
	global, local uint64
}

// eachCase runs a test for each case of a file. The lines of a case keep their numbers.
func eachCase(t *testing.T, file string, test func(*testing.T, testCase)) {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	text := string(data)
	headings := regexp.MustCompile(`(?m)^// case: (.*), (\d+/\d+)$`).FindAllStringSubmatchIndex(text, -1)
	for i, at := range headings {
		end := len(text)
		if i+1 < len(headings) {
			end = headings[i+1][0]
		}
		c := testCase{source: strings.Repeat("\n", strings.Count(text[:at[0]], "\n")) + text[at[0]:end]}
		if _, err := fmt.Sscanf(text[at[4]:at[5]], "%d/%d", &c.global, &c.local); err != nil {
			t.Fatal(err)
		}
		t.Run(text[at[2]:at[3]], func(t *testing.T) { test(t, c) })
	}
}

func compile(t testing.TB, source string, more ...string) []byte {
	t.Helper()
	options, err := oclcc.ParseOptions(`-g -w --workarounds=none "-DASSERT(x)=if (!(x)) __builtin_trap()" ` + strings.Join(more, " "))
	if err != nil {
		t.Fatal(err)
	}
	program, err := oclcc.Compile(t.Context(), []byte(source), options)
	if err != nil {
		t.Fatal(err)
	}
	return program.Module
}

func load(t testing.TB, source string, options ...string) *machine.Kernel {
	t.Helper()
	program, err := machine.Load(compile(t, source, options...), nil)
	if err != nil {
		t.Fatal(err)
	}
	return program.Kernels[0]
}

// prepare makes a launch with an argument for each parameter, by its kind and name.
func (c testCase) prepare(t *testing.T) (*machine.Kernel, machine.Launch) {
	k := load(t, c.source)
	l := machine.Launch{Dimensions: 1, Global: [3]uint64{c.global}, Local: [3]uint64{c.local}}
	for i, p := range k.Parameters {
		switch p.Name {
		case "alias":
			l.Arguments = append(l.Arguments, l.Arguments[i-1])
		case "shared":
			// It starts with the address of its second node, and then its own.
			data := memory.Allocate(size)
			binary.LittleEndian.PutUint64(data, memory.Address(data)+16)
			binary.LittleEndian.PutUint64(data[8:], memory.Address(data))
			l.Shared, l.Arguments = append(l.Shared, memory.Wrap(data)), append(l.Arguments, machine.Argument{Address: memory.Address(data)})
		default:
			l.Arguments = append(l.Arguments, argument(p))
		}
	}
	return k, l
}

// size is the bytes in every buffer.
const size = 256

// argument gives the number 1, 8 ints of local memory, an image of 4 × 4 pixels, a pipe for 16 ints, or a buffer of
// ints that count from 0.
func argument(p machine.Parameter) machine.Argument {
	var counting []byte
	for i := range uint32(size / 4) {
		counting = binary.LittleEndian.AppendUint32(counting, i)
	}
	a := machine.Argument{Value: []byte{1, 0, 0, 0}, Buffer: memory.Wrap(counting), ReadOnly: p.Name == "fixed"}
	switch {
	case p.Kind == machine.LocalParameter:
		return machine.Argument{LocalSize: 32}
	case p.Kind == machine.ImageParameter:
		format := image.FormatOf(driver.ImageFormat{Order: driver.RGBA, Type: driver.Float})
		return machine.Argument{Image: &image.Image{Format: format, Dimensions: 2, Size: [3]int{4, 4, 1}, Pitch: [2]int{64}, Data: a.Buffer}}
	case p.Kind == machine.PipeParameter:
		if a = (machine.Argument{Pipe: pipe.New(4, 16)}); p.Name == "full" {
			a.Pipe.Write(counting)
		}
	case p.Name == "none":
		a.Buffer = nil
	case p.Name == "fresh":
		a.Buffer = memory.New(size)
	case p.Name == "zeros":
		clear(counting)
	}
	return a
}

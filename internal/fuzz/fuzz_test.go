package fuzz

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/testenv"
)

// oracle judges what the compiler makes of a source.
type oracle struct {
	headers   fstest.MapFS
	validator string
	// valid holds the outputs already judged, since most edits of a source leave some form as it was.
	valid map[[sha256.Size]byte]bool
}

func FuzzCompile(f *testing.F) {
	o, seeds := setUp(f)
	for i, seed := range seeds {
		f.Add(seed, []byte{}, byte(0))
		f.Add(seed, []byte{}, debugLibrary)
		// One edit gives the fuzzer bytes to vary.
		f.Add(seed, []byte{byte(i), 0, byte(i * 37), 0, byte(i)}, byte(i))
	}
	f.Fuzz(func(t *testing.T, source string, edits []byte, settings byte) {
		source = mutate(source, edits)
		if err := o.judge(t.Context(), source, optionsFor(settings)); err != nil {
			t.Fatalf("%v\nwith %+v in:\n%s", err, optionsFor(settings), source)
		}
	})
}

// setUp gives an oracle and the seeds. The files of the project's testdata are also the headers that a source can include.
func setUp(t testing.TB) (*oracle, []string) {
	validator, err := exec.LookPath("spirv-val")
	if err != nil {
		testenv.Missing(t, err)
	}
	o := &oracle{fstest.MapFS{}, validator, map[[sha256.Size]byte]bool{}}
	var seeds []string
	for _, path := range cltest.Must(filepath.Glob("testdata/*.txt"))(t) {
		seeds = append(seeds, strings.Split(string(cltest.Must(os.ReadFile(path))(t)), "\n\n")...)
	}
	cltest.Check(t, filepath.WalkDir("../../testdata", func(path string, entry fs.DirEntry, err error) error {
		const largestSeed = 4000 // larger ones slow the fuzzer more than they teach it
		switch filepath.Ext(path) {
		case ".h":
			o.headers[entry.Name()] = &fstest.MapFile{Data: cltest.Must(os.ReadFile(path))(t)}
		case ".cl":
			if text := cltest.Must(os.ReadFile(path))(t); len(text) <= largestSeed {
				seeds = append(seeds, strings.ReplaceAll(string(text), `"../`, `"`))
			}
		}
		return err
	}))
	return o, seeds
}

// debugLibrary is the settings for -c -g.
const debugLibrary byte = 1<<2 | 1<<4 | 1<<5

func optionsFor(settings byte) oclcc.Options {
	bit := func(n int) bool { return settings>>n&1 != 0 }
	options := oclcc.Options{
		Std:      [...]string{"CL3.0", "CL2.0", "CL2.0", "CL1.2"}[settings&3],
		Warnings: []string{"all"},
		Debug:    bit(2), FastRelaxedMath: bit(3), Library: bit(4) && bit(5),
	}
	if bit(6) {
		options.AddressBits = 32
	}
	if bit(7) && bit(5) {
		options.Extensions = []string{"-__opencl_c_generic_address_space", "-cl_khr_fp64", "-__opencl_c_fp64"}
	}
	return options
}

// judge compiles the source in each form. It may be refused with a message, but what compiles must be valid.
func (o *oracle) judge(ctx context.Context, source string, options oclcc.Options) error {
	software, portable := options, options
	software.Pipes = oclcc.PipesSoftware
	portable.Emit, portable.Library = oclcc.EmitOpenCLC, false
	for _, form := range [...]oclcc.Options{options, software, portable} {
		program, err := oclcc.CompileInputs(ctx, o.headers, form, oclcc.Input{Name: "fuzz.cl", Source: append([]byte{}, source...)})
		if errors.Is(err, oclcc.ErrInternal) {
			return fmt.Errorf("form %q %q: %w", form.Emit, form.Pipes, err)
		}
		if err != nil {
			return nil //nolint:nilerr // A refusal is a right answer, and the later forms refuse no less.
		}
		sum := sha256.Sum256(program.Module)
		if o.valid[sum] {
			continue
		}
		if form.Emit == oclcc.EmitOpenCLC {
			err = recompile(ctx, program.Module, form)
		} else {
			err = o.validate(ctx, program.Module)
		}
		if err != nil {
			return fmt.Errorf("form %q %q: %w", form.Emit, form.Pipes, err)
		}
		o.valid[sum] = true
	}
	return nil
}

func (o *oracle) validate(ctx context.Context, module []byte) error {
	command := exec.CommandContext(ctx, o.validator, "-")
	command.Stdin = bytes.NewReader(module)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("spirv-val: %w: %s", err, output)
	}
	return nil
}

// recompile checks portable text under the options on its first line.
func recompile(ctx context.Context, text []byte, form oclcc.Options) error {
	options := oclcc.Options{Std: "CL1.2"}
	first, _, _ := strings.Cut(string(text), "\n")
	if _, std, found := strings.Cut(first, "-cl-std="); found {
		options.Std = std[:len("CL1.2")]
	}
	options.AddressBits, options.NoWarnings = form.AddressBits, true
	if _, err := oclcc.Check(ctx, nil, options, oclcc.Input{Name: "portable.cl", Source: text}); err != nil {
		return fmt.Errorf("the portable text does not compile: %w\n%s", err, text)
	}
	return nil
}

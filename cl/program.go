package cl

import (
	"bytes"
	"errors"
	"fmt"
	"unsafe"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/pipebuf"
	"github.com/oclcc/oclcc/spirv"
)

// A Program is a set of kernels, built for a context's device.
type Program struct {
	object
	desc *descriptor.Module
	form Form
	// opaque says that only the names of the kernels and the number of their
	// parameters are known.
	opaque bool
}

// A Bundle is one program in up to three forms, any of which may be empty.
// `oclcc gen` writes one. Name the fields in a literal, since more may be added.
type Bundle struct {
	// Native is SPIR-V compiled with --pipes=native, and Software with
	// --pipes=software. A program without pipes has the same module in both.
	Native, Software []byte
	// Source is the output of --emit=opencl-c.
	Source string
	// Options go to the driver's clBuildProgram.
	Options string
}

// Load builds the form of b that the context's [Form] names. If b lacks it or
// the device cannot run it, Load takes another that has the same kind of pipe.
func (c *Context) Load(b Bundle) (*Program, error) {
	if err := c.base().acquire(); err != nil {
		return nil, err
	}
	defer c.release()
	first := c.Form()
	if desc, err := descriptor.DecodeSource(b.Source); err == nil && desc != nil {
		first = c.FormFor(desc)
	}
	preferred := [...][3]Form{
		Native:   {Native, Software, Source},
		Software: {Software, Source, Native},
		Source:   {Source, Software, Native},
	}[first]
	var reasons []error
	for _, form := range preferred {
		var p *Program
		var err error
		switch {
		case form == Native && len(b.Native) > 0:
			p, err = c.NewProgramFromIL(b.Native, b.Options)
		case form == Software && len(b.Software) > 0:
			p, err = c.NewProgramFromIL(b.Software, b.Options)
		case form == Source && len(b.Source) > 0:
			p, err = c.NewProgramFromSource(b.Source, b.Options)
		default:
			continue
		}
		if !errors.Is(err, ErrUnsupported) && !errors.Is(err, ErrPipeMode) {
			return p, err
		}
		reasons = append(reasons, fmt.Errorf("%s form: %w", form, err))
	}
	if len(reasons) == 0 {
		return nil, refuse(ErrInvalidValue, "the bundle is empty")
	}
	return nil, errors.Join(reasons...)
}

// NewProgramFromIL builds a SPIR-V module, after checking that the device has
// what it needs. Options are those of clBuildProgram.
func (c *Context) NewProgramFromIL(il []byte, options string) (*Program, error) {
	if err := c.base().acquire(); err != nil {
		return nil, err
	}
	defer c.release()
	module, err := spirv.Read(il)
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", err, ErrInvalidValue)
	}
	if err := CheckModule(module, &c.device.Description); err != nil {
		return nil, err
	}
	desc, err := DescribeModule(module)
	if err != nil {
		return nil, err
	}
	form := Software
	if desc.Pipes == descriptor.NativePipes || desc.Pipes == descriptor.NoPipes && c.Form() == Native {
		form = Native
	}
	return c.build(desc, form, options, func() (uintptr, error) {
		return c.create(clCreateProgramWithIL, uintptr(unsafe.Pointer(&il[0])), uintptr(len(il)))
	})
}

// NewProgramFromSource builds OpenCL C with the driver's own compiler. Options
// are those of clBuildProgram. To use oclcc as the compiler, see package jit.
func (c *Context) NewProgramFromSource(source, options string) (*Program, error) {
	desc, err := descriptor.DecodeSource(source)
	if err != nil {
		return nil, err
	}
	if desc == nil {
		options += " -cl-kernel-arg-info"
	}
	return c.build(desc, Source, options, func() (uintptr, error) {
		text := []*byte{cString(source)}
		return c.create(clCreateProgramWithSource, 1, uintptr(unsafe.Pointer(&text[0])), 0)
	})
}

// A stored binary is this line, the kernels' description as comment lines, a
// zero byte and the driver's binary. Drivers keep no description themselves.
const binaryPrefix, binaryFormat = "oclcc binary ", "1\n"

// NewProgramFromBinary builds what [Program.Binary] returned for the same device
// and driver, or a driver's binary from elsewhere.
func (c *Context) NewProgramFromBinary(binary []byte, options string) (_ *Program, err error) {
	var desc *descriptor.Module
	if stored, ok := bytes.CutPrefix(binary, []byte(binaryPrefix)); ok {
		if !bytes.HasPrefix(stored, []byte(binaryFormat)) {
			return nil, refuse(ErrInvalidBinary, "the binary is from a later release; update oclcc")
		}
		stored, binary, _ = bytes.Cut(stored, []byte{0})
		if desc, err = descriptor.DecodeSource(string(stored)); err != nil {
			return nil, err
		}
	}
	switch {
	case len(binary) == 0:
		return nil, refuse(ErrInvalidBinary, "the binary is empty")
	case spirv.IsModule(binary):
		return c.NewProgramFromIL(binary, options)
	}
	return c.build(desc, Auto, options, func() (uintptr, error) {
		size, data := len(binary), []*byte{&binary[0]}
		return c.create(clCreateProgramWithBinary, 1, uintptr(unsafe.Pointer(&c.device.id)), uintptr(unsafe.Pointer(&size)), uintptr(unsafe.Pointer(&data[0])), 0)
	})
}

// build makes a program with create and builds it. Without a description it
// asks the driver for one.
func (c *Context) build(desc *descriptor.Module, form Form, options string, create func() (uintptr, error)) (*Program, error) {
	if err := c.base().acquire(); err != nil {
		return nil, err
	}
	defer c.release()
	if desc != nil {
		if err := c.admit(desc); err != nil {
			return nil, err
		}
	}
	defer guardSignals()()
	id, err := create()
	if err != nil {
		return nil, err
	}
	p := &Program{desc: desc, form: form}
	p.initCollected(c, "program", id, clReleaseProgram.release)
	err = clBuildProgram.call(id, 1, uintptr(unsafe.Pointer(&c.device.id)), uintptr(unsafe.Pointer(cString(options))), 0, 0)
	if err != nil {
		err = &BuildError{Err: err, Log: p.Log()}
	} else if desc == nil {
		if err = p.describe(); err == nil {
			err = c.admit(p.desc)
		}
	}
	if err != nil {
		_ = p.Close()
		return nil, err
	}
	return p, nil
}

func (c *Context) admit(desc *descriptor.Module) error {
	switch {
	case desc.Pipes == descriptor.SoftwarePipes && desc.PipeLayout != pipebuf.Version:
		return fmt.Errorf("the program's software pipes have layout %d, and this release makes layout %d: %w", desc.PipeLayout, pipebuf.Version, ErrUnsupported)
	case desc.Pipes == descriptor.NativePipes && !c.device.Pipes:
		return c.device.unsupported("native pipes")
	}
	return c.agree(desc.Pipes)
}

const (
	programBinarySizes = 0x1165
	programBinaries    = 0x1166
	programKernelNames = 0x1168
	programBuildLog    = 0x1183
)

// Form returns the form that the program was built from, or [Auto] for a binary.
func (p *Program) Form() Form { return p.form }

// Descriptor returns the program's kernels, which must not be changed. For a
// program that oclcc did not compile it holds only what could be found out.
func (p *Program) Descriptor() *descriptor.Module { return p.desc }

// KernelNames returns the names of the program's kernels.
func (p *Program) KernelNames() []string {
	names := make([]string, len(p.desc.Kernels))
	for i := range names {
		names[i] = p.desc.Kernels[i].Name
	}
	return names
}

// Log returns what the driver's compiler said, if anything.
func (p *Program) Log() (log string) {
	_ = p.base().with(func(id uintptr) (err error) {
		log, err = queryString(clGetProgramBuildInfo, id, p.ctx.device.id, programBuildLog)
		return err
	})
	return log
}

// Binary returns the built program, to store and later give to
// [Context.NewProgramFromBinary].
func (p *Program) Binary() ([]byte, error) {
	if err := p.base().acquire(); err != nil {
		return nil, err
	}
	defer p.release()
	defer guardSignals()()
	size, err := query[int](clGetProgramInfo, p.id, programBinarySizes)
	if err != nil {
		return nil, err
	}
	if size == 0 {
		return nil, p.ctx.device.unsupported("binary for this program")
	}
	stored := []byte(binaryPrefix + binaryFormat)
	if !p.opaque {
		stored = p.desc.AppendComments(stored)
	}
	start := len(stored) + 1
	stored = append(stored, make([]byte, 1+size)...)
	place := &stored[start]
	if _, err := fetch(clGetProgramInfo, []uintptr{p.id, programBinaries}, unsafe.Sizeof(place), &place); err != nil {
		return nil, err
	}
	return stored, nil
}

// Close releases the program. Its kernels stay usable.
func (p *Program) Close() error { return p.base().close() }

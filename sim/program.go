package sim

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/clbuild"
	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/sim/internal/machine"
	"github.com/oclcc/oclcc/spirv"
)

type program struct {
	collected
	session *session
	// source is nil for a program made from a module, which is also its binary.
	source, module []byte
	constants      map[uint32]uint64

	log              string
	loaded           *machine.Program
	desc             *descriptor.Module
	uniform, foreign bool
}

func (s *session) NewProgramFromIL(il []byte) (driver.Program, error) {
	return &program{session: s, module: bytes.Clone(il)}, nil
}

func (s *session) NewProgramFromSource(source string) (driver.Program, error) {
	return &program{session: s, source: append([]byte{}, source...)}, nil
}

func (s *session) NewProgramFromBinary(binary []byte) (driver.Program, error) {
	if !spirv.IsModule(binary) {
		return nil, driver.Refuse(driver.ErrInvalidBinary, "the binary is not the simulator's, which is SPIR-V")
	}
	return s.NewProgramFromIL(binary)
}

// Specialize implements [driver.SimulatedProgram].
func (p *program) Specialize(constants map[uint32]uint64) { p.constants = constants }

func (p *program) Build(options string) error {
	compiler, err := clbuild.NewCall(description(), device.Native, options)
	if err != nil {
		p.log = clbuild.Log(nil, err)
		return driver.ErrInvalidBuildOptions
	}
	p.uniform, compiler.Settings.Debug = compiler.Settings.UniformWorkGroupSize, true
	if p.source != nil {
		compiled, err := compiler.Build(p.source)
		if p.log = clbuild.Log(compiled, err); err != nil {
			return driver.ErrBuildProgramFailure
		}
		p.module = compiled.Module
	}
	if err := p.load(); err != nil {
		p.log += err.Error()
		return driver.ErrBuildProgramFailure
	}
	return nil
}

func (p *program) load() error {
	module, err := spirv.Read(p.module)
	if err != nil {
		return err
	}
	if err := description().CheckModule(module); err != nil {
		return err
	}
	if p.desc, err = descriptor.FromModule(module); err != nil {
		return err
	}
	stored, _ := descriptor.Decode(module.Strings) // FromModule has checked it
	p.foreign = stored == nil
	if p.loaded, err = machine.Load(p.module, p.constants); err != nil {
		return err
	}
	for i := range p.desc.Kernels {
		desc := &p.desc.Kernels[i]
		loaded := p.find(desc.Name)
		if loaded == nil || len(loaded.Parameters) != len(desc.Args) {
			return errors.New("the module's description does not match its kernel " + desc.Name)
		}
		complete(desc, loaded)
	}
	return nil
}

// complete adds what the description of another compiler's module lacks.
func complete(desc *descriptor.Kernel, k *machine.Kernel) {
	desc.ReqdWorkGroupSize, desc.WorkGroupSizeHint = k.RequiredSize, k.SizeHint
	for i, parameter := range k.Parameters {
		arg := &desc.Args[i]
		if arg.Name == "" {
			arg.Name = parameter.Name
		}
		if parameter.Kind == machine.ValueParameter {
			arg.Size = parameter.Size
		}
	}
}

func (p *program) find(name string) *machine.Kernel {
	if i := slices.IndexFunc(p.loaded.Kernels, func(k *machine.Kernel) bool { return k.Name == name }); i >= 0 {
		return p.loaded.Kernels[i]
	}
	return nil
}

func (p *program) Log() string             { return strings.TrimSpace(p.log) }
func (p *program) Binary() ([]byte, error) { return bytes.Clone(p.module), nil }

// GlobalSize implements [driver.SimulatedProgram].
func (p *program) GlobalSize() int { return p.loaded.GlobalSize }

// IsForeign implements [driver.SimulatedProgram].
func (p *program) IsForeign() bool { return p.foreign }

func (p *program) Describe() (m *descriptor.Module, opaque bool, err error) {
	return p.desc, false, nil
}

func (p *program) NewKernel(name string) (driver.Kernel, error) {
	desc := p.desc.Kernel(name)
	if desc == nil {
		return nil, driver.ErrInvalidKernelName
	}
	return &kernel{Kernel: p.find(name), session: p.session, uniform: p.uniform || desc.UniformWorkGroups}, nil
}

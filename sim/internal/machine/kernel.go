package machine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/spirv"
)

// The machine's limits.
const (
	MaxGroupSize = 1024
	// SubGroupSize is that of a kernel that requires no other.
	SubGroupSize    = 32
	maxSubGroupSize = 64
)

// A Kernel is an entry point.
type Kernel struct {
	Name       string
	Parameters []Parameter
	// RequiredSize and SizeHint are zero if the kernel states none.
	RequiredSize, SizeHint [3]int
	SubGroupSize           int
	// LocalSize and PrivateSize are the bytes in the kernel's own variables, for a group and for a work-item.
	LocalSize, PrivateSize int

	program  *Program
	function *spirv.Function
	// tags has those of the variables outside functions that the kernel names.
	tags map[int]bool
	code func() (*code, error)
	// steps is [code.mostSteps], or 0 before the first launch.
	steps atomic.Int64
}

// A ParameterKind says which field of an [Argument] a parameter takes.
type ParameterKind int

// The kinds of parameters.
const (
	ValueParameter ParameterKind = iota
	GlobalParameter
	ConstantParameter
	LocalParameter
	ImageParameter
	SamplerParameter
	PipeParameter
)

// A Parameter describes an argument of a kernel.
type Parameter struct {
	// Name is empty if the module does not hold it.
	Name string
	Kind ParameterKind
	// Size is the bytes in a value, or in what a pointer points to.
	Size int
	// Access is that of an image or a pipe.
	Access spirv.AccessQualifier
}

func (p *Program) newKernel(entry spirv.EntryPoint, description *descriptor.Module) *Kernel {
	k := &Kernel{Name: entry.Name, SubGroupSize: SubGroupSize, program: p, function: p.view.Function(entry.Function)}
	k.code = sync.OnceValues(k.compile)
	for _, id := range k.function.Parameters() {
		k.Parameters = append(k.Parameters, p.parameter(id))
	}
	if description != nil && description.Kernel(k.Name) != nil {
		for i, arg := range description.Kernel(k.Name).Args {
			k.Parameters[i].Name = arg.Name
		}
	}
	for _, section := range p.view.Preamble() {
		for in := range section.Instructions() {
			if in.Op() == spirv.OpExecutionMode && in[1] == entry.Function {
				k.setMode(spirv.ExecutionMode(in[2]), [3]int{int(in.Operand(3)), int(in.Operand(4)), int(in.Operand(5))})
			}
		}
	}
	return k
}

func (k *Kernel) setMode(mode spirv.ExecutionMode, operands [3]int) {
	switch mode {
	case spirv.ExecutionModeLocalSize:
		k.RequiredSize = operands
	case spirv.ExecutionModeLocalSizeHint:
		k.SizeHint = operands
	case spirv.ExecutionModeSubgroupSize:
		k.SubGroupSize = operands[0]
	}
}

func (p *Program) parameter(id spirv.ID) Parameter {
	t := p.typeOf(id)
	parameter := Parameter{Name: p.debug.names[id], Size: t.size}
	switch t.op() {
	case spirv.OpTypeImage:
		parameter.Kind, parameter.Access = ImageParameter, spirv.AccessQualifier(t.declaration.Operand(9))
	case spirv.OpTypePipe:
		parameter.Kind, parameter.Access = PipeParameter, spirv.AccessQualifier(t.declaration[2])
	case spirv.OpTypeSampler:
		parameter.Kind = SamplerParameter
	case spirv.OpTypePointer:
		parameter.Size = t.element.size
		switch t.space {
		case spirv.StorageClassCrossWorkgroup:
			parameter.Kind = GlobalParameter
		case spirv.StorageClassUniformConstant:
			parameter.Kind = ConstantParameter
		case spirv.StorageClassWorkgroup:
			parameter.Kind = LocalParameter
		}
	}
	return parameter
}

// A footprint is what one function's own instructions take and name.
type footprint struct {
	privateSize int
	tags        map[int]bool
	missing     string
}

func (p *Program) footprint(f *spirv.Function) *footprint {
	mark := &footprint{tags: map[int]bool{}}
	if len(f.Blocks) == 0 && builtinFor(p.debug.names[f.ID]) == spirv.OpNop {
		mark.missing = p.debug.function(f.ID)
	}
	for _, in := range f.Instructions() {
		if in.Op() == spirv.OpVariable {
			mark.privateSize += p.types[in[1]].element.size
		}
		p.view.Operands(in, func(id *spirv.ID) {
			if tag := p.tags[*id]; tag != 0 {
				mark.tags[tag] = true
			}
		})
	}
	return mark
}

// measure finds the kernel's variables, and that nothing it needs is missing.
func (k *Kernel) measure(known map[*spirv.Function]*footprint) error {
	p, missing := k.program, ""
	k.tags = map[int]bool{}
	for _, f := range spirv.Reachable(k.function) {
		if known[f] == nil {
			known[f] = p.footprint(f)
		}
		maps.Copy(k.tags, known[f].tags)
		k.PrivateSize, missing = k.PrivateSize+known[f].privateSize, cmp.Or(missing, known[f].missing)
	}
	for _, tag := range slices.Sorted(maps.Keys(k.tags)) {
		if v := p.variables[tag]; v.isImported {
			missing = v.name
		} else if v.space == spirv.StorageClassWorkgroup {
			k.LocalSize += v.size
		}
	}
	switch {
	case missing != "":
		return fmt.Errorf("kernel '%s' needs '%s', which the module does not define", k.Name, missing)
	case k.SubGroupSize < 1 || k.SubGroupSize > maxSubGroupSize:
		return fmt.Errorf("kernel '%s' requires sub-groups of %d, and the most is %d", k.Name, k.SubGroupSize, maxSubGroupSize)
	}
	return nil
}

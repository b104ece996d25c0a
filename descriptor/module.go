package descriptor

import "github.com/oclcc/oclcc/spirv"

// FromModule returns the description that oclcc stored in a module. For a
// module from another compiler it gives each parameter's kind and address space.
func FromModule(m *spirv.Module) (*Module, error) {
	if desc, err := Decode(m.Strings); desc != nil || err != nil {
		return desc, err
	}
	desc := &Module{Version: Version}
	if m.Has(spirv.CapabilityPipes) {
		desc.Pipes = NativePipes
	}
	names := map[spirv.ID]string{}
	types := map[spirv.ID]Arg{}
	params := map[spirv.ID][]Arg{}
	var function spirv.ID
	for in := range m.Code.Instructions() {
		switch in.Op() {
		case spirv.OpName:
			names[in.Operand(1)], _ = in.StringAt(2)
		case spirv.OpTypePointer, spirv.OpTypePipe, spirv.OpTypeImage, spirv.OpTypeSampler, spirv.OpTypeQueue:
			types[in.Operand(1)] = paramOfType(in)
		case spirv.OpFunction:
			function = in.Operand(2)
		case spirv.OpFunctionParameter:
			param, ok := types[in.Operand(1)]
			if !ok {
				param.TypeName = "value"
			}
			param.Name = names[in.Operand(2)]
			params[function] = append(params[function], param)
		}
	}
	for _, entry := range m.EntryPoints {
		desc.Kernels = append(desc.Kernels, Kernel{Name: entry.Name, Args: params[entry.Function]})
	}
	return desc, nil
}

func paramOfType(in spirv.Instruction) Arg {
	// SPIR-V lists read-only, write-only and read-write from 0.
	access := func(operand int) Access {
		return ReadOnly + Access(in.Operand(operand))
	}
	switch in.Op() {
	case spirv.OpTypePipe:
		return Arg{Kind: Pipe, TypeName: "packet", Space: Global, Access: access(2)}
	case spirv.OpTypeImage:
		return Arg{Kind: Image, TypeName: "image", Space: Global, Access: access(9)}
	case spirv.OpTypeSampler:
		return Arg{Kind: Sampler, TypeName: "sampler_t"}
	case spirv.OpTypeQueue:
		return Arg{Kind: Queue, TypeName: "queue_t"}
	}
	pointer := Arg{Kind: Pointer, TypeName: "pointer", Space: Global}
	switch spirv.StorageClass(in.Operand(2)) {
	case spirv.StorageClassFunction:
		return Arg{TypeName: "struct"} // passed by value
	case spirv.StorageClassWorkgroup:
		pointer.Space = Local
	case spirv.StorageClassUniformConstant:
		pointer.Space = Constant
	}
	return pointer
}

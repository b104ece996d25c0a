package descriptor

// Version is the format that this package writes. It reads every earlier one.
const Version = 1

// A Module describes one compiled program.
type Module struct {
	Version int      `json:"version"`
	Pipes   PipeMode `json:"pipes"`
	// PipeLayout is the version of the buffer layout that software pipes expect.
	PipeLayout int `json:"pipeLayout,omitempty"`
	// SubGroupPipes says that the program makes sub-group reservations.
	SubGroupPipes bool     `json:"subGroupPipes,omitempty"`
	Kernels       []Kernel `json:"kernels"`
}

// Kernel returns the kernel with the given name, or nil.
func (m *Module) Kernel(name string) *Kernel {
	for i := range m.Kernels {
		if m.Kernels[i].Name == name {
			return &m.Kernels[i]
		}
	}
	return nil
}

// KernelNames returns the names of the kernels, in order.
func (m *Module) KernelNames() []string {
	names := make([]string, len(m.Kernels))
	for i := range names {
		names[i] = m.Kernels[i].Name
	}
	return names
}

// A Kernel describes one entry point. An absent attribute is zero.
type Kernel struct {
	Name string `json:"name"`
	// Doc is the comment above the kernel. It is not stored in the module.
	Doc               string `json:"doc,omitempty"`
	ReqdWorkGroupSize [3]int `json:"reqdWorkGroupSize,omitzero"`
	WorkGroupSizeHint [3]int `json:"workGroupSizeHint,omitzero"`
	VecTypeHint       string `json:"vecTypeHint,omitempty"`
	ReqdSubGroupSize  int    `json:"reqdSubGroupSize,omitempty"`
	// UniformWorkGroups says that the local size must divide the global size.
	UniformWorkGroups bool  `json:"uniformWorkGroups,omitempty"`
	Args              []Arg `json:"args"`
}

// An Arg describes a kernel parameter as the source declares it. A software
// pipe is therefore of kind [Pipe], although the driver sees a global pointer.
type Arg struct {
	Name string `json:"name"`
	// TypeName is what clGetKernelArgInfo gives: "float4*", "uint", "image2d_t",
	// and for a pipe the packet's type.
	TypeName string  `json:"typeName"`
	Kind     ArgKind `json:"kind"`
	// Space is the pointee's address space; Global for an image or a pipe.
	Space    Space  `json:"addressSpace"`
	Access   Access `json:"access,omitempty"`
	Const    bool   `json:"const,omitempty"`
	Restrict bool   `json:"restrict,omitempty"`
	Volatile bool   `json:"volatile,omitempty"`
	// Written says that the kernel is known to write through a global pointer.
	Written bool `json:"written,omitempty"`
	// Size is the parameter's own size in bytes.
	Size int `json:"size"`
	// Type is the value, the pointee or the packet, and nil for other kinds.
	Type *Type `json:"type,omitempty"`
}

// A Type is the layout of data on the device. Enums and atomic types appear as
// their underlying scalar, and a vector as its element's kind with Lanes set.
//
// Producers should use one *Type for all uses of a struct or union: it is then
// encoded once, however deeply it nests.
type Type struct {
	Kind TypeKind `json:"kind"`
	// Name is a struct's or union's tag or typedef name, if it has one.
	Name string `json:"name,omitempty"`
	// Size includes padding, so float3 has 16. Void and incomplete types have 0.
	Size  int `json:"size"`
	Align int `json:"align"`
	// Lanes is 2, 3, 4, 8 or 16 for a vector, and otherwise 0.
	Lanes int `json:"lanes,omitempty"`
	// Len and Elem describe an array. A pointer's pointee is not described.
	Len    int     `json:"len,omitempty"`
	Elem   *Type   `json:"elem,omitempty"`
	Fields []Field `json:"fields,omitempty"`
}

// A Field is a member of a struct or union. An anonymous one has no name.
type Field struct {
	Name   string `json:"name"`
	Offset int    `json:"offset"`
	Type   *Type  `json:"type"`
}

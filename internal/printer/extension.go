package printer

import (
	"math"
	"slices"
	"strings"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// extensionSet has true for each extension that the text written so far needs.
type extensionSet [math.MaxUint8 + 1]bool

func (p *printer) pragmas() {
	for feature, needed := range p.extensions {
		if needed {
			p.write("#pragma OPENCL EXTENSION ", target.Feature(feature).String(), " : enable\n")
		}
	}
}

// declareImageFunctions works round PoCL 7, which has the image functions but declares them only from OpenCL C 2.0.
func (p *printer) declareImageFunctions() {
	if len(p.imageFunctions) == 0 {
		return
	}
	p.write("\n#if defined(POCL_DEVICE_ADDRESS_BITS) && defined(__IMAGE_SUPPORT__) && !defined(__opencl_c_images)\n")
	for _, f := range p.imageFunctions {
		p.write("__attribute__((overloadable)) ")
		p.declaration(f.Result.Bare(), f.Name)
		p.write("(")
		for i, param := range f.Params {
			p.separate(i)
			p.declaration(param.Bare(), "")
		}
		p.write(");\n")
	}
	p.write("#endif\n")
}

// needFor notes the extension that values of type t need.
func (p *printer) needFor(t *types.Type) {
	switch t.Lane().Kind {
	case types.Half:
		p.extensions[target.FP16] = true
	case types.Double:
		p.extensions[target.FP64] = true
	case types.Atomic:
		p.needIf(t.Size() == 8, target.Int64BaseAtomics)
		p.needIf(t.Size() == 8, target.Int64ExtendedAtomics)
		p.needFor(t.Elem)
	case types.Array, types.Pipe:
		p.needFor(t.Elem)
	case types.Image:
		p.needIf(t.Shape.Depth, target.DepthImages)
		p.needIf(t.Shape.MSAA, target.MSAAImages)
		p.needIf(t.Shape.Dims == 3 && t.Access == types.WriteOnly, target.ImageWrites3D)
	}
}

func (p *printer) needIf(needed bool, feature target.Feature) {
	p.extensions[feature] = p.extensions[feature] || needed
}

// needForCall notes the extension that declares a builtin.
func (p *printer) needForCall(call *ast.BuiltinCall) {
	name := call.Overload.Name
	if operation, ok := strings.CutPrefix(name, "atom_"); ok {
		p.extensions[atomExtension(operation, call.Args[0].Type().Elem)] = true
		return
	}
	if call.Overload.Family == builtins.Imaging && p.target.Driver.Std < target.CL20 && !slices.Contains(p.imageFunctions, call.Overload) {
		p.imageFunctions = append(p.imageFunctions, call.Overload)
	}
	switch {
	case strings.Contains(name, "sub_group"):
		p.needIf(p.target.Driver.Has(target.KhrSubgroups), target.KhrSubgroups)
	case call.Overload.Family == builtins.Media:
		p.extensions[target.AMDMediaOps], p.extensions[target.AMDMediaOps2] = true, true
	case name == "get_image_num_mip_levels":
		p.extensions[target.MipmapImages] = true
	case strings.HasPrefix(name, "read_image"):
		// A level or gradients follow the image, the sampler and the coordinates.
		p.needIf(len(call.Args) > 3, target.MipmapImages)
	case strings.HasPrefix(name, "write_image"):
		p.needIf(len(call.Args) > 3, target.MipmapImageWrites)
	}
}

// atomExtension gives the extension that has an atom_ function.
func atomExtension(operation string, object *types.Type) target.Feature {
	base, extended := target.GlobalInt32BaseAtomics, target.GlobalInt32ExtendedAtomics
	switch {
	case object.Size() == 8:
		base, extended = target.Int64BaseAtomics, target.Int64ExtendedAtomics
	case object.Space == types.Local:
		base, extended = target.LocalInt32BaseAtomics, target.LocalInt32ExtendedAtomics
	}
	switch operation {
	case "min", "max", "and", "or", "xor":
		return extended
	}
	return base
}

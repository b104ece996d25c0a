package lower

import (
	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/builtins"
	"github.com/oclcc/oclcc/spirv"
	"github.com/oclcc/oclcc/types"
)

// SPIR-V numbers channel orders and data types from 0, and OpenCL from CLK_R and CLK_SNORM_INT8.
const (
	firstChannelOrder    = 0x10B0
	firstChannelDataType = 0x10D0
)

func (f *function) imageBuiltin(call *ast.BuiltinCall) spirv.ID {
	o := call.Overload
	if o.Lowering == builtins.Instruction {
		return f.plainBuiltin(call)
	}
	var room operandRoom
	args := f.values(room[:0], call.Args)
	switch o.Lowering {
	case builtins.Sample:
		if o.Params[1].Kind == types.Sampler {
			return f.sampleImage(o, args)
		}
		if len(args) > 2 {
			args = append(args[:2], spirv.ID(spirv.ImageOperandsSample), args[2])
		}
		return f.op(spirv.OpImageRead, f.typeOf(call.T), args...)
	case builtins.WriteImage:
		if len(args) > 3 {
			f.b.Require(spirv.CapabilityImageMipmap)
			args = append(args[:2], args[3], spirv.ID(spirv.ImageOperandsLod), args[2])
		}
		f.do(spirv.OpImageWrite, args...)
		return 0
	case builtins.ImageFormat:
		op, first := o.Op(call.T), uint32(firstChannelDataType)
		if op == spirv.OpImageQueryOrder {
			first = firstChannelOrder
		}
		return f.binary(ast.Add, f.op(op, f.typeOf(call.T), args[0]), f.u32(first), call.T)
	}
	return f.imageSize(o, args[0])
}

// sampleImage takes an image, a sampler, a coordinate, and then perhaps a level of detail or two gradients.
func (f *function) sampleImage(o *builtins.Overload, args []spirv.ID) spirv.ID {
	sampled := f.op(spirv.OpSampledImage, f.b.Type(spirv.OpTypeSampledImage, f.typeOf(o.Params[0])), args[0], args[1])
	operands := []spirv.ID{sampled, args[2]}
	switch level := args[3:]; len(level) {
	case 0:
		operands = append(operands, spirv.ID(spirv.ImageOperandsLod), f.floatConst(types.Basic(types.Float), 0))
	case 1:
		operands = append(operands, spirv.ID(spirv.ImageOperandsLod), level[0])
	default:
		if t := o.Params[3]; t.Lanes() == 4 {
			level[0], level[1] = f.resize(level[0], t, 3), f.resize(level[1], t, 3)
		}
		operands = append(operands, spirv.ID(spirv.ImageOperandsGrad), level[0], level[1])
	}
	texelType := f.types.Vector(o.Result.Lane(), 4)
	texel := f.op(spirv.OpImageSampleExplicitLod, f.typeOf(texelType), operands...)
	if o.Result.Kind != types.Vector {
		return f.laneOf(texel, texelType, 0)
	}
	return texel
}

// imageSize picks from the sizes of an image: one for each dimension, and then the length of an array.
func (f *function) imageSize(o *builtins.Overload, image spirv.ID) spirv.ID {
	shape := o.Params[0].Shape
	t := f.types.Vector(types.Basic(types.UInt), int(shape.Dims)+int(flagWord(shape.Arrayed)))
	var sizes spirv.ID
	if shape.Buffer || shape.MSAA {
		sizes = f.op(spirv.OpImageQuerySize, f.typeOf(t), image)
	} else {
		sizes = f.op(spirv.OpImageQuerySizeLod, f.typeOf(t), image, f.u32(0))
	}
	switch o.Lowering {
	case builtins.ImageWidth:
		return f.laneOf(sizes, t, 0)
	case builtins.ImageHeight:
		return f.laneOf(sizes, t, 1)
	case builtins.ImageLast:
		return f.convert(f.laneOf(sizes, t, t.Lanes()-1), t.Elem, o.Result)
	}
	// A three-dimensional image gives a fourth lane of 0.
	operands := [...]spirv.ID{sizes, f.null(f.typeOf(t)), 0, 1, 2, 3}
	return f.op(spirv.OpVectorShuffle, f.typeOf(o.Result), operands[:2+o.Result.Lanes()]...)
}

package conformance

import (
	"strings"
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/descriptor"
)

const (
	bufferBytes = 4096
	pipePackets = 256
	imageSide   = 4
)

// session runs the kernels of one build.
type session struct {
	t       *testing.T
	context *cl.Context
	queue   *cl.Queue
	shared  map[string]any
}

func (s session) argument(arg descriptor.Arg) any {
	switch {
	case arg.Kind == descriptor.Value:
		return counting[byte](arg.Size + 1)[1:]
	case arg.Space == descriptor.Local:
		return cl.Local[byte](bufferBytes)
	case strings.HasSuffix(arg.Name, "null"):
		return cl.Null[byte]{}
	case s.shared[arg.Name] == nil:
		s.shared[arg.Name] = s.object(arg)
	}
	return s.shared[arg.Name]
}

func (s session) object(arg descriptor.Arg) any {
	switch arg.Kind {
	case descriptor.Pointer:
		return cltest.Own(cl.NewBufferFrom(s.context, cl.Bytes(counting[uint32](bufferBytes/4))))(s.t)
	case descriptor.Pipe:
		return cltest.Own(cl.NewUntypedPipe(s.context, arg.Type.Size, pipePackets))(s.t)
	case descriptor.Sampler:
		return cltest.Own(s.context.NewSampler(cl.SamplerSpec{Addressing: cl.AddressClampToEdge}))(s.t)
	case descriptor.Image:
		return s.image(arg)
	}
	s.t.Fatalf("cannot supply the %v %s", arg.Kind, arg.Name)
	return nil
}

func (s session) image(arg descriptor.Arg) *cl.Image {
	spec, known := map[string]cl.ImageSpec{
		"image1d_t":       {Kind: cl.Image1D},
		"image1d_array_t": {Kind: cl.Image1DArray, Layers: imageSide},
		"image2d_t":       {Kind: cl.Image2D, Height: imageSide},
		"image2d_array_t": {Kind: cl.Image2DArray, Height: imageSide, Layers: imageSide},
		"image3d_t":       {Kind: cl.Image3D, Height: imageSide, Depth: imageSide},
	}[arg.TypeName]
	if !known {
		s.t.Fatalf("cannot supply the %s %s", arg.TypeName, arg.Name)
	}
	spec.Width, spec.Format.Order = imageSide, cl.RGBA
	channels := 4 * spec.Width * max(spec.Height, 1) * max(spec.Depth, spec.Layers, 1)
	pixels := cl.Bytes(counting[uint32](channels))
	switch {
	case strings.HasSuffix(arg.Name, "_i"):
		spec.Format.Type = cl.SignedInt32
	case strings.HasSuffix(arg.Name, "_ui"):
		spec.Format.Type = cl.UnsignedInt32
	default:
		spec.Format.Type, pixels = cl.Float, cl.Bytes(counting[float32](channels))
	}
	image := cltest.Own(s.context.NewImage(spec))(s.t)
	cltest.Check(s.t, image.Write(s.queue, cl.Region{}, pixels))
	return image
}

// counting gives 0, 1, 2 and so on.
func counting[T byte | uint32 | float32](n int) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = T(i)
	}
	return values
}

package cl_test

import (
	"fmt"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
)

func needImages(r *rig) {
	if !r.ctx.Device().Images {
		r.Skip("the device has no images")
	}
}

// noise fills an image at random, and returns a part that has gaps between its rows and ends where its memory does.
func noise(whole draw.Image, opaque bool) image.Image {
	random := rand.New(rand.NewPCG(7, 7))
	level := func() uint16 { return uint16(random.Uint32()) }
	for i := range whole.Bounds().Dx() * whole.Bounds().Dy() {
		c := color.NRGBA64{level(), level(), level(), 0xffff}
		if !opaque {
			c.A = level() | 0x8000
		}
		whole.Set(i%whole.Bounds().Dx(), i/whole.Bounds().Dx(), c)
	}
	return whole.(interface {
		SubImage(image.Rectangle) image.Image
	}).SubImage(image.Rectangle{image.Pt(2, 1), whole.Bounds().Max})
}

// samePicture allows each channel to be off by some of its 65,535 levels.
func samePicture(t *testing.T, got, want image.Image, tolerance int) {
	t.Helper()
	size := want.Bounds().Size()
	if got.Bounds().Size() != size {
		t.Fatalf("the size is %v, want %v", got.Bounds().Size(), size)
	}
	for i := range size.X * size.Y {
		at := func(m image.Image) [4]uint32 {
			r, g, b, a := m.At(m.Bounds().Min.X+i%size.X, m.Bounds().Min.Y+i/size.X).RGBA()
			return [...]uint32{r, g, b, a}
		}
		for c, level := range at(got) {
			if off := int(level) - int(at(want)[c]); max(off, -off) > tolerance {
				t.Fatalf("pixel %d of a %T is %v in a %T, want %v", i, want, at(got), got, at(want))
			}
		}
	}
}

func TestGoImagesComeBack(t *testing.T) {
	r, bounds := newRig(t), image.Rect(0, 0, 7, 5)
	needImages(r)
	for _, test := range []struct {
		src       image.Image
		tolerance int
	}{
		{noise(image.NewNRGBA(bounds), false), 0}, {noise(image.NewNRGBA64(bounds), false), 0},
		{noise(image.NewRGBA(bounds), true), 0}, {noise(image.NewRGBA(bounds), false), 0x101}, {noise(image.NewRGBA64(bounds), false), 1},
		{noise(image.NewGray(bounds), true), 0}, {noise(image.NewGray16(bounds), true), 0},
		{noise(image.NewPaletted(bounds, palette.Plan9), true), 0}, {noise(image.NewCMYK(bounds), true), 0x101},
	} {
		m := cltest.Own(r.ctx.NewImageFrom(test.src))(t)
		samePicture(t, cltest.Must(m.ToImage(r.q))(t), test.src, test.tolerance)
		into := noise(image.NewRGBA64(bounds), false).(draw.Image)
		r.ok(m.ReadImage(r.q, image.Point{}, into))
		samePicture(t, into, test.src, test.tolerance)
	}
	fails(t, errOf(r.ctx.NewImageFrom(image.NewGray(image.Rectangle{}))), cl.ErrInvalidImageDescriptor)
}

func TestGoImagesInEachFormat(t *testing.T) {
	r, bounds := newRig(t), image.Rect(0, 0, 7, 5)
	needImages(r)
	formats := cltest.Must(r.ctx.ImageFormats(cl.Image2D, cl.ReadOnly))(t)
	sampler, reds := cltest.Own(r.ctx.NewSampler(cl.SamplerSpec{}))(t), buffer[float32](r, 0, 0)
	for _, order := range []cl.ChannelOrder{cl.RGBA, cl.BGRA, cl.R} {
		for _, channel := range []cl.ChannelType{cl.UNormInt8, cl.UNormInt16, cl.HalfFloat, cl.Float} {
			format := cl.ImageFormat{Order: order, Type: channel}
			if !slices.Contains(formats, format) {
				continue
			}
			src, into := noise(image.NewNRGBA(bounds), false), noise(image.NewNRGBA(bounds), true).(draw.Image)
			if order == cl.R {
				src = noise(image.NewGray(bounds), true)
			}
			m := cltest.Own(r.ctx.NewImage(cl.ImageSpec{Kind: cl.Image2D, Format: format, Width: 6, Height: 4, Access: cl.ReadOnly}))(t)
			r.ok(m.WriteImage(r.q, image.Pt(1, 0), src))
			r.ok(m.ReadImage(r.q, image.Pt(1, 0), into))
			samePicture(t, into, src, 0)
			r.ok(r.q.Run(r.kernel("sample"), cl.Global(1).Offset(1), cl.Args{m, sampler, reds}))
			want := color.NRGBAModel.Convert(src.At(2, 1)).(color.NRGBA).R
			if got := cltest.Must(reds.ReadAll(r.q))(t)[1]; uint8(255*got+0.5) != want {
				t.Errorf("%v: a kernel reads a red of %v, want %d of 255", format, got, want)
			}
			fails(t, m.WriteImage(r.q, image.Pt(2, 0), src), cl.ErrInvalidValue, "does not fit")
		}
	}
	signed := cl.ImageSpec{Kind: cl.Image2D, Format: cl.ImageFormat{Order: cl.RGBA, Type: cl.SignedInt8}, Width: 1, Height: 1}
	fails(t, errOf(cltest.Own(r.ctx.NewImage(signed))(t).ToImage(r.q)), cl.ErrImageFormatMismatch)
}

// BenchmarkGoImage writes and reads a Go image, beside as many bytes.
func BenchmarkGoImage(b *testing.B) {
	for _, side := range []int{16, 2048} {
		bounds := image.Rect(0, 0, side+2, side+1)
		for _, whole := range []draw.Image{image.NewNRGBA(bounds), image.NewNRGBA64(bounds)} {
			b.Run(fmt.Sprintf("%d/%T", side, whole), func(b *testing.B) {
				ctx, picture := cltest.Context(b), noise(whole, false).(draw.Image)
				q, m := cltest.Queue(b, ctx), cltest.Own(ctx.NewImageFrom(picture))(b)
				data := make([]byte, side*side*m.PixelSize())
				beside(b, func() error {
					cltest.Check(b, m.WriteImage(q, image.Point{}, picture))
					return m.ReadImage(q, image.Point{}, picture)
				}, func() error {
					cltest.Check(b, m.Write(q, cl.Region{}, data))
					return m.Read(q, cl.Region{}, data)
				})
			})
		}
	}
}

package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // a photograph is as likely an input as a PNG
	"image/png"
	"os"
	"strings"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/descriptor"
)

type picture struct {
	*cl.Image
	// initial is nil for a blank image.
	initial image.Image
}

// newImage takes a name, @FILE or image(WIDTH, HEIGHT).
func (b *binding) newImage(v *value) (_ any, err error) {
	if name := b.param.TypeName; strings.HasPrefix(name, "image") && strings.HasSuffix(name, "_t") && name != "image2d_t" {
		return nil, fmt.Errorf("oclrun makes only an image2d_t, not an %s; use package cl", name)
	}
	var p picture
	spec := cl.ImageSpec{Kind: cl.Image2D}
	switch args := v.argumentsOf("image"); {
	case v.File != nil:
		if p.initial, err = readPicture(*v.File, b.ctx.Device().Limits.BufferSize); err == nil {
			spec.Width, spec.Height = p.initial.Bounds().Dx(), p.initial.Bounds().Dy()
		}
	case len(args) == 2:
		var widthErr, heightErr error
		spec.Width, widthErr = b.count(args[0])
		spec.Height, heightErr = b.count(args[1])
		err = cmp.Or(widthErr, heightErr)
	case v.name() != "":
		reach := append(b.step.reach(), 1)
		spec.Width, spec.Height = reach[0], reach[1]
	default:
		err = fmt.Errorf("want a name, @FILE.png or image(WIDTH, HEIGHT) for a %s", b.param.Declaration())
	}
	if err != nil {
		return nil, err
	}
	if spec.Format, err = b.imageFormat(p.initial); err != nil {
		return nil, err
	}
	if p.Image, err = b.ctx.NewImage(spec); err != nil {
		return nil, fmt.Errorf("an image of %d by %d %s: %w", spec.Width, spec.Height, b.element, err)
	}
	return b.record(v, p)
}

// imageFormat gives the format that a cast names, or else one for read_imagef. It sets the element to a pixel's type.
func (b *binding) imageFormat(initial image.Image) (cl.ImageFormat, error) {
	format := cl.ImageFormat{Order: cl.RGBA, Type: cl.UNormInt8}
	if !b.cast {
		if b.element = descriptor.Builtin("uchar4"); initial != nil && hasSixteenBits(initial.ColorModel()) {
			b.element, format.Type = descriptor.Builtin("ushort4"), cl.UNormInt16
		}
		return format, nil
	}
	format.Type = map[descriptor.TypeKind]cl.ChannelType{
		descriptor.UChar: cl.UnsignedInt8, descriptor.UShort: cl.UnsignedInt16, descriptor.Half: cl.HalfFloat, descriptor.Float: cl.Float,
	}[b.element.Kind]
	if format.Order = map[int]cl.ChannelOrder{0: cl.R, 4: cl.RGBA}[b.element.Lanes]; format.Type == 0 || format.Order == 0 {
		return format, fmt.Errorf("a pixel is one or four of uchar, ushort, half or float, not %s", b.element)
	}
	return format, nil
}

func hasSixteenBits(m color.Model) bool {
	return m == color.NRGBA64Model || m == color.RGBA64Model || m == color.Gray16Model
}

// readPicture looks at the size first, since a small file can hold a vast image.
func readPicture(file string, limit int64) (image.Image, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	const smallestPixel = 4
	var decoded image.Image
	switch header, _, failure := image.DecodeConfig(bytes.NewReader(data)); {
	case errors.Is(failure, image.ErrFormat):
		err = errors.New("it is neither a PNG nor a JPEG")
	case int64(header.Width)*int64(header.Height) > limit/smallestPixel:
		err = fmt.Errorf("%d by %d pixels exceed the limit of %d bytes", header.Width, header.Height, limit)
	default:
		decoded, _, err = image.Decode(bytes.NewReader(data))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return decoded, nil
}

func (p picture) argument() any { return p.Image }

func (p picture) start(q *cl.Queue) error {
	if p.initial != nil {
		return p.WriteImage(q, image.Point{}, p.initial)
	}
	filled, err := p.Fill(q, cl.Region{}, [4]float64{})
	if err != nil {
		return err
	}
	defer filled.Close()
	return filled.Wait()
}

func (p picture) elements(q *cl.Queue) ([]byte, error) {
	pixels := make([]byte, p.Spec().Width*p.Spec().Height*p.PixelSize())
	return pixels, p.Read(q, cl.Region{}, pixels)
}

func (p picture) png(q *cl.Queue) ([]byte, error) {
	pixels, err := p.ToImage(q)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = png.Encode(&file, pixels)
	return file.Bytes(), err
}

var addressingModes = map[string]cl.Addressing{
	"none": cl.AddressNone, "clamp_to_edge": cl.AddressClampToEdge, "clamp": cl.AddressClamp,
	"repeat": cl.AddressRepeat, "mirrored_repeat": cl.AddressMirroredRepeat,
}

func (b *binding) newSampler(v *value) (any, error) {
	const usage = "want sampler(...) with any of: normalized; nearest or linear; clamp_to_edge, clamp, repeat, mirrored_repeat or none"
	if v.Call == nil || v.Call.Name != "sampler" {
		return nil, errors.New(usage)
	}
	spec := cl.SamplerSpec{Addressing: cl.AddressClampToEdge}
	for _, word := range v.Call.Args {
		switch mode, isMode := addressingModes[word.name()]; {
		case isMode:
			spec.Addressing = mode
		case word.name() == "normalized":
			spec.Normalized = true
		case word.name() == "linear" || word.name() == "nearest":
			spec.Linear = word.name() == "linear"
		default:
			return nil, errorAt(word.Pos, usage)
		}
	}
	if spec.Addressing >= cl.AddressRepeat && !spec.Normalized {
		return nil, errors.New("a sampler that repeats must be normalized")
	}
	sampler, err := b.ctx.NewSampler(spec)
	if err == nil {
		b.closers = append(b.closers, sampler)
	}
	return sampler, err
}

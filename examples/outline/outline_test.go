package main

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
)

// These tests run on the simulator, which also reports a kernel's races and stray accesses.
// OCLCC_DEVICE=gpu go test runs them on a GPU.

const width, height, stepAt = 21, 11, 10 // no multiple of a work-group

var red = color.NRGBA{uint8(255 * Ink.X), uint8(255 * Ink.Y), uint8(255 * Ink.Z), uint8(255 * Ink.W)}

// step is black to the left of stepAt, and white from there on.
func step() *image.Gray {
	picture := image.NewGray(image.Rect(0, 0, width, height))
	draw.Draw(picture, image.Rect(stepAt, 0, width, height), image.White, image.Point{}, draw.Src)
	return picture
}

func wantPixels(t *testing.T, got image.Image, want func(x, y int) color.Color) {
	t.Helper()
	for y := range height {
		for x := range width {
			if got.At(x, y) != color.NRGBAModel.Convert(want(x, y)) {
				t.Fatalf("pixel %d, %d is %v, want %v", x, y, got.At(x, y), want(x, y))
			}
		}
	}
}

func TestOutline(t *testing.T) {
	cltest.EachForm(t, func(t *testing.T, ctx *cl.Context) {
		picture := step()
		got, count, err := cltest.Own(NewOutliner(ctx))(t).Outline(picture, 0.5)
		if err != nil || count != 2*height {
			t.Fatalf("painted %d pixels (%v), want %d", count, err, 2*height)
		}
		wantPixels(t, got, func(x, y int) color.Color {
			if x == stepAt-1 || x == stepAt {
				return red
			}
			return picture.At(x, y)
		})
	})
}

func TestPictureWithNoEdges(t *testing.T) {
	blank := image.NewGray(image.Rect(0, 0, width, height))
	got, count, err := cltest.Own(NewOutliner(cltest.Context(t)))(t).Outline(blank, 0)
	if err != nil || count != 0 {
		t.Fatalf("painted %d pixels (%v), want none", count, err)
	}
	wantPixels(t, got, blank.At)
}

// The host reads the pipe, to test the stages that write it alone.
func TestStrengthOfEdges(t *testing.T) {
	ctx := cltest.Context(t)
	o, edges := cltest.Own(NewOutliner(ctx))(t), cltest.Own(cl.NewPipe[Edge](ctx, width*height))(t)
	cltest.Check(t, o.findEdges(cltest.Own(ctx.NewImageFrom(step()))(t), 0.1, edges))

	want := map[int32]float64{stepAt - 2: 0.25, stepAt - 1: 0.75, stepAt: 0.75, stepAt + 1: 0.25}
	found := cltest.Must(edges.ReadAll(o.queue))(t)
	if len(found) != len(want)*height {
		t.Errorf("found %d edges, want %d", len(found), len(want)*height)
	}
	for _, e := range found {
		if math.Abs(float64(e.Strength)-want[e.At.X]) > 1e-3 {
			t.Errorf("the edge at %v has strength %v, want %v", e.At, e.Strength, want[e.At.X])
		}
	}
}

// The host writes the pipe, to test the stage that reads it alone.
func TestPaint(t *testing.T) {
	ctx, picture := cltest.Context(t), step()
	q, kernels := cltest.Queue(t, ctx), cltest.Own(LoadOutline(ctx))(t)
	edges, canvas := cltest.Own(cl.NewPipe[Edge](ctx, 1))(t), cltest.Own(ctx.NewImageFrom(picture))(t)
	cltest.Check(t, edges.Write(q, []Edge{{At: cl.Vec2[int32]{X: 3, Y: 7}}}))
	cltest.Must(kernels.Paint(q, cl.Global(1), edges, canvas))(t)

	wantPixels(t, cltest.Must(canvas.ToImage(q))(t), func(x, y int) color.Color {
		if x == 3 && y == 7 {
			return red
		}
		return picture.At(x, y)
	})
}

func TestFromFileToFile(t *testing.T) {
	out := filepath.Join(t.TempDir(), "outlined.png")
	count := cltest.Must(outlineFile(cltest.Context(t), "testdata/shapes.png", out, 0.2))(t)
	got, painted := cltest.Must(png.Decode(cltest.Own(os.Open(out))(t)))(t), 0
	for y := range got.Bounds().Dy() {
		for x := range got.Bounds().Dx() {
			if color.NRGBAModel.Convert(got.At(x, y)) == red {
				painted++
			}
		}
	}
	if count == 0 || painted != count {
		t.Errorf("the file has %d red pixels, for %d edges", painted, count)
	}
}

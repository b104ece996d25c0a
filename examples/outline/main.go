// Outline paints the edges of a PNG in red. It is the example to copy: kernels
// joined by a pipe, generated bindings, and tests that need no driver.
//
//	go run . testdata/shapes.png outlined.png
package main

// In your own module, this is "go tool oclcc gen".
//go:generate go run ../../cmd/oclcc gen --const ink outline.cl

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image/png"
	"log"
	"os"

	"github.com/oclcc/oclcc/cl"
	_ "github.com/oclcc/oclcc/sim" // the device when there is no driver
)

func main() {
	log.SetFlags(0)
	threshold := flag.Float64("threshold", 0.2, "the weakest edge to paint, from 0 to 1")
	if flag.Parse(); flag.NArg() != 2 {
		log.Fatal("usage: outline [-threshold X] IN.png OUT.png")
	}
	ctx, err := cl.NewContext(nil)
	if err != nil {
		log.Fatal(err)
	}
	if ctx.Device().IsSimulator() {
		log.Print("running on the simulator, which is for testing, not for speed")
	}
	count, err := outlineFile(ctx, flag.Arg(0), flag.Arg(1), float32(*threshold))
	if err = errors.Join(err, ctx.Close()); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("painted %d pixels\n", count)
}

// outlineFile returns the number of pixels that it painted.
func outlineFile(ctx *cl.Context, in, out string, threshold float32) (int, error) {
	data, err := os.ReadFile(in)
	if err != nil {
		return 0, err
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return 0, fmt.Errorf("%s: %w", in, err)
	}
	o, err := NewOutliner(ctx)
	if err != nil {
		return 0, err
	}
	defer o.Close()
	outlined, count, err := o.Outline(picture, threshold)
	if err != nil {
		return 0, err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, outlined); err != nil {
		return 0, err
	}
	return count, os.WriteFile(out, encoded.Bytes(), 0o666)
}

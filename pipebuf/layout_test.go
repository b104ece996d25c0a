package pipebuf_test

import (
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"testing"

	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/pipebuf"
)

func TestSize(t *testing.T) {
	for _, c := range []struct {
		packetSize, capacity int
		packetBytes          int64
	}{
		{1, 1, 1},
		{12, 1_000_003, 12_000_036},
		{1, math.MaxUint32 / 3, math.MaxUint32 / 3},
		{1, math.MaxUint32/3 + 1, 1 << 31},
		{pipebuf.MaxPacketSize, pipebuf.MaxCapacity, pipebuf.MaxPacketSize << 31},
	} {
		if got, err := pipebuf.Size(c.packetSize, c.capacity); err != nil || got != pipebuf.HeaderSize+c.packetBytes {
			t.Errorf("Size(%d, %d) = %d, %v; want a header and %d bytes", c.packetSize, c.capacity, got, err, c.packetBytes)
		}
	}
}

func TestImpossiblePipesAreRefused(t *testing.T) {
	tooMany := pipebuf.MaxCapacity
	tooMany++
	for _, c := range [][2]int{{0, 1}, {1, 0}, {-4, 1}, {4, -1}, {tooMany, 1}, {1, tooMany}} {
		_, sizeErr := pipebuf.Size(c[0], c[1])
		_, headerErr := pipebuf.Header(c[0], c[1])
		if !errors.Is(sizeErr, pipebuf.ErrSize) || !errors.Is(headerErr, pipebuf.ErrSize) {
			t.Errorf("packet size and capacity %d: got %v and %v, want ErrSize", c, sizeErr, headerErr)
		}
	}
}

// Stored modules and hosts in other languages depend on these words. Changing one needs a new Version.
func TestHeaderIsAsDocumented(t *testing.T) {
	header, err := pipebuf.Header(12, 7)
	if err != nil || len(header) != 10240 {
		t.Fatalf("got %d bytes and %v, want 10240", len(header), err)
	}
	words := map[int]uint32{}
	for at := 0; at < len(header); at += 4 {
		if word := binary.LittleEndian.Uint32(header[at:]); word != 0 {
			words[at] = word
		}
	}
	if want := (map[int]uint32{0: 0x45504950, 4: 1, 8: 12, 12: 7, 16: 7, 24: 256, 2048: 7}); !maps.Equal(words, want) {
		t.Errorf("the words that are not zero are %v, want %v", words, want)
	}
}

func TestFencesAreLeftOutOnlyWhereKnownToBeSafe(t *testing.T) {
	intel := &device.Description{Type: device.CPU, Platform: "Intel(R) OpenCL"}
	intelGPU := &device.Description{Type: device.GPU, Platform: "Intel(R) OpenCL Graphics"}
	pocl := &device.Description{Type: device.CPU, Platform: "Portable Computing Language"}
	for i, devices := range [][]*device.Description{{intel}, nil, {intelGPU}, {pocl}, {intel, intelGPU}} {
		header, err := pipebuf.Header(4, 1, devices...)
		if err != nil || (header[20] == 1) != (i == 0) {
			t.Errorf("case %d: the flag is %d, with error %v", i, header[20], err)
		}
	}
}

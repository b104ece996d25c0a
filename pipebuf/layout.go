package pipebuf

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/oclcc/oclcc/device"
)

// Version is the layout that this package writes. A module's descriptor names the one that its kernels expect.
const Version = 1

// MaxCapacity is the most packets that a pipe can hold, since its credits are signed 32-bit counters.
const MaxCapacity = math.MaxInt32

// MaxPacketSize is the largest packet in bytes.
const MaxPacketSize = math.MaxInt32

// The header is made of little-endian 32-bit words. These are their offsets in bytes.
const (
	magicAt        = 0
	versionAt      = 4
	packetSizeAt   = 8
	capacityAt     = 12
	slotsAt        = 16
	atomicsFenceAt = 20
	spacingAt      = 24
	hintsAt        = 1024
	countersAt     = 2048

	// Within a side's hints.
	originAt  = 0
	horizonAt = 4
	hintsSize = 512
)

// A side's counters, in order. The writers' come before the readers'.
const (
	credit = iota
	ticket
	done
	published
	countersPerSide
)

// The words from one counter to the next. A GPU serves one atomic at a time in each
// kilobyte, whereas a CPU pays for each cache line that it fetches from another core.
const (
	wideSpacing  = 256
	closeSpacing = 1
)

// HeaderSize is the length of a header, and the offset of the first packet.
const HeaderSize = countersAt + 2*countersPerSide*wideSpacing*4

const magic = "PIPE"

// ErrSize is wrapped by the error for a packet size or a capacity that no pipe can have.
var ErrSize = errors.New("invalid pipe size")

// Size gives the bytes that a pipe's buffer needs. The caller compares it with the device's largest buffer.
func Size(packetSize, capacity int) (int64, error) {
	switch {
	case packetSize < 1 || packetSize > MaxPacketSize:
		return 0, fmt.Errorf("%w: a packet has 1 to %d bytes, not %d", ErrSize, MaxPacketSize, packetSize)
	case capacity < 1 || capacity > MaxCapacity:
		return 0, fmt.Errorf("%w: a pipe holds 1 to %d packets, not %d", ErrSize, MaxCapacity, capacity)
	}
	return HeaderSize + int64(packetSize)*int64(slots(capacity)), nil
}

// slots gives the length of the ring. Kernels tell three laps apart in 32 bits, and
// a ring too long for that must divide 2^32, so that it does not matter which lap it is.
func slots(capacity int) uint32 {
	if capacity > math.MaxUint32/3 {
		return 1 << 31
	}
	return uint32(capacity)
}

// Header gives the first [HeaderSize] bytes of an empty pipe. It suits any device, and
// may be faster if all the devices that will use the pipe are named.
func Header(packetSize, capacity int, devices ...*device.Description) ([]byte, error) {
	return HeaderAfter(packetSize, capacity, 0, devices...)
}

// HeaderAfter is [Header] for a pipe through which some packets have already
// passed. It lets a test start with counters that are about to wrap around.
func HeaderAfter(packetSize, capacity int, passed uint32, devices ...*device.Description) ([]byte, error) {
	if _, err := Size(packetSize, capacity); err != nil {
		return nil, err
	}
	header := make([]byte, HeaderSize)
	s := State{header}
	copy(header[magicAt:], magic)
	s.set(versionAt, Version)
	s.set(packetSizeAt, uint32(packetSize))
	s.set(capacityAt, uint32(capacity))
	s.set(slotsAt, slots(capacity))
	// Intel's CPU runtime runs only on x86, where every atomic is a fence, and a fence costs more than a packet.
	if all(devices, (*device.Description).IsIntelCPU) {
		s.set(atomicsFenceAt, 1)
	}
	spacing := wideSpacing
	if all(devices, isCPU) {
		spacing = closeSpacing
	}
	s.set(spacingAt, uint32(spacing))
	s.set(s.counterAt(Writers, credit), uint32(capacity))
	for side := range Readers + 1 {
		for _, counter := range [...]int{ticket, done, published} {
			s.set(s.counterAt(side, counter), passed)
		}
		s.set(hintAt(side, horizonAt), passed)
		s.set(hintAt(side, originAt), passed-passed%slots(capacity))
	}
	return header, nil
}

// all is false when no device is named, since then it could be any.
func all(devices []*device.Description, holds func(*device.Description) bool) bool {
	return len(devices) > 0 && !slices.ContainsFunc(devices, func(d *device.Description) bool { return !holds(d) })
}

func isCPU(d *device.Description) bool { return d.Type == device.CPU }

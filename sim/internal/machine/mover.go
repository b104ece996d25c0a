package machine

import (
	"encoding/binary"
	"fmt"
	"unsafe"
)

// peek reads a scalar that is as wide as its bytes.
func peek(from []byte) uint64 {
	var word [8]byte
	copy(word[:], from)
	return binary.LittleEndian.Uint64(word[:])
}

// poke undoes peek.
func poke(to []byte, x uint64) {
	var word [8]byte
	binary.LittleEndian.PutUint64(word[:], x)
	copy(to, word[:])
}

// A mover moves scalars of one width between lanes and memory, at offsets that are known to be in bounds.
type mover struct {
	gather  func(lanes []uint64, from []byte, offsets []uint64)
	scatter func(lanes []uint64, to []byte, offsets []uint64)
	allOnes func(from []byte, offsets []uint64) bool
}

type word interface {
	uint8 | uint16 | uint32 | uint64
}

func moverOf(width int) mover {
	switch width {
	case 1:
		return mover{gather[uint8], scatter[uint8], allOnes[uint8]}
	case 2:
		return mover{gather[uint16], scatter[uint16], allOnes[uint16]}
	case 4:
		return mover{gather[uint32], scatter[uint32], allOnes[uint32]}
	case 8:
		return mover{gather[uint64], scatter[uint64], allOnes[uint64]}
	}
	panic(fmt.Sprintf("a scalar has %d bytes", width))
}

// Go's race detector is kept out of these, since it knows nothing of what OpenCL allows, such as many writes of one value.

//go:norace
func gather[T word](lanes []uint64, from []byte, offsets []uint64) {
	lanes = lanes[:len(offsets)]
	for i, offset := range offsets {
		lanes[i] = uint64(*(*T)(unsafe.Pointer(&from[offset])))
	}
}

//go:norace
func scatter[T word](lanes []uint64, to []byte, offsets []uint64) {
	lanes = lanes[:len(offsets)]
	for i, offset := range offsets {
		*(*T)(unsafe.Pointer(&to[offset])) = T(lanes[i])
	}
}

//go:norace
func allOnes[T word](from []byte, offsets []uint64) bool {
	all := ^T(0)
	for _, offset := range offsets {
		all &= *(*T)(unsafe.Pointer(&from[offset]))
	}
	return all == ^T(0)
}

package pipebuf

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// A Side is the writers or the readers of a pipe.
type Side int

// The sides, in the order of their counters.
const (
	Writers Side = iota
	Readers
)

// A State is a copy of the first [HeaderSize] bytes of a pipe that no kernel is using. With it a host can count the
// packets, and take a turn as a writer or a reader.
type State struct{ header []byte }

// ErrDamaged is wrapped by the error for a header that no pipe can have.
var ErrDamaged = errors.New("the pipe's header is damaged")

// ReadState checks the header of a pipe that was made with these sizes. [State.Move] changes it in place.
func ReadState(header []byte, packetSize, capacity int) (State, error) {
	s := State{header}
	if len(header) != HeaderSize || !IsPipe(header) ||
		int(s.word(packetSizeAt)) != packetSize || int(s.word(capacityAt)) != capacity || s.word(slotsAt) != slots(capacity) ||
		s.word(spacingAt) < closeSpacing || s.word(spacingAt) > wideSpacing {
		return State{}, fmt.Errorf("%w: it is not that of %d packets of %d bytes in layout %d", ErrDamaged, capacity, packetSize, Version)
	}
	for side := range Readers + 1 {
		if s.Available(side) > capacity || s.nextSlot(side) >= slots(capacity) {
			return State{}, fmt.Errorf("%w: its counters are out of range", ErrDamaged)
		}
	}
	return s, nil
}

func (s State) word(at int) uint32 { return binary.LittleEndian.Uint32(s.header[at:]) }

func (s State) set(at int, value uint32) { binary.LittleEndian.PutUint32(s.header[at:], value) }

func (s State) counterAt(side Side, counter int) int {
	return countersAt + 4*int(s.word(spacingAt))*(int(side)*countersPerSide+counter)
}

func (s State) counter(side Side, counter int) uint32 { return s.word(s.counterAt(side, counter)) }

func hintAt(side Side, hint int) int { return hintsAt + int(side)*hintsSize + hint }

// Available gives the packets that a side could reserve: the free slots, or those that are ready.
func (s State) Available(side Side) int { return int(max(int32(s.counter(side, credit)), 0)) }

// Uncommitted gives the packets that a side has reserved and never committed.
func (s State) Uncommitted(side Side) int {
	return int(s.counter(side, ticket) - s.counter(side, done))
}

// nextSlot allows, as kernels do, for an origin that is a lap behind or ahead.
func (s State) nextSlot(side Side) uint32 {
	slot, slots := s.counter(side, ticket)-s.word(hintAt(side, originAt)), s.word(slotsAt)
	switch {
	case slot < slots:
		return slot
	case slot-slots < slots:
		return slot - slots
	}
	return slot + slots
}

// A Span is a run of bytes in the pipe's buffer.
type Span struct{ Offset, Size int64 }

// Move reserves and commits up to n packets, as a kernel would, and gives where they lie: the second span is empty
// unless they pass the end of the ring. The host copies the packets, and then writes the header back.
func (s State) Move(side Side, n int) (moved int, spans [2]Span) {
	moved = max(0, min(n, s.Available(side)))
	count, slot, slots, size := uint32(moved), s.nextSlot(side), s.word(slotsAt), int64(s.word(packetSizeAt))
	first := min(count, slots-slot)
	spans = [2]Span{{HeaderSize + int64(slot)*size, int64(first) * size}, {HeaderSize, int64(count-first) * size}}

	end := s.counter(side, ticket) + count
	s.set(s.counterAt(side, credit), uint32(s.Available(side)-moved))
	s.set(s.counterAt(side, ticket), end)
	s.set(s.counterAt(side, done), s.counter(side, done)+count)
	s.set(hintAt(side, originAt), end-(slot+count)%slots)
	s.set(hintAt(side, horizonAt), end)
	if other := Readers - side; s.Uncommitted(side) == 0 {
		s.set(s.counterAt(other, credit), uint32(s.Available(other))+end-s.counter(side, published))
		s.set(s.counterAt(side, published), end)
	}
	return moved, spans
}

// IsPipe reports whether a buffer starts as a pipe of this layout does.
func IsPipe(buffer []byte) bool {
	return len(buffer) >= HeaderSize && string(buffer[magicAt:versionAt]) == magic && binary.LittleEndian.Uint32(buffer[versionAt:]) == Version
}

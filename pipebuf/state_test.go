package pipebuf_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/pipebuf"
)

// Each side's spans must follow one another round the ring, in the largest rings too, and as the counters wrap.
func TestMovesGoRoundTheRing(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for _, capacity := range []int{1, 6, 1000, math.MaxUint32 / 3, math.MaxUint32/3 + 1, pipebuf.MaxCapacity} {
		const packetSize, passed = 3, math.MaxUint32 - 5
		header := cltest.Must(pipebuf.HeaderAfter(packetSize, capacity, passed))(t)
		ring := cltest.Must(pipebuf.Size(packetSize, capacity))(t) - pipebuf.HeaderSize
		start := packetSize * int64(passed) % ring
		next, held := [2]int64{start, start}, 0
		for range 500 {
			state := cltest.Must(pipebuf.ReadState(header, packetSize, capacity))(t)
			side, n := pipebuf.Side(random.IntN(2)), random.IntN(capacity+2)
			want := min(n, [...]int{capacity - held, held}[side])
			moved, spans := state.Move(side, n)
			first := min(packetSize*int64(want), ring-next[side])
			if moved != want || spans != [2]pipebuf.Span{{Offset: pipebuf.HeaderSize + next[side], Size: first}, {Offset: pipebuf.HeaderSize, Size: packetSize*int64(want) - first}} {
				t.Fatalf("capacity %d: moved %d at %v, want %d from byte %d", capacity, moved, spans, want, next[side])
			}
			next[side] = (next[side] + packetSize*int64(moved)) % ring
			held += [...]int{moved, -moved}[side]
		}
	}
}

func TestDamagedHeaders(t *testing.T) {
	for _, at := range []int{0, 4, 8, 12, 16, 26, 1026, 2049} {
		header := cltest.Must(pipebuf.Header(4, 10))(t)
		header[at] += 7
		if _, err := pipebuf.ReadState(header, 4, 10); !errors.Is(err, pipebuf.ErrDamaged) {
			t.Errorf("byte %d: got %v", at, err)
		}
	}
	if _, err := pipebuf.ReadState(nil, 4, 10); !errors.Is(err, pipebuf.ErrDamaged) {
		t.Errorf("no header: got %v", err)
	}
}

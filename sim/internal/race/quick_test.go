package race

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/oclcc/oclcc/sim/internal/memory"
)

func trackCarefully(o *Order, s *Shadow, a *Access) *Race {
	t := tracker{Order: o, Access: a, shadow: s}
	t.start()
	for i := 0; i < len(a.Offsets) && t.race == nil; i, t.now = i+1, t.now+t.step {
		t.carefully(i)
	}
	t.page.Unlock()
	return t.race
}

// play makes random accesses by two groups, across the end of a page, up to the first race.
func play(seed uint64, track func(*Order, *Shadow, *Access) *Race) (steps int, race Race, data []byte) {
	random, data := rand.New(rand.NewPCG(seed, 0)), make([]byte, 2*pageSize)
	space, shadow := NewSpace(2, 2), NewShadow(memory.Wrap(data), Traced)
	var orders [2]Order
	for group := range orders {
		orders[group].Start(space, group, 4)
	}
	for ; steps < 40; steps++ {
		o := &orders[random.IntN(10)/9]
		a := Access{Origin: pageSize - 64, Size: []uint64{1, 4, 4, 12, 16}[random.IntN(5)], Writes: random.IntN(3) == 0, Site: int32(steps)}
		if a.Kind = Kind(random.IntN(4)); a.Kind >= Atomic {
			a.Size = 4
		} else if random.IntN(4) == 0 {
			a.FirstItem, a.Kind = Copier, Plain
			o.StartCopy()
		}
		start, stride := a.Size*random.Uint64N(24), a.Size*random.Uint64N(3)
		for i := range 1 + random.Uint64N(4) {
			a.Offsets = append(a.Offsets, start+i*stride)
		}
		if a.Writes && a.Kind < Atomic {
			a.Data = bytes.Repeat([]byte{byte(random.IntN(3))}, len(a.Offsets)*int(a.Size))
		}
		if found := track(o, shadow, &a); found != nil {
			return steps, *found, nil
		}
		if random.IntN(4) > 0 {
			o.Barrier()
		}
		if len(o.awaited) > 0 {
			o.AwaitCopy(max(len(o.awaited)-1-random.IntN(2), 0))
		}
	}
	return steps, race, data
}

func TestQuickLoopsChangeNothing(t *testing.T) {
	const seeds = 1500
	clean := 0
	for seed := range uint64(seeds) {
		steps, race, data := play(seed, (*Order).Track)
		if wantSteps, want, wantData := play(seed, trackCarefully); steps != wantSteps || race != want || !bytes.Equal(data, wantData) {
			t.Fatalf("seed %d: got %+v at step %d, want %+v at step %d", seed, race, steps, want, wantSteps)
		}
		if data != nil {
			clean++
		}
	}
	if clean == 0 || clean == seeds {
		t.Errorf("%d of %d runs had no race", clean, seeds)
	}
}

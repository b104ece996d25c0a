package race

import (
	"maps"
	"math/rand/v2"
	"testing"
)

func TestClocksAgreeWithMaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	clocks, models := []*clock{nil}, []map[uint64]uint64{{}}
	for range 2000 {
		i, j := random.IntN(len(clocks)), random.IntN(len(clocks))
		who, time := actor(random.IntN(5)<<random.IntN(30), random.IntN(8)), random.Uint64N(50)
		c, model := clocks[i].merge(clocks[j]).with(who, time), maps.Clone(models[i])
		for other, time := range models[j] {
			model[other] = max(model[other], time)
		}
		model[who] = max(model[who], time)
		for other, want := range model {
			if c.at(other) != want || c.at(other+8) != 0 {
				t.Fatalf("actor %#x has the time %d, want %d", other, c.at(other), want)
			}
		}
		if c.merge(clocks[i]) != c {
			t.Fatal("a merge that adds nothing made a new clock")
		}
		clocks, models = append(clocks, c), append(models, model)
	}
}

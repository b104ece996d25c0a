package quirks

import (
	"slices"

	"github.com/oclcc/oclcc/spirv"
)

// A byID is a map for keys that are dense, as ids are, in a fraction of a map's time. Its zero value is empty.
type byID[T any] struct {
	places []int32 // one more than the place in values, or 0
	values []T
}

// find returns the value of an id, or nil. It may move at the next call of at.
func (t *byID[T]) find(id spirv.ID) *T {
	if int(id) >= len(t.places) || t.places[id] == 0 {
		return nil
	}
	return &t.values[t.places[id]-1]
}

// at is find, but adds a zero value if there is none.
func (t *byID[T]) at(id spirv.ID) *T {
	if int(id) >= len(t.places) {
		t.places = slices.Grow(t.places, int(id)+1)
		t.places = t.places[:cap(t.places)]
	}
	if t.places[id] == 0 {
		t.values = append(t.values, *new(T))
		t.places[id] = int32(len(t.values))
	}
	return &t.values[t.places[id]-1]
}

package machine

import (
	"iter"
	"math/bits"
)

// A laneSet has a bit for each work-item of a group.
type laneSet [MaxGroupSize / 64]uint64

// A span is the lanes from one up to another.
type span struct{ from, to int }

func (s *laneSet) has(lane int) bool { return s[lane/64]>>(lane%64)&1 != 0 }
func (s *laneSet) add(lane int)      { s[lane/64] |= 1 << (lane % 64) }

func (s *laneSet) isEmpty() bool { return *s == laneSet{} }

func setOf(lanes span) (s laneSet) {
	below := func(n int) uint64 { return 1<<max(n, 0) - 1 }
	for i := lanes.from / 64; i*64 < lanes.to; i++ {
		s[i] = below(lanes.to-i*64) &^ below(lanes.from-i*64)
	}
	return s
}

func (s *laneSet) join(t *laneSet) {
	for i := range s {
		s[i] |= t[i]
	}
}

func (s laneSet) without(t *laneSet) laneSet {
	for i := range s {
		s[i] &^= t[i]
	}
	return s
}

// first gives the lowest lane of a set that is not empty.
func (s *laneSet) first() int {
	i := 0
	for s[i] == 0 {
		i++
	}
	return i*64 + bits.TrailingZeros64(s[i])
}

// appendSpans adds each run of lanes to a list.
func (s *laneSet) appendSpans(spans []span) []span {
	for i, word := range s {
		for word != 0 {
			from := bits.TrailingZeros64(word)
			to := from + bits.TrailingZeros64(^(word >> from))
			if word &^= 1<<to - 1; len(spans) > 0 && spans[len(spans)-1].to == i*64+from {
				spans[len(spans)-1].to = i*64 + to
			} else {
				spans = append(spans, span{i*64 + from, i*64 + to})
			}
		}
	}
	return spans
}

// activity says which lanes run the next instruction.
type activity struct {
	active laneSet
	spans  []span
	count  int
	// hull reaches from the first active lane to the last. If isDense, it is quicker to compute than the spans.
	hull    span
	isDense bool
	// isWhole is set if all the work-items that have not ended are active.
	isWhole bool
}

func (g *group) activate(lanes *laneSet) {
	const costOfSpan = 8 // in lanes
	g.active, g.spans, g.count = *lanes, lanes.appendSpans(g.spans[:0]), 0
	for _, s := range g.spans {
		g.count += s.to - s.from
	}
	g.hull = span{g.spans[0].from, g.spans[len(g.spans)-1].to}
	g.isDense, g.isWhole = g.hull.to-g.hull.from < g.count+costOfSpan*(len(g.spans)-1), g.count == g.live
}

// lanes yields the active lanes, until the group stops.
func (g *group) lanes() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, s := range g.spans {
			for lane := s.from; lane < s.to; lane++ {
				if g.err != nil || !yield(lane) {
					return
				}
			}
		}
	}
}

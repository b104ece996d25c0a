package diag

import (
	"slices"
	"sort"
)

// policyChange is a policy that holds from a place in the source on.
type policyChange struct {
	from   readingOrder
	policy Policy
}

// pragmas is what `#pragma clang diagnostic` has said, in the order in which it was read.
// A warning is judged by its place, since it may be found long after that was read.
type pragmas struct {
	changes []policyChange
	pushed  []Policy
	// enabled has the warnings that are on anywhere.
	enabled [warningCount]bool
}

// readingOrder is a place in an input, and then the place in each header that is included there.
type readingOrder []Pos

func (s *Sources) readingOrder(pos Pos) (order readingOrder) {
	for pos = s.Site(pos); s.fileOf(pos) != nil; pos = s.Site(s.fileOf(pos).includedAt) {
		order = append(order, pos)
	}
	slices.Reverse(order)
	return order
}

// policyAt gives the policy at pos. Each input starts with that of the options.
func (r *Reporter) policyAt(pos Pos) *Policy {
	changes := r.pragmas.changes
	if len(changes) == 0 {
		return &r.Policy
	}
	place := r.Sources.readingOrder(pos)
	n := sort.Search(len(changes), func(i int) bool { return slices.Compare(changes[i].from, place) > 0 })
	if n == 0 || r.Sources.fileOf(changes[n-1].from[0]) != r.Sources.fileOf(place[0]) {
		return &r.Policy
	}
	return &changes[n-1].policy
}

func (r *Reporter) changePolicy(at Pos, policy Policy) {
	r.pragmas.changes = append(r.pragmas.changes, policyChange{r.Sources.readingOrder(at), policy})
	for w := range Warnings() {
		r.pragmas.enabled[w] = r.pragmas.enabled[w] || policy.enabled(w)
	}
}

// ApplyFrom applies options, as [Policy.Apply] does, from a place on. It ignores the warnings of other compilers.
func (r *Reporter) ApplyFrom(at Pos, options ...string) {
	policy := *r.policyAt(at)
	for _, option := range options {
		policy.Apply(option)
	}
	r.changePolicy(at, policy)
}

// PushPolicy saves the policy at a place for [Reporter.PopPolicy].
func (r *Reporter) PushPolicy(at Pos) { r.pragmas.pushed = append(r.pragmas.pushed, *r.policyAt(at)) }

// PopPolicy restores the policy that was saved last, and reports whether there was one.
func (r *Reporter) PopPolicy(at Pos) bool {
	last := len(r.pragmas.pushed) - 1
	if last >= 0 {
		r.changePolicy(at, r.pragmas.pushed[last])
		r.pragmas.pushed = r.pragmas.pushed[:last]
	}
	return last >= 0
}

package machine

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
)

// maxSleepers bounds the groups that are under way and wait for each other, as a device's size would.
const maxSleepers = 1024

// errStopped ends a group because its launch has ended.
var errStopped = errors.New("stopped")

// turns hands out the groups of a launch, and lets one at a time do what depends on their order: atomic operations,
// pipes, printing and reporting a fault. A group keeps the turn until it ends, or passes it because it spins. Who has
// it next depends on nothing else, so every run is the same.
type turns struct {
	mu      sync.Mutex
	changed sync.Cond
	stopped atomic.Bool
	err     error

	started, count int
	// fresh has the groups under way that have never passed the turn, in order, and sleepers the others.
	fresh, sleepers []int
}

func newTurns(groups int) *turns {
	t := &turns{count: groups}
	t.changed.L = &t.mu
	return t
}

func (t *turns) isTurnOf(group int) bool {
	if len(t.sleepers) < maxSleepers && (len(t.fresh) > 0 || t.started < t.count) {
		return len(t.fresh) > 0 && t.fresh[0] == group
	}
	return t.sleepers[0] == group
}

func (t *turns) remove(group int) {
	isGroup := func(other int) bool { return other == group }
	t.fresh, t.sleepers = slices.DeleteFunc(t.fresh, isGroup), slices.DeleteFunc(t.sleepers, isGroup)
	t.changed.Broadcast()
}

// next ends a group, or none for -1, and gives one to start if the caller wants another and there is one.
func (t *turns) next(ended int, wantsAnother bool) (group int, ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.remove(ended); !wantsAnother || t.started == t.count || t.stopped.Load() {
		return 0, false
	}
	t.fresh, t.started = append(t.fresh, t.started), t.started+1
	return t.started - 1, true
}

// await reports false if the launch stops before the group's turn comes.
func (t *turns) await(group int) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	for !t.stopped.Load() && !t.isTurnOf(group) {
		t.changed.Wait()
	}
	return !t.stopped.Load()
}

func (t *turns) pass(group int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.remove(group)
	t.sleepers = append(t.sleepers, group)
}

// stop ends the launch, with the first error that it is given, and returns that.
func (t *turns) stop(err error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.stopped.Swap(true) {
		t.err = err
	}
	t.changed.Broadcast()
	return t.err
}

// takeTurn waits for the group's turn, and reports whether the group can go on.
func (g *group) takeTurn() bool {
	if !g.hasTurn {
		if g.hasTurn = g.turns.await(g.index); !g.hasTurn {
			g.err = errStopped
		}
	}
	return g.err == nil
}

// passTurn lets the other groups run. A new goroutine stands in for this one, which now ends with its group.
func (g *group) passTurn() {
	if !g.hasPassed {
		g.workers.Go(g.work)
	}
	g.turns.pass(g.index)
	g.hasTurn, g.hasPassed, g.wakings = false, true, 0
	g.takeTurn()
}

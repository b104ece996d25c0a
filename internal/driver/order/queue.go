package order

import (
	"maps"
	"sync/atomic"

	"github.com/oclcc/oclcc/internal/driver"
)

// A Queue orders the commands that are added to it.
type Queue struct {
	graph   *Graph
	inOrder bool
	// barrier is the last command that later ones follow. In order, that is every one.
	barrier *Node
	// open has the other commands that may still matter.
	open map[*Node]struct{}
	// busy is false only if none does. It spares an idle queue the lock.
	busy atomic.Bool
}

// NewQueue returns an empty queue.
func (g *Graph) NewQueue(flags driver.QueueFlags) *Queue {
	return &Queue{graph: g, inOrder: flags&driver.OutOfOrder == 0, open: map[*Node]struct{}{}}
}

// Add calls run, in a goroutine of its own, once the nodes that a command follows
// have ended. If their failure spreads to it, it ends without running. The command's
// wait list has so many events, and after holds those that are nodes.
func (q *Queue) Add(c driver.Command, events int, after []*Node, run func() error) *Node {
	return q.add(c, events, after, run, false)
}

// AddBrief is [Queue.Add] for a command that takes less time than waking a thread does.
// If it has nothing to wait for, it runs before the call returns.
func (q *Queue) AddBrief(c driver.Command, events int, after []*Node, run func() error) *Node {
	return q.add(c, events, after, run, true)
}

func (q *Queue) add(c driver.Command, events int, after []*Node, run func() error, isBrief bool) *Node {
	g := q.graph
	g.mu.Lock()
	q.busy.Store(true)
	n := &Node{graph: g, queue: q, number: g.added + 1, run: run, waiting: 1, done: make(chan struct{})}
	for _, before := range after {
		n.follow(before, true)
	}
	n.follow(q.barrier, false)
	marker, _ := c.(*driver.Marker)
	isBarrier := marker != nil && marker.Barrier
	if followsAll(c, events) {
		for before := range q.open {
			n.follow(before, false)
		}
		maps.DeleteFunc(q.open, func(before *Node, _ struct{}) bool { return isBarrier || !before.matters() })
	}
	if q.inOrder || isBarrier {
		q.barrier = n
	} else {
		q.open[n] = struct{}{}
	}
	g.added++
	runsHere := isBrief && n.waiting == 1
	if !runsHere {
		n.arrive()
	}
	if g.mu.Unlock(); runsHere {
		n.start()
	}
	return n
}

func followsAll(c driver.Command, events int) bool {
	_, isMarker := c.(*driver.Marker)
	return isMarker && events == 0
}

// Holds reports whether the queue's own order has a say in a command with so many events to wait for.
func (q *Queue) Holds(c driver.Command, events int) bool {
	if !q.busy.Load() {
		return false
	}
	q.graph.mu.Lock()
	defer q.graph.mu.Unlock()
	q.busy.Store(q.barrier.matters() || len(q.open) > 0)
	return q.barrier.matters() || len(q.open) > 0 && followsAll(c, events)
}

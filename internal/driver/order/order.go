package order

import (
	"sync"
	"sync/atomic"

	"github.com/oclcc/oclcc/internal/driver"
)

// A Graph holds the commands of one context. Its zero value is ready for use.
type Graph struct {
	// mu guards the graph's nodes and queues too.
	mu sync.Mutex
	// added counts the commands, and so serves as a clock.
	added uint64
}

// A Node is a command or a user event.
type Node struct {
	graph  *Graph
	queue  *Queue
	number uint64
	run    func() error

	// waiting counts the nodes before this one that have not ended.
	waiting   int
	after     []edge
	ended     bool
	failure   *failure
	listeners []func()
	done      chan struct{}
}

type edge struct {
	to *Node
	// listed says that the edge comes from a wait list, and not from a queue.
	listed bool
}

// A failure is shared by all the nodes that it has spread to.
type failure struct {
	err error
	// The host knew of it when it added the node numbered knownAt, unless that is 0.
	knownAt uint64
}

// spreadsTo reports whether f, which may be nil, follows a queue's order to the node with a number.
func (f *failure) spreadsTo(number uint64) bool {
	return f != nil && (f.knownAt == 0 || number < f.knownAt)
}

func (g *Graph) learn(f *failure) {
	if f != nil && f.knownAt == 0 {
		f.knownAt = g.added + 1
	}
}

// NewUserEvent returns a node for the host to [Node.End].
func (g *Graph) NewUserEvent() *Node { return &Node{graph: g, done: make(chan struct{})} }

// End ends a user event, with an error if it fails.
func (n *Node) End(err error) { n.end(err, true) }

func (n *Node) end(err error, known bool) {
	g := n.graph
	g.mu.Lock()
	defer g.mu.Unlock()
	if err != nil {
		if n.failure = (&failure{err: err}); known {
			g.learn(n.failure)
		}
	}
	n.ended = true
	n.queue.retire(n)
	for _, e := range n.after {
		e.inherit(n)
		e.to.arrive()
	}
	n.run, n.after = nil, nil
	// Listeners run in order, and before any wait returns.
	for len(n.listeners) > 0 {
		listeners := n.listeners
		n.listeners = nil
		g.mu.Unlock()
		for _, f := range listeners {
			f()
		}
		g.mu.Lock()
	}
	close(n.done)
}

func (e edge) inherit(from *Node) {
	if e.to.failure == nil && (e.listed || from.failure.spreadsTo(e.to.number)) {
		e.to.failure = from.failure
	}
}

// follow makes n wait for another node.
func (n *Node) follow(before *Node, listed bool) {
	switch e := (edge{n, listed}); {
	case before == nil:
	case before.ended:
		e.inherit(before)
	default:
		n.waiting++
		before.after = append(before.after, e)
	}
}

// arrive counts off one of the nodes that n waits for.
func (n *Node) arrive() {
	if n.waiting--; n.waiting > 0 {
		return
	}
	if n.failure != nil {
		go n.end(nil, false)
		return
	}
	go func() { n.end(n.run(), false) }()
}

// Outcome reports whether the node has ended, and how. The host has then learned of its failure.
func (n *Node) Outcome() (ended bool, err error) {
	n.graph.mu.Lock()
	defer n.graph.mu.Unlock()
	if !n.ended || n.failure == nil {
		return n.ended, nil
	}
	n.graph.learn(n.failure)
	return true, n.failure.err
}

// Wait returns the node's error once it has ended.
func (n *Node) Wait() error {
	<-n.done
	_, err := n.Outcome()
	return err
}

// Notify calls f when the node ends, or at once if it has.
func (n *Node) Notify(f func()) {
	n.graph.mu.Lock()
	select {
	case <-n.done:
		n.graph.mu.Unlock()
		f()
	default:
		n.listeners = append(n.listeners, f)
		n.graph.mu.Unlock()
	}
}

// A Queue orders the commands that are added to it.
type Queue struct {
	graph   *Graph
	inOrder bool
	// barrier is the last command that later ones follow. In order, that is every one.
	barrier *Node
	// open has the commands since then that are unfinished, or have failed unknown to the host.
	open       map[*Node]struct{}
	unfinished atomic.Int64
}

// NewQueue returns an empty queue.
func (g *Graph) NewQueue(flags driver.QueueFlags) *Queue {
	return &Queue{graph: g, inOrder: flags&driver.OutOfOrder == 0, open: map[*Node]struct{}{}}
}

// Add calls run, in a goroutine of its own, once the nodes that the command
// follows have ended. If their failure spreads to it, it ends without running.
func (q *Queue) Add(c driver.Command, after []*Node, run func() error) *Node {
	g := q.graph
	g.mu.Lock()
	defer g.mu.Unlock()
	g.added++
	q.unfinished.Add(1)
	n := &Node{graph: g, queue: q, number: g.added, run: run, waiting: 1, done: make(chan struct{})}
	for _, before := range after {
		n.follow(before, true)
	}
	n.follow(q.barrier, false)
	marker, _ := c.(*driver.Marker)
	if followsAll(c, len(after)) {
		for before := range q.open {
			n.follow(before, false)
			if marker.Barrier || before.ended && !before.failure.spreadsTo(n.number) {
				delete(q.open, before)
			}
		}
	}
	if q.inOrder || marker != nil && marker.Barrier {
		q.barrier = n
	} else {
		q.open[n] = struct{}{}
	}
	n.arrive()
	return n
}

// followsAll reports whether a command with so many events to wait for follows all of its queue.
func followsAll(c driver.Command, events int) bool {
	_, isMarker := c.(*driver.Marker)
	return isMarker && events == 0
}

// Holds reports whether the queue's own order would keep such a command waiting.
func (q *Queue) Holds(c driver.Command, events int) bool {
	if q.unfinished.Load() == 0 {
		return false
	}
	q.graph.mu.Lock()
	defer q.graph.mu.Unlock()
	return q.barrier != nil && !q.barrier.ended || followsAll(c, events)
}

// retire takes a nil queue, which a user event has.
func (q *Queue) retire(n *Node) {
	if q == nil {
		return
	}
	q.unfinished.Add(-1)
	if !n.failure.spreadsTo(q.graph.added + 1) {
		delete(q.open, n)
	}
}

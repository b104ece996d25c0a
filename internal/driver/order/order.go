package order

import "sync"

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

// End ends a user event, with an error if it fails. It reports false if the event has already ended.
func (n *Node) End(err error) bool { return n.end(err, true) }

func (n *Node) end(err error, known bool) bool {
	g := n.graph
	g.mu.Lock()
	defer g.mu.Unlock()
	if n.ended {
		return false
	}
	if err != nil {
		if n.failure = (&failure{err: err}); known {
			g.learn(n.failure)
		}
	}
	n.ended = true
	if n.queue != nil && !n.matters() {
		delete(n.queue.open, n)
	}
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
	return true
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
	if n.waiting--; n.waiting == 0 {
		go n.start()
	}
}

// start runs a node that waits for no other, unless it has a share in the failure of one.
func (n *Node) start() {
	var err error
	if n.failure == nil {
		err = n.run()
	}
	n.end(err, false)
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

// matters reports whether a command added behind n now would wait for it, or share its failure.
func (n *Node) matters() bool { return n != nil && (!n.ended || n.failure.spreadsTo(n.graph.added+1)) }

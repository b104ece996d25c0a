package loader

import (
	"bytes"
	"slices"

	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/internal/driver/order"
)

// Drivers never see a user event. When one fails, Intel's runtime and PoCL crash,
// and while one is open OpenCL forbids releasing anything. So a command that
// depends on one is held here, and sent once nothing that it follows is held.

// A heldEvent is a user event, or that of a held command. Its node ends when the command is sent.
type heldEvent struct {
	counted
	node   *order.Node
	isUser bool
	// sent is the driver's event, if there is one once the node has ended.
	sent *event
}

func (c *context) NewUserEvent() (driver.UserEvent, error) {
	return &heldEvent{node: c.graph.NewUserEvent(), isUser: true}, nil
}

// isHeld reports whether a command must not go to the driver yet, or at all.
func (q *queue) isHeld(c driver.Command, after []driver.Event) bool {
	for _, e := range after {
		if held, ok := e.(*heldEvent); ok {
			if ended, err := held.node.Outcome(); !ended || err != nil {
				return true
			}
		}
	}
	return q.held.Holds(c, len(after))
}

func (q *queue) hold(c driver.Command, after []driver.Event) *heldEvent {
	c, after = keep(c), slices.Clone(after)
	uses := append(objectsOf(c), q)
	var nodes []*order.Node
	for _, e := range after {
		uses = append(uses, e)
		if held, ok := e.(*heldEvent); ok {
			nodes = append(nodes, held.node)
		}
	}
	for _, o := range uses {
		o.(interface{ retain() }).retain()
	}
	e, tried := new(heldEvent), false
	e.node = q.held.Add(c, len(after), nodes, func() (err error) {
		tried = true
		if e.sent, err = q.send(c, after); err == nil {
			err = q.Flush()
		}
		return err
	})
	e.node.Notify(func() {
		if unmap, ok := c.(*driver.Unmap); ok && !tried && unmap.Map.State == nil {
			// The host has given the mapping up, so nothing else would end it.
			if sent, err := q.send(c, nil); err == nil {
				sent.Release()
			}
		}
		for _, o := range uses {
			o.Release()
		}
	})
	return e
}

// keep returns a command that can be sent later.
func keep(c driver.Command) driver.Command {
	switch c := c.(type) {
	case *driver.Launch:
		kept := *c
		kept.Args, kept.Indirect = slices.Clone(c.Args), slices.Clone(c.Indirect)
		for i, arg := range c.Args {
			kept.Args[i].Value = bytes.Clone(arg.Value)
		}
		return &kept
	case *driver.Map:
		stage(c)
	}
	return c
}

// objectsOf returns what a command uses.
func objectsOf(c driver.Command) (all []driver.Object) {
	switch c := c.(type) {
	case *driver.Launch:
		for _, arg := range c.Args {
			if arg.Object != nil {
				all = append(all, arg.Object)
			}
		}
		return append(all, c.Kernel)
	case *driver.Transfer:
		return append(all, c.Buffer)
	case *driver.TransferRect:
		return append(all, c.Buffer)
	case *driver.Fill:
		return append(all, c.Buffer)
	case *driver.Copy:
		return append(all, c.From, c.To)
	case *driver.CopyRect:
		return append(all, c.From, c.To)
	case *driver.TransferImage:
		return append(all, c.Image)
	case *driver.FillImage:
		return append(all, c.Image)
	case *driver.CopyImage:
		return append(all, c.From, c.To)
	case *driver.Map:
		return append(all, c.Memory)
	case *driver.Unmap:
		return append(all, c.Map.Memory)
	}
	return nil
}

func (e *heldEvent) End(status driver.Code) bool { return e.node.End(driver.EndOfUserEvent(status)) }

func (e *heldEvent) Status() (driver.Status, error) {
	switch ended, err := e.node.Outcome(); {
	case !ended && e.isUser:
		return driver.Submitted, nil
	case !ended:
		return driver.Queued, nil
	case err != nil || e.sent == nil:
		return driver.Complete, err
	}
	return e.sent.Status()
}

func (e *heldEvent) Wait() error {
	if err := e.node.Wait(); err != nil || e.sent == nil {
		return err
	}
	return e.sent.Wait()
}

func (e *heldEvent) Notify(f func()) {
	e.node.Notify(func() {
		if e.sent == nil {
			f()
		} else {
			e.sent.Notify(f)
		}
	})
}

// Flush has nothing to do, since a held command is flushed as it is sent.
func (*heldEvent) Flush() error { return nil }

func (*heldEvent) Cancel(error) error { return cannotCancel() }

func (e *heldEvent) Profile() (driver.Profile, error) {
	if ended, _ := e.node.Outcome(); !ended || e.sent == nil {
		return driver.Profile{}, driver.ErrProfilingInfoNotAvailable
	}
	return e.sent.Profile()
}

func (e *heldEvent) Release() {
	if !e.drop() {
		return
	}
	e.node.Notify(func() {
		if e.sent != nil {
			e.sent.Release()
		}
	})
}

package cl

import (
	"sync"

	"github.com/oclcc/oclcc/internal/driver"
)

// A UserEvent is an event that the host completes. Its Event goes in wait lists.
//
// Closing one that is not yet complete fails it, since nothing could complete
// it afterwards.
type UserEvent struct{ *Event }

// NewUserEvent returns an event on which commands can wait for the host.
func (c *Context) NewUserEvent() (*UserEvent, error) {
	if err := c.base().acquire(); err != nil {
		return nil, err
	}
	defer c.release()
	impl, err := c.driver().NewUserEvent()
	if err != nil {
		return nil, err
	}
	g := &gate{all: c.gates, event: impl}
	e := &Event{gate: g}
	e.initEvent(c, "user event", abandonable{impl, g}, nil)
	return &UserEvent{e}, nil
}

// An abandonable user event fails as it is released, unless it has ended.
type abandonable struct {
	driver.UserEvent
	gate *gate
}

func (a abandonable) Release() {
	_ = a.gate.end(ErrExecStatusErrorForEventsInWaitList)
	a.UserEvent.Release()
}

// Complete lets the commands that wait on the event run. Only the first call to
// Complete or Fail succeeds.
func (u *UserEvent) Complete() error { return u.end(0) }

// Fail ends the event, and the commands that wait on it, with an error.
func (u *UserEvent) Fail() error { return u.end(ErrExecStatusErrorForEventsInWaitList) }

func (u *UserEvent) end(status Code) error {
	return with(u, func(driver.Event) error { return u.gate.end(status) })
}

// The specification of clSetUserEventStatus forbids releasing anything but
// events while commands wait on a user event. Close and the collector may come
// at any time, so a release is put off until the user events that were being
// waited on at that time have ended.

// gates are the user events of one context on which commands wait.
type gates struct {
	sync.Mutex
	shut map[*gate][]*postponed
}

// A gate is the state of one user event. all guards it.
type gate struct {
	all           *gates
	event         driver.UserEvent
	ending, ended bool
}

type postponed struct {
	handle
	gates int
}

// await notes that a command is about to wait on the gate.
func (g *gate) await() {
	g.all.Lock()
	defer g.all.Unlock()
	if _, known := g.all.shut[g]; !known && !g.ended {
		g.all.shut[g] = nil
	}
}

func (g *gate) end(status Code) error {
	g.all.Lock()
	again := g.ending
	g.ending = true
	g.all.Unlock()
	if again {
		return refuse(ErrInvalidOperation, "the user event has already ended")
	}
	g.event.End(status)
	for _, h := range g.open() {
		h.free()
	}
	return nil
}

// open returns the handles that waited only for g.
func (g *gate) open() (due []handle) {
	g.all.Lock()
	defer g.all.Unlock()
	for _, p := range g.all.shut[g] {
		if p.gates--; p.gates == 0 {
			due = append(due, p.handle)
		}
	}
	g.ended = true
	delete(g.all.shut, g)
	return due
}

// postpone reports whether it has taken over freeing h.
func (all *gates) postpone(h handle) bool {
	all.Lock()
	defer all.Unlock()
	if len(all.shut) == 0 {
		return false
	}
	p := &postponed{h, len(all.shut)}
	for g, waiting := range all.shut {
		all.shut[g] = append(waiting, p)
	}
	return true
}

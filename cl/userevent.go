package cl

import "github.com/oclcc/oclcc/internal/driver"

// A UserEvent is an event that the host completes. Its Event goes in wait lists.
//
// Closing one that is not yet complete fails it, since nothing could complete
// it afterwards. So does dropping it.
type UserEvent struct{ *Event }

const errUserFailure = ErrExecStatusErrorForEventsInWaitList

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
	e := &Event{isUser: true}
	e.initCollected(c, "user event", impl, func() { impl.End(errUserFailure) })
	return &UserEvent{e}, nil
}

// Complete lets the commands that wait on the event run. Only the first call to
// Complete or Fail succeeds.
func (u *UserEvent) Complete() error { return u.end(0) }

// Fail ends the event with an error. That spreads to the commands that wait on it,
// and to those that are already queued behind them.
func (u *UserEvent) Fail() error { return u.end(errUserFailure) }

func (e *Event) end(status Code) error {
	return with(e, func(impl driver.UserEvent) error {
		if !impl.End(status) {
			return refuse(ErrInvalidOperation, "the user event has already ended")
		}
		return nil
	})
}

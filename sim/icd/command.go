//go:build linux

package main

// #include "icd.h"
import "C"

import (
	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/driver"
)

// A command is one of the clEnqueue calls.
type command struct {
	call
	queue *queue
	kind  C.cl_command_type
	wait  []driver.Event
	// uses stay alive until the command has ended.
	uses     []*object
	blocking bool

	made  *C.cl_event
	event driver.Event
}

func begin(handle C.cl_command_queue, kind C.cl_command_type, count C.cl_uint, wait, made *C.cl_event) *command {
	c := &command{kind: kind, made: made}
	c.queue = find[queue](&c.call, handle)
	handles, agree := capi.List(wait, count)
	c.refuse(!agree, C.CL_INVALID_EVENT_WAIT_LIST)
	for _, handle := range handles {
		var lookup call
		e := find[event](&lookup, handle)
		c.refuse(!lookup.ok(), C.CL_INVALID_EVENT_WAIT_LIST)
		c.refuse(e.context != c.queue.context, C.CL_INVALID_CONTEXT)
		c.wait = append(c.wait, e.impl)
	}
	return c
}

func (c *command) blockIf(blocking C.cl_bool) *command {
	c.blocking = blocking != C.CL_FALSE
	return c
}

func (c *command) use(o *object) {
	c.refuse(o.context != c.queue.context, C.CL_INVALID_CONTEXT)
	c.uses = append(c.uses, o)
}

// enqueue sends the command, unless the call has failed, and returns the call's code.
func (c *command) enqueue(what driver.Command) C.cl_int {
	if !c.ok() {
		return c.code
	}
	var err error
	if c.event, err = c.queue.impl.Enqueue(what, c.wait); err != nil {
		c.fail(err)
		return c.code
	}
	c.event.Notify(hold(c.uses...))
	if c.blocking {
		c.refuse(await(c.event) != nil, C.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
	}
	if c.made != nil && c.ok() {
		*c.made = C.cl_event(publish(&c.call, &event{impl: c.event, queue: c.queue, kind: c.kind}, c.queue.context, nil, &c.queue.object))
	}
	return c.code
}

// nothing enqueues a command that has its place in the order, and no work to do.
func (c *command) nothing() C.cl_int { return c.enqueue(&driver.Call{}) }

//go:build linux

package main

// #include "icd.h"
import "C"

import (
	"cmp"
	"unsafe"

	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/driver"
)

type event struct {
	object
	impl driver.Event
	// queue is nil for a user event.
	queue *queue
	kind  C.cl_command_type
}

func (*event) invalid() C.cl_int { return C.CL_INVALID_EVENT }

// await is [driver.Event.Wait] with the host's signals let in.
func await(e driver.Event) error {
	if status, err := e.Status(); status == driver.Complete {
		return err
	}
	semaphore := C.newSemaphore()
	e.Notify(func() { C.sem_post(semaphore) })
	C.sleepUntilPosted(semaphore)
	_, err := e.Status()
	return err
}

func (e *event) status() C.cl_int {
	status, err := e.impl.Status()
	return cmp.Or(codeOf(err), C.cl_int(status))
}

//export goCreateUserEvent
func goCreateUserEvent(handle C.cl_context, status *C.cl_int) C.cl_event {
	var c call
	ctx, e := find[context](&c, handle), &event{kind: C.CL_COMMAND_USER}
	if c.ok() {
		var err error
		e.impl, err = ctx.impl.NewUserEvent()
		c.fail(err)
	}
	return C.cl_event(publish(&c, e, ctx, status))
}

//export goSetUserEventStatus
func goSetUserEventStatus(handle C.cl_event, status C.cl_int) C.cl_int {
	var c call
	e := find[event](&c, handle)
	c.refuse(e.queue != nil, C.CL_INVALID_EVENT)
	c.refuse(status > C.CL_COMPLETE, C.CL_INVALID_VALUE)
	c.refuse(c.ok() && !e.impl.(driver.UserEvent).End(driver.Code(status)), C.CL_INVALID_OPERATION)
	return c.code
}

//export goRetainEvent
func goRetainEvent(handle C.cl_event) C.cl_int { return retain[event](handle) }

//export goReleaseEvent
func goReleaseEvent(handle C.cl_event) C.cl_int { return release[event](handle) }

//export goWaitForEvents
func goWaitForEvents(count C.cl_uint, handles *C.cl_event) C.cl_int {
	var c call
	var events []*event
	for _, handle := range list(&c, handles, count) {
		events = append(events, find[event](&c, handle))
		c.refuse(events[len(events)-1].context != events[0].context, C.CL_INVALID_CONTEXT)
	}
	if c.ok() {
		for _, e := range events {
			c.refuse(await(e.impl) != nil, C.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
		}
	}
	return c.code
}

// goSetEventCallback calls back for CL_RUNNING when the command ends, as it may:
// a callback comes at its stage or after it.
//
//export goSetEventCallback
func goSetEventCallback(handle C.cl_event, stage C.cl_int, function, data unsafe.Pointer) C.cl_int {
	var c call
	e := find[event](&c, handle)
	if c.refuse(function == nil || stage < C.CL_COMPLETE || stage > C.CL_SUBMITTED, C.CL_INVALID_VALUE); !c.ok() {
		return c.code
	}
	letGo := hold(&e.object)
	callBack := func() {
		status := e.status()
		if status >= C.CL_COMPLETE {
			status = stage
		}
		C.callWithStatus(function, handle, status, data)
		letGo()
	}
	if e.status() <= stage {
		callBack()
	} else {
		e.impl.Notify(callBack)
	}
	return C.CL_SUCCESS
}

//export goGetEventInfo
func goGetEventInfo(handle C.cl_event, name C.cl_event_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	var c call
	e := find[event](&c, handle)
	return c.reply(size, value, needed, func() []byte {
		switch name {
		case C.CL_EVENT_COMMAND_QUEUE:
			return cmp.Or(e.queue, new(queue)).asAnswer()
		case C.CL_EVENT_CONTEXT:
			return e.context.asAnswer()
		case C.CL_EVENT_COMMAND_TYPE:
			return capi.Values(e.kind)
		case C.CL_EVENT_COMMAND_EXECUTION_STATUS:
			return capi.Values(e.status())
		case C.CL_EVENT_REFERENCE_COUNT:
			return e.referenceCount()
		}
		return nil
	})
}

//export goGetEventProfilingInfo
func goGetEventProfilingInfo(handle C.cl_event, name C.cl_profiling_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	var c call
	var times driver.Profile
	if e := find[event](&c, handle); c.ok() {
		var err error
		times, err = e.impl.Profile()
		c.fail(err)
	}
	return c.reply(size, value, needed, func() []byte {
		switch name {
		case C.CL_PROFILING_COMMAND_QUEUED:
			return capi.Values(times.Queued)
		case C.CL_PROFILING_COMMAND_SUBMIT:
			return capi.Values(times.Submitted)
		case C.CL_PROFILING_COMMAND_START:
			return capi.Values(times.Started)
		case C.CL_PROFILING_COMMAND_END, C.CL_PROFILING_COMMAND_COMPLETE:
			return capi.Values(times.Ended)
		}
		return nil
	})
}

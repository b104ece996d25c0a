//go:build linux

package main

// #include "icd.h"
import "C"

import (
	"unsafe"

	"github.com/oclcc/oclcc/internal/capi"
	"github.com/oclcc/oclcc/internal/driver"
)

type queue struct {
	object
	impl       driver.Queue
	flags      C.cl_command_queue_properties
	properties []C.cl_queue_properties
}

func (*queue) invalid() C.cl_int { return C.CL_INVALID_COMMAND_QUEUE }

func (c *call) newQueue(q *queue, handle C.cl_context, d C.cl_device_id, status *C.cl_int) C.cl_command_queue {
	ctx := find[context](c, handle)
	c.checkDevice(d)
	const onDevice = C.CL_QUEUE_ON_DEVICE | C.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
	if c.refuse(q.flags&^(C.CL_QUEUE_PROFILING_ENABLE|C.CL_QUEUE_ON_DEVICE_DEFAULT) == onDevice, C.CL_INVALID_QUEUE_PROPERTIES); c.ok() {
		var err error
		q.impl, err = ctx.impl.NewQueue(driver.QueueFlags(q.flags))
		c.fail(err)
	}
	return C.cl_command_queue(publish(c, q, ctx, status))
}

//export goCreateCommandQueue
func goCreateCommandQueue(handle C.cl_context, d C.cl_device_id, flags C.cl_command_queue_properties, status *C.cl_int) C.cl_command_queue {
	return new(call).newQueue(&queue{flags: flags}, handle, d, status)
}

//export goCreateCommandQueueWithProperties
func goCreateCommandQueueWithProperties(handle C.cl_context, d C.cl_device_id, given *C.cl_queue_properties, status *C.cl_int) C.cl_command_queue {
	var c call
	asGiven, values := properties(&c, given, C.CL_INVALID_VALUE, C.CL_QUEUE_PROPERTIES, C.CL_QUEUE_SIZE)
	q := &queue{flags: values[C.CL_QUEUE_PROPERTIES], properties: asGiven}
	_, hasSize := values[C.CL_QUEUE_SIZE]
	c.refuse(hasSize && q.flags&C.CL_QUEUE_ON_DEVICE == 0, C.CL_INVALID_VALUE)
	return c.newQueue(q, handle, d, status)
}

//export goRetainCommandQueue
func goRetainCommandQueue(handle C.cl_command_queue) C.cl_int { return retain[queue](handle) }

//export goReleaseCommandQueue
func goReleaseCommandQueue(handle C.cl_command_queue) C.cl_int { return release[queue](handle) }

//export goGetCommandQueueInfo
func goGetCommandQueueInfo(handle C.cl_command_queue, name C.cl_command_queue_info, size C.size_t, value unsafe.Pointer, needed *C.size_t) C.cl_int {
	var c call
	q := find[queue](&c, handle)
	c.refuse(name == C.CL_QUEUE_SIZE, C.CL_INVALID_COMMAND_QUEUE)
	return c.reply(size, value, needed, func() []byte {
		switch name {
		case C.CL_QUEUE_CONTEXT:
			return q.context.asAnswer()
		case C.CL_QUEUE_DEVICE:
			return deviceAnswer()
		case C.CL_QUEUE_REFERENCE_COUNT:
			return q.referenceCount()
		case C.CL_QUEUE_PROPERTIES:
			return capi.Values(q.flags)
		case C.CL_QUEUE_PROPERTIES_ARRAY:
			return capi.Values(q.properties...)
		case C.CL_QUEUE_DEVICE_DEFAULT:
			return capi.Values[C.cl_command_queue](nil)
		}
		return nil
	})
}

//export goFlush
func goFlush(handle C.cl_command_queue) C.cl_int {
	var c call
	if q := find[queue](&c, handle); c.ok() {
		c.fail(q.impl.Flush())
	}
	return c.code
}

//export goFinish
func goFinish(handle C.cl_command_queue) C.cl_int {
	c := begin(handle, C.CL_COMMAND_MARKER, 0, nil, nil)
	if c.enqueue(&driver.Marker{}); c.ok() {
		c.fail(driver.OfFinish(await(c.event)))
	}
	return c.code
}

//export goEnqueueMarkerWithWaitList
func goEnqueueMarkerWithWaitList(handle C.cl_command_queue, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	return begin(handle, C.CL_COMMAND_MARKER, count, wait, made).enqueue(&driver.Marker{})
}

//export goEnqueueBarrierWithWaitList
func goEnqueueBarrierWithWaitList(handle C.cl_command_queue, count C.cl_uint, wait, made *C.cl_event) C.cl_int {
	return begin(handle, C.CL_COMMAND_BARRIER, count, wait, made).enqueue(&driver.Marker{Barrier: true})
}

//export goEnqueueMarker
func goEnqueueMarker(handle C.cl_command_queue, made *C.cl_event) C.cl_int {
	if made == nil {
		return C.CL_INVALID_VALUE
	}
	return goEnqueueMarkerWithWaitList(handle, 0, nil, made)
}

//export goEnqueueBarrier
func goEnqueueBarrier(handle C.cl_command_queue) C.cl_int {
	return goEnqueueBarrierWithWaitList(handle, 0, nil, nil)
}

//export goEnqueueWaitForEvents
func goEnqueueWaitForEvents(handle C.cl_command_queue, count C.cl_uint, wait *C.cl_event) C.cl_int {
	if count == 0 || wait == nil {
		return C.CL_INVALID_VALUE
	}
	return goEnqueueBarrierWithWaitList(handle, count, wait, nil)
}

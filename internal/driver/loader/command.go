package loader

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/oclcc/oclcc/internal/driver"
)

const nonBlocking = 0

// translate makes the call that stands for a command.
func (r *request) translate(c driver.Command) error {
	// The driver is given addresses inside the command, which this also puts on the heap.
	r.command = c
	switch c := c.(type) {
	case *driver.Launch:
		return r.launch(c)
	case *driver.Marker:
		return r.call(either(c.Barrier, clEnqueueBarrierWithWaitList, clEnqueueMarkerWithWaitList))
	case *driver.Transfer:
		return r.call(either(c.Direction == driver.Read, clEnqueueReadBuffer, clEnqueueWriteBuffer),
			Handle(c.Buffer), r.blocking, uintptr(c.Offset), uintptr(len(c.Host)), r.pin(c.Host))
	case *driver.Copy:
		return r.call(clEnqueueCopyBuffer, Handle(c.From), Handle(c.To), uintptr(c.FromOffset), uintptr(c.ToOffset), uintptr(c.Size))
	case *driver.Fill:
		return r.call(clEnqueueFillBuffer, Handle(c.Buffer), address(c.Pattern), uintptr(len(c.Pattern)), uintptr(c.Offset), uintptr(c.Size))
	case *driver.TransferRect:
		return r.call(either(c.Direction == driver.Read, clEnqueueReadBufferRect, clEnqueueWriteBufferRect),
			Handle(c.Buffer), nonBlocking, sizes(&c.BufferRect.Origin), sizes(&c.HostRect.Origin), sizes(&c.Size),
			uintptr(c.BufferRect.RowPitch), uintptr(c.BufferRect.SlicePitch), uintptr(c.HostRect.RowPitch), uintptr(c.HostRect.SlicePitch), r.pin(c.Host))
	case *driver.CopyRect:
		return r.call(clEnqueueCopyBufferRect, Handle(c.From), Handle(c.To), sizes(&c.FromRect.Origin), sizes(&c.ToRect.Origin), sizes(&c.Size),
			uintptr(c.FromRect.RowPitch), uintptr(c.FromRect.SlicePitch), uintptr(c.ToRect.RowPitch), uintptr(c.ToRect.SlicePitch))
	case *driver.TransferImage:
		return r.call(either(c.Direction == driver.Read, clEnqueueReadImage, clEnqueueWriteImage),
			Handle(c.Image), nonBlocking, sizes(&c.Origin), sizes(&c.Size), uintptr(c.RowPitch), uintptr(c.SlicePitch), r.pin(c.Host))
	case *driver.CopyImage:
		return r.call(clEnqueueCopyImage, Handle(c.From), Handle(c.To), sizes(&c.FromOrigin), sizes(&c.ToOrigin), sizes(&c.Size))
	case *driver.FillImage:
		return r.call(clEnqueueFillImage, Handle(c.Image), uintptr(unsafe.Pointer(&c.Color)), sizes(&c.Origin), sizes(&c.Size))
	case *driver.CopyShared:
		return r.call(clEnqueueSVMMemcpy, nonBlocking, r.pin(c.To), r.pin(c.From), uintptr(len(c.From)))
	case *driver.FillShared:
		return r.call(clEnqueueSVMMemFill, address(c.To), address(c.Pattern), uintptr(len(c.Pattern)), uintptr(len(c.To)))
	case *driver.Map:
		return r.mapMemory(c)
	case *driver.Unmap:
		return r.unmap(c.Map)
	}
	return checkSupported(c)
}

// checkSupported refuses the commands that only the simulator has.
func checkSupported(c driver.Command) error {
	switch c.(type) {
	case *driver.TransferPackets, *driver.ResetPipe, *driver.CopyPixels, *driver.Call:
		return fmt.Errorf("%T on an OpenCL driver: %w", c, errors.ErrUnsupported)
	}
	return nil
}

func either(first bool, a, b function) function {
	if first {
		return a
	}
	return b
}

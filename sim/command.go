package sim

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/sim/internal/memory"
)

// work is what a command does when its turn comes.
type work struct {
	run func(context.Context) error
	// isBrief is set if that takes less time than to hand it to another thread.
	isBrief bool
}

// simply is for the work that cannot fail, and whose time goes by the bytes that it touches.
func simply(bytes int, f func()) (work, error) {
	const fewBytes = 64 << 10
	return work{func(context.Context) error { f(); return nil }, bytes <= fewBytes}, nil
}

func volume(size [3]int) int { return size[0] * size[1] * size[2] }

// prepare makes the checks that fall to a driver, and returns the command's work.
func prepare(c driver.Command) (work, error) {
	switch c := c.(type) {
	case *driver.Launch:
		return c.Kernel.(*kernel).prepare(c)
	case *driver.Marker:
		return simply(0, func() {})
	case *driver.Call:
		if c.Function != nil {
			return simply(math.MaxInt, c.Function)
		}
		return simply(0, func() {})
	case *driver.Transfer:
		return transferring(c.Direction, flat(c.Buffer, c.Offset), place{data: memory.Wrap(c.Host)}, line(len(c.Host)))
	case *driver.Copy:
		return copying(flat(c.To, c.ToOffset), flat(c.From, c.FromOffset), line(c.Size))
	case *driver.Fill:
		return simply(c.Size, func() { c.Buffer.(*buffer).Fill(c.Offset, c.Size, c.Pattern) })
	case *driver.TransferRect:
		return transferring(c.Direction, within(c.Buffer, c.BufferRect.Box(c.Size)), place{memory.Wrap(c.Host), c.HostRect.Box(c.Size)}, c.Size)
	case *driver.CopyRect:
		return copying(within(c.To, c.ToRect.Box(c.Size)), within(c.From, c.FromRect.Box(c.Size)), c.Size)
	case *driver.TransferImage:
		p := c.Image.(*picture)
		size := p.inBytes(c.Size)
		return transferring(c.Direction, p.at(c.Origin), place{memory.Wrap(c.Host), c.OfImage(p.kind, size)}, size)
	case *driver.CopyImage:
		from, to := c.From.(*picture), c.To.(*picture)
		if from.ImageFormat != to.ImageFormat {
			return work{}, driver.ErrImageFormatMismatch
		}
		return copying(to.at(c.ToOrigin), from.at(c.FromOrigin), from.inBytes(c.Size))
	case *driver.CopyPixels:
		p := c.Image.(*picture)
		size := p.inBytes(c.Size)
		return transferring(c.Direction, p.at(c.Origin), within(c.Buffer, driver.Rect{Origin: [3]int{c.Offset}}.Box(size)), size)
	case *driver.FillImage:
		p := c.Image.(*picture)
		return simply(volume(p.inBytes(c.Size)), func() { p.fill(c) })
	case *driver.CopyShared:
		if from, to := memory.Address(c.From), memory.Address(c.To); max(from, to)-min(from, to) < uint64(len(c.From)) {
			return work{}, driver.ErrMemCopyOverlap
		}
		return simply(len(c.To), func() { copy(c.To, c.From) })
	case *driver.FillShared:
		return simply(len(c.To), func() { memory.Repeat(c.To, c.Pattern...) })
	case *driver.Map:
		at, size := mapped(c)
		c.Data = slices.Clip(at.data.Bytes()[at.Start:at.End(size)])
		if p, ok := c.Memory.(*picture); ok {
			c.Pitches = at.Pitches(p.kind)
		}
		return simply(0, func() {})
	case *driver.Unmap:
		return unmapping(c.Map)
	case *driver.TransferPackets:
		return simply(len(c.Host), func() { transferPackets(c) })
	case *driver.ResetPipe:
		return simply(0, c.Pipe.(nativePipe).Reset)
	}
	return work{}, fmt.Errorf("%T on the simulator: %w", c, errors.ErrUnsupported)
}

// A place is where a box lies in some memory.
type place struct {
	data *memory.Buffer
	driver.Box
}

func within(b driver.Buffer, box driver.Box) place { return place{b.(*buffer).Buffer, box} }
func flat(b driver.Buffer, offset int) place       { return within(b, driver.Box{Start: offset}) }
func line(size int) [3]int                         { return [3]int{size, 1, 1} }

func transfer(direction driver.Direction, device, other place, size [3]int) {
	to, from := other, device
	if direction == driver.Write {
		to, from = device, other
	}
	if tight := (driver.Rect{}).Box(size).Steps; to.Steps == tight && from.Steps == tight {
		size = line(volume(size))
	}
	for i := range size[1] * size[2] {
		to.data.Copy(to.Row(i, size), from.data, from.Row(i, size), size[0])
	}
}

func transferring(direction driver.Direction, device, other place, size [3]int) (work, error) {
	return simply(volume(size), func() { transfer(direction, device, other, size) })
}

func copying(to, from place, size [3]int) (work, error) {
	toWhole, toOrigin := to.data.Whole()
	fromWhole, fromOrigin := from.data.Whole()
	if toWhole == fromWhole && to.From([3]int{toOrigin}).Overlaps(from.From([3]int{fromOrigin}), size) {
		return work{}, driver.ErrMemCopyOverlap
	}
	return transferring(driver.Write, to, from, size)
}

// mapped returns what a map gives the host, which is the memory itself.
func mapped(c *driver.Map) (at place, size [3]int) {
	switch m := c.Memory.(type) {
	case *picture:
		return m.at(c.Origin), m.inBytes(c.Size)
	case *shared:
		return place{memory.Wrap(m.data), driver.Box{Start: c.Origin[0]}}, line(c.Size[0])
	}
	return flat(c.Memory.(*buffer), c.Origin[0]), line(c.Size[0])
}

// unmapping counts as set all that the host may have written.
func unmapping(c *driver.Map) (work, error) {
	if c.Flags == driver.MapRead {
		return simply(0, func() {})
	}
	at, size := mapped(c)
	return simply(volume(size), func() {
		for i := range size[1] * size[2] {
			at.data.MarkSet(at.Row(i, size), size[0])
		}
	})
}

func transferPackets(c *driver.TransferPackets) {
	p := c.Pipe.(nativePipe)
	if c.Direction == driver.Write {
		c.Moved = p.Write(c.Host)
	} else {
		c.Moved = p.Read(c.Host)
	}
	c.Held = p.Count()
}

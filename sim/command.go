package sim

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/sim/internal/memory"
)

// work is what a command does when its turn comes.
type work func(context.Context) error

// simply is for the work that can neither fail nor go on for ever.
func simply(f func()) (work, error) {
	return func(context.Context) error { f(); return nil }, nil
}

// prepare makes the checks that fall to a driver, and returns the command's work.
func prepare(c driver.Command) (work, error) {
	switch c := c.(type) {
	case *driver.Launch:
		return c.Kernel.(*kernel).prepare(c)
	case *driver.Marker:
		return simply(func() {})
	case *driver.Call:
		if c.Function != nil {
			return simply(c.Function)
		}
		return simply(func() {})
	case *driver.Transfer:
		return transferring(c.Direction, flat(c.Buffer, c.Offset), place{data: memory.Wrap(c.Host)}, line(len(c.Host)))
	case *driver.Copy:
		return copying(flat(c.To, c.ToOffset), flat(c.From, c.FromOffset), line(c.Size))
	case *driver.Fill:
		return simply(func() { c.Buffer.(*buffer).Fill(c.Offset, c.Size, c.Pattern) })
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
		if from.Format != to.Format {
			return nil, driver.ErrImageFormatMismatch
		}
		return copying(to.at(c.ToOrigin), from.at(c.FromOrigin), from.inBytes(c.Size))
	case *driver.CopyPixels:
		p := c.Image.(*picture)
		size := p.inBytes(c.Size)
		return transferring(c.Direction, p.at(c.Origin), within(c.Buffer, driver.Rect{Origin: [3]int{c.Offset}}.Box(size)), size)
	case *driver.FillImage:
		return simply(func() { c.Image.(*picture).fill(c) })
	case *driver.CopyShared:
		if from, to := memory.Address(c.From), memory.Address(c.To); max(from, to)-min(from, to) < uint64(len(c.From)) {
			return nil, driver.ErrMemCopyOverlap
		}
		return simply(func() { copy(c.To, c.From) })
	case *driver.FillShared:
		return simply(func() { memory.Repeat(c.To, c.Pattern...) })
	case *driver.Map:
		at, size := mapped(c)
		c.Data = slices.Clip(at.data.Bytes()[at.Start:at.End(size)])
		if p, ok := c.Memory.(*picture); ok {
			c.Pitches = at.Pitches(p.kind)
		}
		return simply(func() {})
	case *driver.Unmap:
		return simply(func() { unmap(c.Map) })
	case *driver.TransferPackets:
		return simply(func() { transferPackets(c) })
	case *driver.ResetPipe:
		return simply(c.Pipe.(nativePipe).Reset)
	}
	return nil, fmt.Errorf("%T on the simulator: %w", c, errors.ErrUnsupported)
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
	for i := range size[1] * size[2] {
		to.data.Copy(to.Row(i, size), from.data, from.Row(i, size), size[0])
	}
}

func transferring(direction driver.Direction, device, other place, size [3]int) (work, error) {
	return simply(func() { transfer(direction, device, other, size) })
}

func copying(to, from place, size [3]int) (work, error) {
	toWhole, toOrigin := to.data.Whole()
	fromWhole, fromOrigin := from.data.Whole()
	if toWhole == fromWhole && to.From([3]int{toOrigin}).Overlaps(from.From([3]int{fromOrigin}), size) {
		return nil, driver.ErrMemCopyOverlap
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

// unmap counts as set all that the host may have written.
func unmap(c *driver.Map) {
	if c.Flags == driver.MapRead {
		return
	}
	at, size := mapped(c)
	for i := range size[1] * size[2] {
		at.data.MarkSet(at.Row(i, size), size[0])
	}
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

package cl

import (
	"cmp"
	"slices"

	"github.com/oclcc/oclcc/internal/driver"
)

// A Rect says where a box of elements lies in a buffer or a slice. The zero Rect puts it at the start, with no gaps.
type Rect struct {
	// Origin is the box's first column, row and slice.
	Origin [3]int
	// RowPitch and SlicePitch are the elements from one row, and from one slice, to the next. Zero leaves no gap.
	RowPitch, SlicePitch int
}

// box checks a size of one to three dimensions.
func (c *command) box(size []int) [3]int {
	box := [3]int{1, 1, 1}
	if copy(box[:], size); len(size) < 1 || len(size) > 3 || min(box[0], box[1], box[2]) < 0 {
		c.check(refuse(ErrInvalidValue, "a box has 1 to 3 sizes, none negative, not %v", size))
	}
	return box
}

// place checks that a box fits at r in length elements, and returns r in bytes.
func (c *command) place(r Rect, box [3]int, length, elementSize int) driver.Rect {
	if c.err != nil || slices.Contains(box[:], 0) {
		return driver.Rect{}
	}
	row := cmp.Or(r.RowPitch, box[0])
	slice := cmp.Or(r.SlicePitch, row*box[1])
	// Each step is divided out of what is left, so that no product can overflow.
	left := length - 1
	for i, pitch := range [...]int{1, row, slice} {
		if left < 0 || pitch <= 0 || r.Origin[i] < 0 || r.Origin[i] > left/pitch-(box[i]-1) {
			c.err = refuse(ErrInvalidValue, "a box of %v at %v, with pitches of %d and %d, does not fit in %d elements", box, r.Origin, row, slice, length)
			return driver.Rect{}
		}
		left -= (r.Origin[i] + box[i] - 1) * pitch
	}
	if row < box[0] || slice/row < box[1] || slice%row != 0 {
		c.err = refuse(ErrInvalidValue, "pitches of %d and %d do not suit a box of %v: a row must hold its width, and a slice whole rows for its height", row, slice, box)
	}
	r.Origin[0] *= elementSize
	return driver.Rect{Origin: r.Origin, Pitches: driver.Pitches{RowPitch: row * elementSize, SlicePitch: slice * elementSize}}
}

// enqueueBox is enqueue for a command on a box, which may be empty.
func (c *command) enqueueBox(box [3]int, what driver.Command) (*Event, error) {
	return c.enqueue(unlessEmpty(min(box[0], box[1], box[2]), what))
}

// EnqueueReadRect starts to copy a box into dst, which must be left alone until the event is complete. The size is its
// width, and its height and depth if it has them.
func (b *Buffer[T]) EnqueueReadRect(q *Queue, size []int, from Rect, dst []T, to Rect, wait ...*Event) (*Event, error) {
	return b.transferRect(q.begin(wait), driver.Read, size, from, dst, to)
}

// EnqueueWriteRect starts to copy a box from src, which must not be changed until the event is complete.
func (b *Buffer[T]) EnqueueWriteRect(q *Queue, size []int, to Rect, src []T, from Rect, wait ...*Event) (*Event, error) {
	return b.transferRect(q.begin(wait), driver.Write, size, to, src, from)
}

// ReadRect is [Buffer.EnqueueReadRect], and waits.
func (b *Buffer[T]) ReadRect(q *Queue, size []int, from Rect, dst []T, to Rect, wait ...*Event) error {
	_, err := b.transferRect(q.begin(wait).block(), driver.Read, size, from, dst, to)
	return err
}

// WriteRect is [Buffer.EnqueueWriteRect], and waits.
func (b *Buffer[T]) WriteRect(q *Queue, size []int, to Rect, src []T, from Rect, wait ...*Event) error {
	_, err := b.transferRect(q.begin(wait).block(), driver.Write, size, to, src, from)
	return err
}

func (b *Buffer[T]) transferRect(c *command, direction driver.Direction, size []int, inBuffer Rect, data []T, inData Rect) (*Event, error) {
	box := c.box(size)
	return c.enqueueBox(box, &driver.TransferRect{
		Direction: direction, Size: [3]int{box[0] * sizeOf[T](), box[1], box[2]},
		Buffer: use[driver.Buffer](c, b), BufferRect: c.place(inBuffer, box, b.Len(), sizeOf[T]()),
		Host: bytesOf(data), HostRect: c.place(inData, box, len(data), sizeOf[T]()),
	})
}

// CopyRectTo copies a box to dst, on the device.
func (b *Buffer[T]) CopyRectTo(q *Queue, size []int, from Rect, dst *Buffer[T], to Rect, wait ...*Event) (*Event, error) {
	c := q.begin(wait)
	box := c.box(size)
	return c.enqueueBox(box, &driver.CopyRect{
		Size: [3]int{box[0] * sizeOf[T](), box[1], box[2]},
		From: use[driver.Buffer](c, b), FromRect: c.place(from, box, b.Len(), sizeOf[T]()),
		To: use[driver.Buffer](c, dst), ToRect: c.place(to, box, dst.Len(), sizeOf[T]()),
	})
}

// EnqueueReadRect is [Image.EnqueueRead] for a slice with gaps. The Rect counts bytes, and an array's layers lie as
// the region's coordinates do.
func (m *Image) EnqueueReadRect(q *Queue, r Region, dst []byte, to Rect, wait ...*Event) (*Event, error) {
	return m.transferRect(q.begin(wait), driver.Read, r, dst, to)
}

// EnqueueWriteRect is [Image.EnqueueWrite] for a slice with gaps.
func (m *Image) EnqueueWriteRect(q *Queue, r Region, src []byte, from Rect, wait ...*Event) (*Event, error) {
	return m.transferRect(q.begin(wait), driver.Write, r, src, from)
}

// ReadRect is [Image.EnqueueReadRect], and waits.
func (m *Image) ReadRect(q *Queue, r Region, dst []byte, to Rect, wait ...*Event) error {
	_, err := m.transferRect(q.begin(wait).block(), driver.Read, r, dst, to)
	return err
}

// WriteRect is [Image.EnqueueWriteRect], and waits.
func (m *Image) WriteRect(q *Queue, r Region, src []byte, from Rect, wait ...*Event) error {
	_, err := m.transferRect(q.begin(wait).block(), driver.Write, r, src, from)
	return err
}

func (m *Image) transferRect(c *command, direction driver.Direction, r Region, data []byte, inData Rect) (*Event, error) {
	impl, r := m.use(c, r)
	if c.err != nil {
		return c.end()
	}
	at := c.place(inData, [3]int{r.Size[0] * m.pixelSize, r.Size[1], r.Size[2]}, len(data), 1)
	if c.err != nil {
		return c.end()
	}
	data = data[at.Origin[0]+at.Origin[1]*at.RowPitch+at.Origin[2]*at.SlicePitch:]
	switch m.spec.Kind {
	case Image1DArray:
		at.SlicePitch = at.RowPitch
	case Image1D, Image1DBuffer, Image2D:
		at.SlicePitch = 0
	}
	return c.enqueue(&driver.TransferImage{Direction: direction, Image: impl, Origin: r.Origin, Size: r.Size, Host: data, Pitches: at.Pitches})
}

package driver

import "cmp"

// A Box is a [Rect] worked out: the offset of its first byte, and the bytes from
// one step of its second coordinate to the next, and of its third.
type Box struct {
	Start int
	Steps [2]int
}

// Box returns where a box of a size lies.
func (r Rect) Box(size [3]int) Box {
	row := cmp.Or(r.RowPitch, size[0])
	return Box{Steps: [2]int{row, cmp.Or(r.SlicePitch, row*size[1])}}.From(r.Origin)
}

// OfImage returns where pixels lie that have these pitches. The size's first coordinate is in bytes.
func (p Pitches) OfImage(kind ImageKind, size [3]int) Box {
	if kind == Image1DArray {
		p = Pitches{RowPitch: cmp.Or(p.SlicePitch, p.RowPitch)}
	}
	return Rect{Pitches: p}.Box(size)
}

// Pitches undoes [Pitches.OfImage].
func (b Box) Pitches(kind ImageKind) Pitches {
	switch kind {
	case Image1DArray:
		return Pitches{b.Steps[0], b.Steps[0]}
	case Image2DArray, Image3D:
		return Pitches{b.Steps[0], b.Steps[1]}
	}
	return Pitches{RowPitch: b.Steps[0]}
}

// From returns the box that starts at a place in b.
func (b Box) From(origin [3]int) Box {
	b.Start += origin[0] + origin[1]*b.Steps[0] + origin[2]*b.Steps[1]
	return b
}

// End returns the offset after the last byte of a box of a size.
func (b Box) End(size [3]int) int { return b.From([3]int{size[0], size[1] - 1, size[2] - 1}).Start }

// Row returns the offset of a row, counting through the slices.
func (b Box) Row(i int, size [3]int) int { return b.From([3]int{0, i % size[1], i / size[1]}).Start }

// Overlaps reports whether two boxes of one size, in one memory, share a byte.
func (b Box) Overlaps(other Box, size [3]int) bool {
	// Rows lie in rising order, so one walk along both finds any pair that meets.
	for i, j, rows := 0, 0, size[1]*size[2]; i < rows && j < rows; {
		switch ours, theirs := b.Row(i, size), other.Row(j, size); {
		case ours+size[0] <= theirs:
			i++
		case theirs+size[0] <= ours:
			j++
		default:
			return true
		}
	}
	return false
}

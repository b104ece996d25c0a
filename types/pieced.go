package types

import "strconv"

// The fields of a pieced vector. One of a single lane has no halves.
const (
	LanesField = iota
	HalvesField
)

// IsPiecedLength reports whether [Universe.Pieced] has vectors of n lanes.
func IsPiecedLength(n int64) bool { return n == 1 || n == 32 || n == 64 }

// Pieced gives a vector of a length that OpenCL C lacks. To all but the checker it is a union, with clang's size and
// alignment, of an array of its lanes and an array of its two halves.
func (u *Universe) Pieced(lane *Type, lanes int) *Type {
	lane = lane.Bare()
	if IsVectorLength(int64(lanes)) {
		return u.Vector(lane, lanes)
	}
	key := derivation{lane, int64(lanes), int64(Vector)}
	if t := u.derived[key]; t != nil {
		return t
	}
	t := u.NewRecord(Union, "")
	t.Record.Alias, t.Record.pieced = lane.Kind.String()+strconv.Itoa(lanes), true
	fields := []Field{{Name: "lanes", Type: u.Array(lane, int64(lanes))}}
	if lanes > 1 {
		fields = append(fields, Field{Name: "halves", Type: u.Array(u.Pieced(lane, lanes/2), 2)})
	}
	t.Complete(fields, lane.size*int64(lanes))
	u.derived[key] = t
	return t
}

// IsPieced reports whether t is from [Universe.Pieced].
func (t *Type) IsPieced() bool { return t.Record != nil && t.Record.pieced }

// VectorShape gives the element type and the length of a vector, pieced or not. For any other type it gives nil and 0.
func (t *Type) VectorShape() (lane *Type, lanes int) {
	switch {
	case t.IsPieced():
		t = t.Record.Fields[LanesField].Type
	case t.Kind != Vector:
		return nil, 0
	}
	return t.Elem, int(t.Len)
}

package ast

import (
	"encoding/binary"
	"math"

	"github.com/oclcc/oclcc/types"
)

// Table stands for a long InitList of constant numbers, as the bytes of the object, little-endian. Those past the end
// of Data are zero. Its type is one that [CanBeTable].
type Table struct {
	Typed
	Data []byte
}

// CanBeTable reports whether t is made only of numbers whose bytes give them back, in vectors, arrays and structs.
func CanBeTable(t *types.Type) bool {
	const integers = 1<<(types.ULong+1) - 1<<types.Bool
	return t.HoldsOnly(integers | 1<<types.Float | 1<<types.Double | 1<<types.Vector | 1<<types.Array | 1<<types.Struct)
}

// Given gives the number of leading elements or fields that Data reaches.
func (t *Table) Given() int64 {
	size := int64(len(t.Data))
	switch {
	case size == 0:
		return 0
	case t.T.Kind == types.Array:
		return (size-1)/t.T.Elem.Size() + 1
	}
	n := len(t.T.Record.Fields)
	for n > 0 && t.T.Record.Fields[n-1].Offset >= size {
		n--
	}
	return int64(n)
}

// Slice gives the bytes of an element, a field or a lane. Its type may be a scalar's or a vector's.
func (t *Table) Slice(index int64) Table {
	part, offset := t.T.Part(index)
	size := int64(len(t.Data))
	return Table{Typed{T: part.Unqualified(), At: t.At}, t.Data[min(offset, size):min(offset+part.Size(), size)]}
}

// BitsOf gives the number that a scalar's Data holds.
func BitsOf(data []byte) (bits uint64) {
	switch len(data) {
	case 4:
		return uint64(binary.LittleEndian.Uint32(data))
	case 8:
		return binary.LittleEndian.Uint64(data)
	}
	for i, b := range data {
		bits |= uint64(b) << (8 * i)
	}
	return bits
}

// Part gives an element, a field or a lane: a Const, a VectorLit or a Table.
func (t *Table) Part(index int64) Expr {
	switch part := t.Slice(index); {
	case part.T.IsAggregate():
		return &part
	case part.T.Kind == types.Vector:
		lanes := make([]Expr, part.T.Len)
		for i := range lanes {
			lanes[i] = part.Part(int64(i))
		}
		return &VectorLit{part.Typed, lanes}
	case part.T.Kind == types.Float:
		return &Const{part.Typed, math.Float64bits(float64(math.Float32frombits(uint32(BitsOf(part.Data)))))}
	default:
		return &Const{part.Typed, part.T.Wrap(BitsOf(part.Data))}
	}
}

// List gives the same value with no Table at any depth.
func (t *Table) List() *InitList {
	list := &InitList{t.Typed, make([]Init, t.Given())}
	for i := range list.Elems {
		value := t.Part(int64(i))
		if inner, ok := value.(*Table); ok {
			value = inner.List()
		}
		list.Elems[i] = Init{int64(i), value}
	}
	return list
}

// Store puts the bytes of a static initialiser that has no address at the start of data, which is zero.
func Store(data []byte, value Expr) {
	switch value := value.(type) {
	case *Const:
		bits := value.Bits
		if value.T.IsFloat() {
			bits = value.T.FloatBits(value.Float())
		}
		switch value.T.Size() {
		case 1:
			data[0] = byte(bits)
		case 2:
			binary.LittleEndian.PutUint16(data, uint16(bits))
		case 4:
			binary.LittleEndian.PutUint32(data, uint32(bits))
		default:
			binary.LittleEndian.PutUint64(data, bits)
		}
	case *String:
		copy(data[:value.T.Size()], value.Value)
	case *Table:
		copy(data, value.Data)
	case *VectorLit:
		for i, lane := range value.Parts {
			Store(data[int64(i)*value.T.Elem.Size():], lane)
		}
	case *InitList:
		for _, e := range value.Elems {
			_, offset := value.T.Part(e.Index)
			Store(data[offset:], e.Value)
		}
	}
}

// IsLiteral reports whether e is a constant number, or a vector of them.
func IsLiteral(e Expr) bool {
	switch e := e.(type) {
	case *Const:
		return e.T.IsArithmetic()
	case *VectorLit:
		for _, part := range e.Parts {
			if _, ok := part.(*Const); !ok {
				return false
			}
		}
		return true
	}
	return false
}

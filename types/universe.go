package types

import (
	"slices"

	"github.com/oclcc/oclcc/internal/slab"
)

// Universe makes the derived types of one compilation, each of them once.
type Universe struct {
	pointerSize int64
	store       slab.Of[Type]
	derived     map[derivation]*Type
	vectors     [Double - Char + 1][5]*Type
	functions   map[derivation][]*Type
	size, diff  *Type
	ndRange     *Type
}

// derivation is a way to make a type from base. It has no padding, so it hashes as plain memory.
type derivation struct {
	base *Type
	n    int64
	kind int64
}

// qualified is the derivation's kind for a type that only adds qualifiers.
const qualified = -1

// NewUniverse starts a universe whose pointers have the given number of bits.
func NewUniverse(addressBits int) *Universe {
	u := &Universe{pointerSize: int64(addressBits / 8), derived: make(map[derivation]*Type, 32)}
	u.size = u.Named("size_t", Integer(u.pointerSize, false))
	u.diff = u.Named("ptrdiff_t", Integer(u.pointerSize, true))
	u.size.addressSized, u.diff.addressSized = true, true
	return u
}

// SizeT gives size_t.
func (u *Universe) SizeT() *Type { return u.size }

// PtrdiffT gives ptrdiff_t.
func (u *Universe) PtrdiffT() *Type { return u.diff }

func (u *Universe) add(t Type) *Type {
	made := u.store.New()
	*made = t
	return made
}

func (u *Universe) remember(key derivation, t Type) *Type {
	made := u.add(t)
	u.derived[key] = made
	return made
}

// Vector gives the vector of 2, 3, 4, 8 or 16 lanes of a scalar type, and for 1 lane the scalar.
func (u *Universe) Vector(lane *Type, lanes int) *Type {
	if lanes == 1 {
		return lane.Bare()
	}
	slot := &u.vectors[lane.Kind-Char][min(lanes-2, 2+lanes/8)]
	if *slot == nil {
		// Three lanes take the room of four.
		*slot = u.add(Type{Kind: Vector, Elem: lane.Bare(), Len: int64(lanes), size: lane.size * int64(lanes+lanes%2)})
	}
	return *slot
}

// IsVectorLength reports whether vectors of n lanes exist.
func IsVectorLength(n int64) bool { return n == 2 || n == 3 || n == 4 || n == 8 || n == 16 }

// Mask gives the type of a comparison of two values of type t: int, or a signed vector of t's shape.
func (u *Universe) Mask(t *Type) *Type {
	if t.Kind != Vector {
		return Basic(Int)
	}
	return u.Vector(Integer(t.Elem.size, true), t.Lanes())
}

// Pointer gives the pointer to elem, which must have an address space.
func (u *Universe) Pointer(elem *Type) *Type {
	key := derivation{base: elem, kind: int64(Pointer)}
	if t := u.derived[key]; t != nil {
		return t
	}
	t := Type{Kind: Pointer, Elem: elem, size: u.pointerSize, depth: elem.depth + 1}
	if elem.canonical != nil {
		t.bare = u.Pointer(elem.canonical)
		t.canonical = t.bare
	}
	return u.remember(key, t)
}

// PointerIn gives the pointer to elem in the given address space, keeping elem's qualifiers.
func (u *Universe) PointerIn(elem *Type, space Space) *Type {
	return u.Pointer(u.Qualify(elem, elem.Quals, space))
}

// Array gives the array of n elements, or of Unsized.
func (u *Universe) Array(elem *Type, n int64) *Type {
	key := derivation{elem, n, int64(Array)}
	if t := u.derived[key]; t != nil {
		return t
	}
	t := Type{Kind: Array, Elem: elem, Len: n, Quals: elem.Quals, Space: elem.Space, size: max(n, 0) * elem.Size(), depth: uint16(elem.Depth() + 1)}
	if elem.bare != nil {
		t.bare = u.Array(elem.bare, n)
	}
	if elem.canonical != nil {
		t.canonical = u.Array(elem.canonical, n)
	}
	if elem.plain != nil {
		t.plain = u.Array(elem.plain, n)
	}
	return u.remember(key, t)
}

// Qualify gives t with exactly these qualifiers and this address space. Those of an array go to its elements.
func (u *Universe) Qualify(t *Type, quals Quals, space Space) *Type {
	if t.Quals == quals && t.Space == space {
		return t
	}
	t = t.Unqualified()
	if quals == 0 && space == NoSpace {
		return t
	}
	key := derivation{t, int64(quals)<<8 | int64(space), qualified}
	if q := u.derived[key]; q != nil {
		return q
	}
	if t.Kind == Array && t.Name == "" {
		q := u.Array(u.Qualify(t.Elem, quals, space), t.Len)
		u.derived[key] = q
		return q
	}
	q := *t
	q.Quals, q.Space, q.plain, q.bare = quals, space, t, t.Bare()
	if t.Kind == Array {
		q.Elem = u.Qualify(t.Elem, quals, space)
	}
	if t.canonical != nil {
		q.canonical = u.Qualify(t.canonical, quals, space)
	}
	return u.remember(key, q)
}

// Named gives t as written through a typedef.
func (u *Universe) Named(name string, t *Type) *Type { return u.NamedAligned(name, t, 0) }

// NamedAligned is Named for a typedef that sets an alignment; 0 keeps that of t.
func (u *Universe) NamedAligned(name string, t *Type, align int64) *Type {
	named := *t.Unqualified()
	named.Name, named.bare, named.canonical = name, t.Bare(), t.Bare()
	if align != 0 {
		named.align = uint32(align)
	}
	return u.Qualify(u.add(named), t.Quals, t.Space)
}

// NewEnum gives a new enumeration whose values have the given integer type.
func (u *Universe) NewEnum(e *Enum, integer *Type) *Type {
	return u.add(Type{Kind: integer.Kind, Enum: e, size: integer.size, bare: integer, canonical: integer})
}

// NewRecord gives a new, incomplete Struct or Union.
func (u *Universe) NewRecord(kind Kind, tag string) *Type {
	return u.add(Type{Kind: kind, Record: &Record{Tag: tag}})
}

// Function gives the type of a function, in its bare form. It keeps params.
func (u *Universe) Function(result *Type, params []*Type) *Type {
	key := derivation{base: result.Bare()}
	for i, p := range params {
		params[i] = p.Bare()
		key.n = key.n*31 + int64(p.Kind) + p.Size()
	}
	for _, t := range u.functions[key] {
		if slices.Equal(t.Params, params) {
			return t
		}
	}
	if u.functions == nil {
		u.functions = map[derivation][]*Type{}
	}
	t := u.add(Type{Kind: Function, Elem: result.Bare(), Params: params})
	u.functions[key] = append(u.functions[key], t)
	return t
}

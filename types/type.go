package types

// Kind is the sort of a type.
type Kind uint8

// The kinds. Integers run from Bool to ULong in order of rank, and floating types follow them.
const (
	Invalid Kind = iota // the type of an expression that has had its error reported
	Void
	Bool
	Char
	UChar
	Short
	UShort
	Int
	UInt
	Long
	ULong
	Half
	Float
	Double
	Vector   // Len lanes of Elem
	Pointer  // to Elem, whose Space is never NoSpace
	Array    // Len of Elem; Len is Unsized until it is known
	Struct   // Record
	Union    // Record
	Function // Params, with result Elem
	Block    // of the Function Elem; its value is a generic pointer to the block's captures
	Atomic   // holds Elem
	Pipe     // of packets Elem, with Access
	Image    // Shape, with Access
	Sampler
	Event
	ClkEvent
	Queue
	ReserveID
)

// Unsized is the Len of an array whose length is not known.
const Unsized = -1

// Quals is a set of type qualifiers.
type Quals uint8

// The qualifiers.
const (
	Const Quals = 1 << iota
	Volatile
	Restrict
)

// Space is an address space.
type Space uint8

// The address spaces. The type of an object always has one; the type of a value has NoSpace.
const (
	NoSpace Space = iota
	Private
	Global
	Constant
	Local
	Generic
)

// Contains reports whether a pointer into inner converts implicitly to a pointer into s.
func (s Space) Contains(inner Space) bool { return s == inner || s == Generic && inner != Constant }

// Access says what a kernel may do with an image or a pipe.
type Access uint8

// The access qualifiers.
const (
	NoAccess Access = iota
	ReadOnly
	WriteOnly
	ReadWrite
)

// Shape describes an image type.
type Shape struct {
	Dims                         uint8 // 1, 2 or 3
	Buffer, Arrayed, Depth, MSAA bool
}

// Type is a type with its qualifiers. It never changes once made.
type Type struct {
	Kind Kind
	// Quals and Space of an array are those of its elements.
	Quals  Quals
	Space  Space
	Access Access
	Shape  Shape
	// Flag tells atomic_flag from atomic_int.
	Flag bool
	// addressSized marks size_t and its like, through typedefs.
	addressSized bool
	// depth counts the pointers, arrays and records above the innermost type.
	depth uint16
	// align overrides the natural alignment, for a typedef with the aligned attribute.
	align  uint32
	Len    int64
	Elem   *Type
	Record *Record
	// Params are the parameter types of a function, without their qualifiers.
	Params []*Type

	// Name is the typedef that the user wrote, if any.
	Name string
	// Enum is set for an enumeration, which is otherwise its integer type.
	Enum *Enum

	size int64
	// bare and canonical are nil where they would be the type itself.
	bare, canonical *Type
	// plain is the type as written, less its qualifiers; nil where it has none.
	plain *Type
}

// Enum is an enumeration.
type Enum struct {
	Tag string
	// Alias is the first typedef of the enumeration.
	Alias  string
	Values []Enumerator
}

// Enumerator is a named value of an Enum.
type Enumerator struct {
	Name  string
	Value int64
}

// Bare gives the type without typedefs, enumerations and top-level qualifiers.
func (t *Type) Bare() *Type {
	if t.bare != nil {
		return t.bare
	}
	return t
}

// Canonical gives the type without typedefs and enumerations, but with its qualifiers.
func (t *Type) Canonical() *Type {
	if t.canonical != nil {
		return t.canonical
	}
	return t
}

// Unqualified gives the type as the user wrote it, without top-level qualifiers: the type of a value read from it.
func (t *Type) Unqualified() *Type {
	if t.plain != nil {
		return t.plain
	}
	return t
}

// Same reports whether two types are the same apart from names and top-level qualifiers.
func Same(a, b *Type) bool { return a.Bare() == b.Bare() }

// IsInteger reports whether t is a scalar integer, bool included.
func (t *Type) IsInteger() bool { return t.Kind >= Bool && t.Kind <= ULong }

// IsFloat reports whether t is half, float or double.
func (t *Type) IsFloat() bool { return t.Kind >= Half && t.Kind <= Double }

// IsArithmetic reports whether t is a scalar number.
func (t *Type) IsArithmetic() bool { return t.Kind >= Bool && t.Kind <= Double }

// IsScalar reports whether t is a scalar number or a pointer.
func (t *Type) IsScalar() bool { return t.IsArithmetic() || t.Kind == Pointer }

// IsSigned reports whether t is a signed scalar integer.
func (t *Type) IsSigned() bool { return t.Kind >= Char && t.Kind <= Long && (t.Kind-Char)%2 == 0 }

// IsRecord reports whether t is a struct or a union.
func (t *Type) IsRecord() bool { return t.Kind == Struct || t.Kind == Union }

// IsAggregate reports whether t is an array, a struct or a union.
func (t *Type) IsAggregate() bool { return t.Kind >= Array && t.Kind <= Union }

// IsOpaque reports whether t is a handle whose bits a kernel cannot see.
func (t *Type) IsOpaque() bool { return t.Kind >= Pipe }

// Lane gives the element type of a vector, and any other type itself.
func (t *Type) Lane() *Type {
	if t.Kind == Vector {
		return t.Elem
	}
	return t
}

// Lanes gives the number of components of a vector, and 1 for any other type.
func (t *Type) Lanes() int {
	if t.Kind == Vector {
		return int(t.Len)
	}
	return 1
}

// Innermost gives the element type below all array dimensions.
func (t *Type) Innermost() *Type {
	for t.Kind == Array {
		t = t.Elem
	}
	return t
}

var basic = [...]Type{
	Invalid: {Kind: Invalid, size: 1},
	Void:    {Kind: Void, size: 1}, // for GNU C's arithmetic on void pointers
	Bool:    {Kind: Bool, size: 1},
	Char:    {Kind: Char, size: 1},
	UChar:   {Kind: UChar, size: 1},
	Short:   {Kind: Short, size: 2},
	UShort:  {Kind: UShort, size: 2},
	Int:     {Kind: Int, size: 4},
	UInt:    {Kind: UInt, size: 4},
	Long:    {Kind: Long, size: 8},
	ULong:   {Kind: ULong, size: 8},
	Half:    {Kind: Half, size: 2},
	Float:   {Kind: Float, size: 4},
	Double:  {Kind: Double, size: 8},
}

// Basic gives the type of a kind from Invalid to Double.
func Basic(k Kind) *Type { return &basic[k] }

// Integer gives the integer type of a size in bytes.
func Integer(size int64, signed bool) *Type {
	k := UChar
	for basic[k].size < size && k < ULong {
		k += 2
	}
	if signed {
		k--
	}
	return &basic[k]
}

// IsEmptyArray reports whether t is an array that has no elements or no length, or is made of such arrays.
func (t *Type) IsEmptyArray() bool {
	return t.Kind == Array && (t.Len == 0 || t.Len == Unsized || t.Elem.IsEmptyArray())
}

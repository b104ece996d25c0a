package sema

import (
	"cmp"
	"math"

	"github.com/oclcc/oclcc/ast"
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/types"
)

// EnumTag gives the enumeration that a tag names.
func (c *Checker) EnumTag(tag Name) *types.Type {
	s := c.binding(tag.Sym).tag
	switch {
	case s == nil:
		c.errorf(tag.At, "'enum %s' is used before its definition", c.text(tag))
	case s.typ.Enum == nil:
		c.errorf(tag.At, "'%s' is not the tag of an enum", c.text(tag)).Notef(s.At, "it is declared here as '%s'", s.typ)
	default:
		return s.typ
	}
	return invalid()
}

// Enum is an enumeration whose values are being read.
type Enum struct {
	// fixed is the type that follows the tag and a colon, or nil.
	fixed   *types.Type
	values  []types.Enumerator
	next    uint64
	lowest  int64
	highest uint64
	// negative says that next is a negative number.
	negative bool
}

// FixEnum gives an enumeration the integer type that it names, at a place.
func (c *Checker) FixEnum(e *Enum, at diag.Pos, t *types.Type) {
	if t.IsInteger() && t.Enum == nil {
		e.fixed = t.Bare()
	} else if t.Kind != types.Invalid {
		c.errorf(at, "the type of an enum must be an integer, not '%s'", t)
	}
}

// Enumerator declares the next name of an enumeration. value may be nil.
func (c *Checker) Enumerator(e *Enum, name Name, value ast.Expr) {
	if value != nil {
		if k := c.integerConstant(value, "the value of an enumerator"); k != nil {
			e.next, e.negative = k.Bits, k.T.IsSigned() && int64(k.Bits) < 0
		}
	}
	kind := types.Int
	switch {
	case e.fixed != nil:
		if kind = e.fixed.Kind; e.fixed.Wrap(e.next) != e.next || e.negative != (e.fixed.IsSigned() && int64(e.next) < 0) {
			c.errorf(name.At, "the value of '%s' does not fit in '%s'", c.text(name), e.fixed)
		}
	case e.negative:
		if e.lowest = min(e.lowest, int64(e.next)); int64(e.next) < math.MinInt32 {
			kind = types.Long
		}
	case e.next > math.MaxUint32:
		kind = types.ULong
	case e.next > math.MaxInt32:
		kind = types.UInt
	}
	if !e.negative {
		e.highest = max(e.highest, e.next)
	}
	c.declare(symbol{Name: name, kind: valueSymbol, value: c.constant(types.Basic(kind), name.At, e.next)})
	e.values = append(e.values, types.Enumerator{Name: c.text(name), Value: int64(e.next)})
	e.next++
	e.negative = e.negative && e.next != 0
}

// EndEnum gives the enumeration's type. If that is not fixed, then as in clang it is unsigned unless a value is negative,
// and as wide as an int unless it is packed or its values need more.
func (c *Checker) EndEnum(e *Enum, at diag.Pos, tag Name, a *Attributes) *types.Type {
	size := int64(4)
	if a.packed {
		size = 1
	}
	integer := types.Integer(size, e.lowest < 0)
	for lowest, highest := integerRange(integer); size < 8 && (e.lowest < lowest || e.highest > highest); lowest, highest = integerRange(integer) {
		size *= 2
		integer = types.Integer(size, e.lowest < 0)
	}
	t := c.types.NewEnum(&types.Enum{Tag: c.text(tag), Values: e.values}, cmp.Or(e.fixed, integer))
	if tag.Sym != 0 {
		if earlier := c.binding(tag.Sym).tag; earlier != nil && earlier.depth == c.depth {
			c.redefined(tag, earlier)
		}
		c.bind(symbol{Name: tag, kind: tagSymbol, typ: t})
	}
	c.noteDeclared(at, t)
	return t
}

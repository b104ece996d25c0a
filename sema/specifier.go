package sema

import (
	"github.com/oclcc/oclcc/diag"
	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// Storage is a storage class.
type Storage uint8

// The storage classes.
const (
	NoStorage Storage = iota
	Typedef
	Static
	Extern
)

// Qualifiers are those of a type specifier or of a pointer.
type Qualifiers struct {
	Quals types.Quals
	Space types.Space
}

// Specifiers is the part of a declaration that its declarators share. The parser fills it in, and then calls Resolve.
type Specifiers struct {
	At      diag.Pos
	Storage Storage
	Qualifiers
	Access               types.Access
	Inline, Kernel, Pipe bool
	// Auto is set by __auto_type. The Type is then void, until an initialiser gives one.
	Auto bool
	// Shorts, Longs, Signed and Unsigned count those keywords.
	Shorts, Longs, Signed, Unsigned uint8
	// HasTag is set by struct, union and enum, which can make a declaration with no declarator useful.
	HasTag bool
	// Type is the type that a keyword or a name gave, and after Resolve the whole qualified type.
	Type       *types.Type
	Attributes Attributes
}

// HasType reports whether a type has been given, so that an identifier is now the declared name.
func (s *Specifiers) HasType() bool {
	return s.Type != nil || s.Shorts|s.Longs|s.Signed|s.Unsigned != 0
}

// SetType records the type that a specifier gives.
func (c *Checker) SetType(s *Specifiers, at diag.Pos, t *types.Type) {
	switch {
	case s.Type == nil:
		s.Type = t
	case s.Type.Kind != types.Invalid:
		c.errorf(at, "two types in one declaration: '%s' and '%s'%s", s.Type, t, hintIf(s.HasTag, "; is a ';' missing?"))
		s.Type = t
	}
}

// SetStorage records a storage class.
func (c *Checker) SetStorage(s *Specifiers, at diag.Pos, storage Storage) {
	if s.Storage != NoStorage && s.Storage != storage {
		c.errorf(at, "a declaration can have only one of 'typedef', 'static' and 'extern'")
	}
	s.Storage = storage
}

// SetSpace records an address space.
func (c *Checker) SetSpace(q *Qualifiers, at diag.Pos, space types.Space) {
	if q.Space != types.NoSpace && q.Space != space {
		c.errorf(at, "two address spaces for one type: %s and %s", q.Space, space)
	}
	if space != types.Generic || c.require(target.GenericAddressSpace, at, "the generic address space") {
		q.Space = space
	}
}

// SetAccess records an access qualifier.
func (c *Checker) SetAccess(s *Specifiers, at diag.Pos, access types.Access) {
	if s.Access != types.NoAccess && s.Access != access {
		c.errorf(at, "two access qualifiers for one type: %s and %s", s.Access, access)
	}
	s.Access = access
}

// Resolve works out the type that the specifiers give together.
func (c *Checker) Resolve(s *Specifiers) {
	t := s.Type
	if t == nil || s.Shorts|s.Longs|s.Signed|s.Unsigned != 0 {
		t = c.sizedType(s)
	}
	if t.Kind == types.Double || t.Kind == types.Long || t.Kind == types.ULong {
		if t.Name == "" {
			c.require(featureOf(t.Kind), s.At, "'"+t.Kind.String()+"'")
		}
	}
	switch {
	case t.Kind == types.Invalid:
	case s.Pipe:
		t = c.pipeType(s, t)
	case s.Access != types.NoAccess:
		t = c.accessedType(s, t)
	}
	s.Type = c.qualify(s.At, t, s.Qualifiers)
}

// sizedType combines short, long, signed and unsigned with int, char or nothing.
func (c *Checker) sizedType(s *Specifiers) *types.Type {
	kind := types.Int
	switch {
	case !s.HasType() && s.Pipe:
		c.errorf(s.At, "a pipe needs the type of its packets, as in 'pipe int'")
		return invalid()
	case !s.HasType():
		c.warnf(diag.WarnImplicitInt, s.At, "the declaration has no type, and is taken as 'int'")
	case s.Type != nil && s.Type.Kind == types.Invalid:
		return s.Type
	case s.Type == types.Basic(types.Double) && s.Longs > 0:
		c.errorf(s.At, "'long double' is reserved in OpenCL C; use 'double'")
		return invalid()
	case s.Type == types.Basic(types.Char) && s.Shorts|s.Longs == 0 && s.Signed+s.Unsigned == 1:
		kind = types.Char
	case s.Type != nil && s.Type != types.Basic(types.Int), s.Signed > 0 && s.Unsigned > 0, s.Shorts > 0 && s.Longs > 0, s.Longs > 2:
		c.errorf(s.At, "these type specifiers do not go together")
		return invalid()
	case s.Shorts > 0:
		kind = types.Short
	case s.Longs > 0:
		kind = types.Long
	}
	if s.Unsigned > 0 {
		kind++
	}
	return types.Basic(kind)
}

func (c *Checker) pipeType(s *Specifiers, packet *types.Type) *types.Type {
	switch {
	case !c.require(target.Pipes, s.At, "'pipe'"):
	case s.Access == types.ReadWrite:
		c.errorf(s.At, "a pipe is read_only or write_only, never read_write")
	case !packet.IsComplete() || packet.Size() == 0 || packet.IsOpaque() || packet.Innermost().Kind == types.Pointer || packet.Kind == types.Block:
		c.errorf(s.At, "a pipe cannot carry packets of type '%s'", packet)
	default:
		return c.types.Pipe(packet, s.Access)
	}
	return invalid()
}

// accessedType applies an access qualifier to an image, or to a pipe that a typedef names.
func (c *Checker) accessedType(s *Specifiers, t *types.Type) *types.Type {
	switch {
	case t.Kind != types.Image && t.Kind != types.Pipe:
		c.errorf(s.At, "'%s' applies only to an image or a pipe, not to '%s'", s.Access, t)
	case t.Access != types.NoAccess && t.Access != s.Access:
		c.errorf(s.At, "two access qualifiers for one type: %s and %s", t.Access, s.Access)
	case t.Kind == types.Pipe:
		return c.pipeType(s, t.Elem)
	case s.Access == types.ReadWrite && !c.require(target.ReadWriteImages, s.At, "a read_write image"):
	case s.Access != types.ReadOnly && t.Shape.Dims == 3 && !c.require(target.ImageWrites3D, s.At, "writing to a 3D image"):
	default:
		return c.types.Image(t.Shape, s.Access)
	}
	return invalid()
}

// qualify adds qualifiers to those that t has.
func (c *Checker) qualify(at diag.Pos, t *types.Type, q Qualifiers) *types.Type {
	if q == (Qualifiers{}) || t.Kind == types.Invalid {
		return t
	}
	if q.Quals&types.Restrict != 0 && t.Innermost().Kind != types.Pointer {
		c.errorf(at, "'restrict' applies only to a pointer, not to '%s'", t)
	}
	if t.Space != types.NoSpace {
		c.SetSpace(&q, at, t.Space)
	}
	return c.types.Qualify(t, t.Quals|q.Quals, q.Space)
}

// DeclareNothing checks a declaration that has no declarator.
func (c *Checker) DeclareNothing(s *Specifiers) {
	if !s.HasTag && s.Type.Kind != types.Invalid {
		c.warnf(diag.WarnMissingDeclarations, s.At, "the declaration declares nothing")
	}
}

package builtins

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"github.com/oclcc/oclcc/internal/target"
	"github.com/oclcc/oclcc/types"
)

// form is one generic signature. defs/README.md describes the language that it is written in.
type form struct {
	// text is the declaration as notes show it, with %s for the name.
	text string
	// lanes and widths are what gentype ranges over: a bit for each types.Kind, and for each width.
	lanes, widths uint32
	result        shape
	params        []shape
	variadic      bool
	since         target.Std
	// needs lists conditions that must all hold, each met by any of its features.
	needs [][]target.Feature
}

// shape is the type of a parameter or a result, perhaps in terms of gentype.
type shape struct {
	base base
	kind types.Kind // of a fixed base
	// width is the number of lanes, or 0 for as many as gentype has.
	width uint8
	// spaces has a bit for each types.Space that a pointer may be in. It is 0 for a value.
	spaces uint8
	quals  types.Quals
	// access has a bit for each types.Access that an image may have.
	access uint8
	image  types.Shape
	role   Role
}

// base is where a shape gets its element from.
type base uint8

const (
	fixed base = iota
	gentype
	signedGentype
	unsignedGentype
	widerGentype
	atomicGentype
	truth
	sizeT
	ndRange
	atomicFlag
	anyInteger
)

func has[N ~uint8 | ~int](set uint32, member N) bool { return set>>member&1 != 0 }

// exists reports whether the target has the version and the features of the form.
func (f *form) exists(t *target.Target) bool {
	return t.Std >= f.since && f.unmet(t) == nil
}

func (f *form) unmet(t *target.Target) []target.Feature {
	for _, choices := range f.needs {
		if !slices.ContainsFunc(choices, t.Has) {
			return choices
		}
	}
	return nil
}

// lack says what the target lacks for the form, in words that follow "needs". It is empty if nothing.
func (f *form) lack(t *target.Target) string {
	if t.Std < f.since {
		return fmt.Sprintf("OpenCL C %s or later (use -cl-std=%s)", f.since.Number(), f.since)
	}
	if choices := f.unmet(t); choices != nil {
		return t.Explain(choices[0])
	}
	return ""
}

// takes reports whether the form accepts n arguments.
func (f *form) takes(n int) bool { return n == len(f.params) || f.variadic && n > len(f.params) }

// gentypes yields each type that gentype stands for. A form without one yields int, once.
func (f *form) gentypes(u *types.Universe) iter.Seq[*types.Type] {
	return func(yield func(*types.Type) bool) {
		if f.lanes == 0 {
			yield(types.Basic(types.Int))
			return
		}
		for kind := types.Char; kind <= types.Double; kind++ {
			for _, width := range [...]int{1, 2, 3, 4, 8, 16} {
				if has(f.lanes, kind) && has(f.widths, width) && !yield(u.Vector(types.Basic(kind), width)) {
					return
				}
			}
		}
	}
}

// element gives the shape's type, or for a pointer its target, when gentype is g.
// Images, blocks and free integers have none: they take their argument's.
func (s *shape) element(u *types.Universe, g *types.Type) *types.Type {
	lane := g.Lane()
	switch s.base {
	case gentype:
	case signedGentype, unsignedGentype:
		lane = types.Integer(lane.Size(), s.base == signedGentype)
	case widerGentype:
		lane = types.Integer(2*lane.Size(), lane.IsSigned())
	case atomicGentype:
		return u.Atomic(lane)
	case truth:
		return u.Mask(g)
	case sizeT:
		return u.SizeT()
	case ndRange:
		return u.NDRange()
	case atomicFlag:
		return u.AtomicFlag()
	case anyInteger:
		return nil
	case fixed:
		switch {
		case s.kind == types.Image || s.kind == types.Block:
			return nil
		case s.kind > types.Double:
			return u.Opaque(s.kind)
		}
		lane = types.Basic(s.kind)
	}
	if s.width == 0 {
		return u.Vector(lane, g.Lanes())
	}
	return u.Vector(lane, int(s.width))
}

// space gives the address space in which a pointer shape takes the argument, or NoSpace if it does not.
// A named space is kept where it can be: drivers make better code of it, and some have no other.
func (s *shape) space(arg Arg) types.Space {
	const onlyGeneric = 1 << types.Generic
	from := types.Private
	switch {
	case arg.Type.Kind == types.Pointer:
		from = arg.Type.Elem.Space
	case !arg.IsZero:
		return types.NoSpace
	}
	switch {
	case has(uint32(s.spaces), from):
		return from
	case s.spaces == onlyGeneric && types.Generic.Contains(from):
		return types.Generic
	case arg.IsZero && has(uint32(s.spaces), types.Global):
		return types.Global
	}
	return types.NoSpace
}

// rank says how well the argument suits the shape when gentype is g.
func (s *shape) rank(u *types.Universe, g *types.Type, arg Arg) types.Ranking {
	want, from := s.element(u, g), arg.Type
	switch {
	case s.spaces != 0 && s.space(arg) == types.NoSpace:
		return types.Impossible
	case s.spaces != 0 && from.Kind == types.Pointer:
		return rankTarget(from.Elem, want)
	case s.spaces != 0:
		return types.Conversion
	case want != nil:
		return types.Rank(from, want, arg.IsZero)
	case s.base == anyInteger && from.IsInteger(),
		s.kind == types.Block && from.Kind == types.Block,
		s.kind == types.Image && from.Kind == types.Image && from.Shape == s.image && has(uint32(s.access), from.Access):
		return types.Exact
	}
	return types.Impossible
}

// rankTarget ranks a pointer by its target alone. A lost qualifier is the same in every form, and sema reports it.
func rankTarget(from, to *types.Type) types.Ranking {
	switch {
	case types.Same(from, to):
		return types.Exact
	case from.Kind == types.Void || to.Kind == types.Void:
		return types.Conversion
	case types.DifferInSign(from, to),
		// Kernels keep halves in shorts, and use plain integers as atomics and the reverse. Drivers only warn.
		to.Kind == types.Half && from.IsInteger() && from.Size() == to.Size(),
		to.Kind == types.Atomic && !to.Flag && types.Same(from, to.Elem),
		from.Kind == types.Atomic && !from.Flag && types.Same(from.Elem, to):
		return types.Unsound
	}
	return types.Impossible
}

// instance gives the type that the argument is converted to when gentype is g.
func (s *shape) instance(u *types.Universe, g *types.Type, arg Arg) *types.Type {
	t := s.element(u, g)
	switch {
	case t == nil:
		return arg.Type.Bare()
	case s.spaces != 0:
		return u.Pointer(u.Qualify(t, s.quals, s.space(arg)))
	}
	return t
}

// laneFeature gives the feature that computing with a kind of number needs.
func laneFeature(kind types.Kind) (target.Feature, bool) {
	switch kind {
	case types.Half:
		return target.FP16, true
	case types.Double:
		return target.FP64, true
	case types.Long, types.ULong:
		return target.Int64, true
	}
	return 0, false
}

// missingType gives a feature that the target lacks for the numbers of the form when gentype is g.
func (f *form) missingType(t *target.Target, g *types.Type) (target.Feature, bool) {
	for _, kind := range [...]types.Kind{g.Lane().Kind, f.result.kind} {
		if feature, needed := laneFeature(kind); needed && !t.Has(feature) {
			return feature, true
		}
	}
	return 0, false
}

// firstSpace gives the lowest address space of a pointer shape.
func (s *shape) firstSpace() types.Space { return types.Space(bits.TrailingZeros8(s.spaces)) }

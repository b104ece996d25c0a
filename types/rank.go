package types

// Ranking orders implicit conversions for overload resolution. Lower is better.
type Ranking uint8

// The rankings.
const (
	Exact          Ranking = iota
	AddsQualifier          // a pointer whose target gains const or volatile
	ToGeneric              // a named pointer to a generic one
	Promotion              // a small integer to int, or a floating type to a wider one
	Conversion             // any other change of a scalar, a pointer to or from void, or a null constant
	Splat                  // a scalar to the vector of its own type
	ConvertedSplat         // a scalar to the vector of another type
	Unsound                // a pointer that loses a qualifier or changes its target's sign: accepted with a warning
	Impossible
)

// Rank says how well an argument of type from suits a parameter of type to.
// isZero marks the integer constant 0.
func Rank(from, to *Type, isZero bool) Ranking {
	switch {
	case Same(from, to):
		return Exact
	case from.IsArithmetic() && to.IsArithmetic():
		if to.Kind == Int && from.Kind < Int || from.IsFloat() && to.Kind > from.Kind {
			return Promotion
		}
		return Conversion
	case from.IsArithmetic() && to.Kind == Vector:
		if from.Kind == to.Elem.Kind {
			return Splat
		}
		return ConvertedSplat
	case from.Kind == Pointer && to.Kind == Pointer:
		return rankPointer(from.Elem, to.Elem)
	case from.Kind == Pointer && to.Kind == Bool,
		from.IsInteger() && to.Kind == Sampler,
		isZero && (to.Kind == Pointer || to.Kind == Event || to.Kind == ClkEvent || to.Kind == Queue):
		return Conversion
	}
	return Impossible
}

func rankPointer(from, to *Type) Ranking {
	switch {
	case !to.Space.Contains(from.Space):
		return Impossible
	case !Compatible(from, to) && from.Kind != Void && to.Kind != Void:
		if DifferInSign(from, to) {
			return Unsound
		}
		return Impossible
	case from.Quals&^to.Quals&(Const|Volatile) != 0 && to.Space != Constant:
		return Unsound
	case !Compatible(from, to):
		return Conversion
	case from.Space != to.Space:
		return ToGeneric
	}
	return AddsQualifier
}

// Compatible reports whether two types are the same, or arrays of which one only lacks the length (C99 6.2.7).
func Compatible(a, b *Type) bool {
	if a.Kind == Array && b.Kind == Array && (a.Len == Unsized || b.Len == Unsized) {
		return Same(a.Elem, b.Elem)
	}
	return Same(a, b)
}

// DifferInSign reports whether a and b are the signed and unsigned forms of one integer type.
func DifferInSign(a, b *Type) bool {
	return a.IsInteger() && b.IsInteger() && a.size == b.size && a.IsSigned() != b.IsSigned()
}

package alu

// A Loop computes the column d. It ignores the operands that it has no use for.
type Loop func(d, a, b, c []uint64)

// An Op is an operation. Its Loop is nil if it was looked up and not found.
type Op struct {
	Loop Loop
	Rule Rule
}

// A Rule says which bits of a result are unset, given those of its operands.
type Rule uint8

// The rules.
const (
	// Smears leaves nothing set if any bit of an operand is unset.
	Smears Rule = iota
	// Moves is for operations that only move the bits of their first operand, as the others direct.
	Moves
	// Keeps is for operations in which each bit depends on the same bit of each operand.
	Keeps
	// Carries is for operations in which a bit also depends on those below it.
	Carries
	// Ands and Ors are Keeps, except that a set zero, or a set one, decides its bit.
	Ands
	Ors
	// Selects is for a choice by the first operand between the others.
	Selects
	// Blends is Selects for each bit, by the last operand.
	Blends
)

// Unset computes the unset bits of a result, from the operands' values and their unset bits. Mask has a one for each
// bit of the result.
func (op Op) Unset(d []uint64, values, unset [3][]uint64, mask uint64) {
	if op.Rule == Moves {
		op.Loop(d, unset[0], values[1], values[2])
	}
	for i := range d {
		a, b, c := unset[0][i], unset[1][i], unset[2][i]
		some := a | b | c
		switch op.Rule {
		case Smears:
			some = smear(some)
		case Moves:
			some = d[i] | smear(b|c)
		case Carries:
			some |= -some
		case Ands:
			some &= (a | values[0][i]) & (b | values[1][i])
		case Ors:
			some &= (a | ^values[0][i]) & (b | ^values[1][i])
		case Selects:
			some = smear(a) | blend(c, b, -values[0][i])
		case Blends:
			some = c | blend(a, b, values[2][i])
		}
		d[i] = some & mask
	}
}

func smear(x uint64) uint64 { return uint64(int64(x|-x) >> 63) }

// blend takes the bits of y where mask has a one, and elsewhere those of x.
func blend(x, y, mask uint64) uint64 { return x ^ (x^y)&mask }

func each1(d, a []uint64, f func(x uint64) uint64) {
	for i, x := range a[:len(d)] {
		d[i] = f(x)
	}
}

func each2(d, a, b []uint64, f func(x, y uint64) uint64) {
	b = b[:len(d)]
	for i, x := range a[:len(d)] {
		d[i] = f(x, b[i])
	}
}

func each3(d, a, b, c []uint64, f func(x, y, z uint64) uint64) {
	b, c = b[:len(d)], c[:len(d)]
	for i, x := range a[:len(d)] {
		d[i] = f(x, b[i], c[i])
	}
}

// These stay calls, because the compiler inlines nothing into a function literal that it has copied.

//go:noinline
func unary(f func(x uint64) uint64) Loop { return func(d, a, _, _ []uint64) { each1(d, a, f) } }

//go:noinline
func binary(f func(x, y uint64) uint64) Loop {
	return func(d, a, b, _ []uint64) { each2(d, a, b, f) }
}

//go:noinline
func ternary(f func(x, y, z uint64) uint64) Loop {
	return func(d, a, b, c []uint64) { each3(d, a, b, c, f) }
}

// swapped gives a loop that takes its two operands in the other order.
func swapped(loop Loop) Loop { return func(d, a, b, c []uint64) { loop(d, b, a, c) } }

// Copy gives its operand.
func Copy() Op { return Op{copyLoop, Keeps} }

func copyLoop(d, a, _, _ []uint64) { copy(d, a) }

package alu

import (
	"math/bits"

	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/spirv"
)

// Integer looks up an instruction on integers, pointers or booleans, which have the width 1.
func Integer(op spirv.Op, w number.Width) Op {
	mask := w.Mask()
	switch op {
	case spirv.OpIAdd:
		return Op{func(d, a, b, _ []uint64) { each2(d, a, b, func(x, y uint64) uint64 { return (x + y) & mask }) }, Carries}
	case spirv.OpISub:
		return Op{func(d, a, b, _ []uint64) { each2(d, a, b, func(x, y uint64) uint64 { return (x - y) & mask }) }, Carries}
	case spirv.OpIMul:
		return Op{func(d, a, b, _ []uint64) { each2(d, a, b, func(x, y uint64) uint64 { return x * y & mask }) }, Carries}
	case spirv.OpSNegate:
		return Op{func(d, a, _, _ []uint64) { each1(d, a, func(x uint64) uint64 { return -x & mask }) }, Carries}
	case spirv.OpBitwiseAnd, spirv.OpLogicalAnd:
		return Op{func(d, a, b, _ []uint64) { each2(d, a, b, func(x, y uint64) uint64 { return x & y }) }, Ands}
	case spirv.OpBitwiseOr, spirv.OpLogicalOr:
		return Op{func(d, a, b, _ []uint64) { each2(d, a, b, func(x, y uint64) uint64 { return x | y }) }, Ors}
	case spirv.OpBitwiseXor, spirv.OpLogicalNotEqual:
		return Op{func(d, a, b, _ []uint64) { each2(d, a, b, func(x, y uint64) uint64 { return x ^ y }) }, Keeps}
	case spirv.OpNot, spirv.OpLogicalNot:
		return Op{func(d, a, _, _ []uint64) { each1(d, a, func(x uint64) uint64 { return x ^ mask }) }, Keeps}
	case spirv.OpShiftLeftLogical:
		return Op{func(d, a, b, _ []uint64) { each2(d, a, b, func(x, n uint64) uint64 { return x << (n & 63) & mask }) }, Moves}
	case spirv.OpShiftRightLogical:
		return Op{func(d, a, b, _ []uint64) { each2(d, a, b, func(x, n uint64) uint64 { return x >> (n & 63) }) }, Moves}
	case spirv.OpShiftRightArithmetic:
		return Op{func(d, a, b, _ []uint64) {
			each2(d, a, b, func(x, n uint64) uint64 { return uint64(w.Signed(x)>>(n&63)) & mask })
		}, Moves}
	case spirv.OpSelect:
		return Op{func(d, a, b, c []uint64) { each3(d, a, b, c, func(on, x, y uint64) uint64 { return blend(y, x, -on) }) }, Selects}
	case spirv.OpBitCount:
		return Op{Loop: unary(func(x uint64) uint64 { return uint64(bits.OnesCount64(x)) })}
	case spirv.OpBitReverse:
		return Op{unary(func(x uint64) uint64 { return bits.Reverse64(x) >> (64 - w) }), Moves}
	case spirv.OpBitFieldUExtract:
		return Op{ternary(func(x, at, n uint64) uint64 { return x >> at & number.Width(n).Mask() }), Moves}
	case spirv.OpBitFieldSExtract:
		return Op{ternary(func(x, at, n uint64) uint64 {
			return w.Wrap(number.Width(n).Signed(x >> at & number.Width(n).Mask()))
		}), Moves}
	case spirv.OpUDiv, spirv.OpUMod, spirv.OpSDiv, spirv.OpSRem, spirv.OpSMod:
		return Op{Loop: division(op, w)}
	}
	return Op{Loop: comparison(op, w)}
}

// division divides by one in place of zero, for which OpenCL leaves the result open but allows no exception.
func division(op spirv.Op, w number.Width) Loop {
	divisor := func(y uint64) uint64 { return max(y&w.Mask(), 1) }
	switch op {
	case spirv.OpUDiv:
		return binary(func(x, y uint64) uint64 { return x / divisor(y) })
	case spirv.OpUMod:
		return binary(func(x, y uint64) uint64 { return x % divisor(y) })
	case spirv.OpSDiv:
		return binary(func(x, y uint64) uint64 { return w.Wrap(w.Signed(x) / w.Signed(divisor(y))) })
	case spirv.OpSRem:
		return binary(func(x, y uint64) uint64 { return w.Wrap(w.Signed(x) % w.Signed(divisor(y))) })
	}
	return binary(func(x, y uint64) uint64 {
		rest := w.Signed(x) % w.Signed(divisor(y))
		if rest != 0 && rest^w.Signed(y) < 0 {
			rest += w.Signed(y)
		}
		return w.Wrap(rest)
	})
}

func comparison(op spirv.Op, w number.Width) Loop {
	sign := uint64(1) << (w - 1)
	switch op {
	case spirv.OpIEqual, spirv.OpLogicalEqual, spirv.OpPtrEqual:
		return func(d, a, b, _ []uint64) { each2(d, a, b, func(x, y uint64) uint64 { return number.Bool(x == y) }) }
	case spirv.OpINotEqual, spirv.OpPtrNotEqual:
		return func(d, a, b, _ []uint64) { each2(d, a, b, func(x, y uint64) uint64 { return number.Bool(x != y) }) }
	case spirv.OpULessThan:
		return less(0, 0)
	case spirv.OpSLessThan:
		return less(sign, 0)
	case spirv.OpUGreaterThanEqual:
		return less(0, 1)
	case spirv.OpSGreaterThanEqual:
		return less(sign, 1)
	case spirv.OpUGreaterThan:
		return swapped(less(0, 0))
	case spirv.OpSGreaterThan:
		return swapped(less(sign, 0))
	case spirv.OpULessThanEqual:
		return swapped(less(0, 1))
	case spirv.OpSLessThanEqual:
		return swapped(less(sign, 1))
	}
	return nil
}

// less compares integers. With their sign bits flipped, signed ones are in the order of unsigned ones.
//
//go:noinline
func less(sign, negate uint64) Loop {
	return func(d, a, b, _ []uint64) {
		each2(d, a, b, func(x, y uint64) uint64 { return number.Bool(x^sign < y^sign) ^ negate })
	}
}

// Advance moves a pointer by a signed index of this width, times a stride.
//
//go:noinline
func Advance(w number.Width, stride int64) Op {
	return Op{Loop: func(d, a, b, _ []uint64) {
		each2(d, a, b, func(pointer, index uint64) uint64 { return pointer + uint64(w.Signed(index)*stride) })
	}}
}

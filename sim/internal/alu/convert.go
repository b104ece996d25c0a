package alu

import (
	"github.com/oclcc/oclcc/sim/internal/number"
	"github.com/oclcc/oclcc/spirv"
)

// A Conversion is a conversion instruction, with the widths of its operand and result in bits.
type Conversion struct {
	Op       spirv.Op
	From, To int
	// Rounding is that of the result. A conversion of a float to an integer always saturates.
	Rounding  number.Rounding
	Saturates bool
}

// Convert looks up a conversion.
func Convert(c Conversion) Op {
	from, to := number.Width(c.From), number.Width(c.To)
	mask := to.Mask()
	switch {
	case c.Op == spirv.OpUConvert && !c.Saturates:
		return Op{func(d, a, _, _ []uint64) { each1(d, a, func(x uint64) uint64 { return x & mask }) }, Moves}
	case c.Op == spirv.OpSConvert && !c.Saturates:
		return Op{func(d, a, _, _ []uint64) { each1(d, a, func(x uint64) uint64 { return uint64(from.Signed(x)) & mask }) }, Moves}
	}
	return Op{Loop: c.loop()}
}

func (c Conversion) loop() Loop {
	from, to, source, target := number.Width(c.From), number.Width(c.To), number.Format(c.From), number.Format(c.To)
	switch c.Op {
	case spirv.OpUConvert:
		return unary(func(x uint64) uint64 { return min(x, to.Mask()) })
	case spirv.OpSConvert:
		return unary(func(x uint64) uint64 { return to.Saturate(from.Signed(x)) })
	case spirv.OpSatConvertSToU:
		return unary(func(x uint64) uint64 { return min(uint64(max(from.Signed(x), 0)), to.Mask()) })
	case spirv.OpSatConvertUToS:
		return unary(func(x uint64) uint64 { return min(x, uint64(to.Max())) })
	case spirv.OpConvertFToS:
		return unary(func(x uint64) uint64 { return to.Truncate(number.Whole(source.Value(x), c.Rounding)) })
	case spirv.OpConvertFToU:
		return unary(func(x uint64) uint64 { return to.TruncateUnsigned(number.Whole(source.Value(x), c.Rounding)) })
	case spirv.OpFConvert:
		return unary(func(x uint64) uint64 { return c.round(source.Value(x)) })
	case spirv.OpConvertUToF:
		if from <= 32 {
			return unary(func(x uint64) uint64 { return c.round(float64(int64(x))) })
		}
		return unary(func(x uint64) uint64 { return target.Compose(false, x, 0, c.Rounding) })
	case spirv.OpConvertSToF:
		if from <= 32 {
			return unary(func(x uint64) uint64 { return c.round(float64(from.Signed(x))) })
		}
		return unary(func(x uint64) uint64 {
			return target.Compose(int64(x) < 0, uint64(max(int64(x), -int64(x))), 0, c.Rounding)
		})
	}
	return nil
}

func (c *Conversion) round(x float64) uint64 {
	if c.Rounding == number.ToEven {
		return number.Format(c.To).Bits(x)
	}
	return number.Format(c.To).Round(x, c.Rounding)
}

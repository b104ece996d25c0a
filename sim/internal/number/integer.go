package number

// A Width is an integer type, by its bits. Its values are kept with zeros above those.
type Width uint

// Mask returns the largest unsigned value.
func (w Width) Mask() uint64 { return 1<<w - 1 }

// Max returns the largest signed value.
func (w Width) Max() int64 { return 1<<(w-1) - 1 }

// Signed returns the value of x as a signed integer.
func (w Width) Signed(x uint64) int64 { return int64(x<<(-w&63)) >> (-w & 63) }

// Wrap returns the low bits of x.
func (w Width) Wrap(x int64) uint64 { return uint64(x) & w.Mask() }

// Saturate returns the bits of the signed value nearest to x.
func (w Width) Saturate(x int64) uint64 { return w.Wrap(max(min(x, w.Max()), -w.Max()-1)) }

// Truncate returns the bits of the signed value nearest to the whole part of x, and 0 for NaN.
func (w Width) Truncate(x float64) uint64 {
	switch limit := float64(uint64(1) << (w - 1)); {
	case x >= limit:
		return uint64(w.Max())
	case x > -limit:
		return w.Wrap(int64(x))
	case x < 0:
		return 1 << (w - 1)
	}
	return 0
}

// TruncateUnsigned is Truncate for an unsigned type.
func (w Width) TruncateUnsigned(x float64) uint64 {
	switch {
	case x >= 2*float64(uint64(1)<<(w-1)):
		return w.Mask()
	case x > 0:
		return uint64(x)
	}
	return 0
}

// Bool returns 1 for true.
func Bool(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

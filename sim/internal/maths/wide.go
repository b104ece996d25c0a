package maths

import "math"

// wide is a number of about 106 bits, as the sum of two doubles (Dekker, 1971).
type wide struct{ high, low float64 }

var (
	ln2    = wide{math.Ln2, 2.3190468138462996e-17}
	ln10   = wide{math.Ln10, -2.1707562233822494e-16}
	halfPi = wide{math.Pi / 2, 6.123233995736766e-17}
)

func exactly(x float64) wide { return wide{high: x} }

// sum is exact.
func sum(a, b float64) wide {
	s := a + b
	fromB := s - a
	return wide{s, a - (s - fromB) + (b - fromB)}
}

func (a wide) plus(b wide) wide {
	s := sum(a.high, b.high)
	return sum(s.high, s.low+a.low+b.low)
}

func (a wide) times(b wide) wide {
	p := float64(a.high * b.high) // the conversion forbids fusing
	return wide{p, math.FMA(a.high, b.high, -p) + (a.high*b.low + a.low*b.high)}
}

func (a wide) over(b wide) wide {
	q := a.high / b.high
	return wide{q, (math.FMA(-q, b.high, a.high) + a.low - q*b.low) / b.high}
}

func (a wide) negated() wide    { return wide{-a.high, -a.low} }
func (a wide) rounded() float64 { return a.high + a.low }

// NarrowFMA returns x×y+z for floats or halves, rounded to odd, so that rounding it to their type is exact.
func NarrowFMA(x, y, z float64) float64 {
	s := sum(x*y, z)
	if math.Abs(s.low) > 0 && math.Float64bits(s.high)&1 == 0 {
		return math.Nextafter(s.high, math.Copysign(math.Inf(1), s.low))
	}
	return s.high
}

package maths

import "math"

// exp gives e to the power of x, times 2 to the power of scale.
func exp(x wide, scale int) float64 {
	switch {
	case x.high > 800:
		return math.Inf(1)
	case x.high < -800:
		return 0
	}
	k := math.RoundToEven(x.high * math.Log2E)
	rest := math.FMA(-k, ln2.high, x.high) + (x.low - k*ln2.low)
	return math.Ldexp(1+math.Expm1(rest), int(k)+scale)
}

// log takes a finite x above zero. It sums the series of 2 atanh(s), whose first two terms need the width.
func log(x float64) wide {
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exponent = 2*m, exponent-1
	}
	s := exactly(m - 1).over(sum(m, 1))
	square, tail := s.times(s), 0.0
	for n := 27.0; n >= 5; n -= 2 {
		tail = (tail + 1/n) * square.high
	}
	third := wide{1.0 / 3, 0x1p-54 / 3}
	atanh := s.plus(s.times(square).times(third.plus(exactly(tail))))
	return ln2.times(exactly(float64(exponent))).plus(wide{2 * atanh.high, 2 * atanh.low})
}

func isOrdinary(x float64) bool { return x != 0 && math.Abs(x) <= math.MaxFloat64 }

// Exp returns e to the power of x.
func Exp(x float64) float64 { return exp(exactly(x), 0) }

// Exp10 returns 10 to the power of x.
func Exp10(x float64) float64 { return exp(ln10.times(exactly(x)), 0) }

// Log2 returns the binary logarithm.
func Log2(x float64) float64 { return logarithm(x, ln2) }

// Log10 returns the decimal logarithm.
func Log10(x float64) float64 { return logarithm(x, ln10) }

// Log returns the natural logarithm.
func Log(x float64) float64 {
	if x < 0x1p-1022 { // math.Log mistakes subnormal numbers on amd64
		return logarithm(x, exactly(1))
	}
	return math.Log(x)
}

func logarithm(x float64, ofBase wide) float64 {
	if x < 0 || !isOrdinary(x) {
		return math.Log(x)
	}
	return log(x).over(ofBase).rounded()
}

// Pow returns x to the power of y.
func Pow(x, y float64) float64 {
	if !isOrdinary(x) || !isOrdinary(y) || x < 0 && y != math.Trunc(y) {
		return math.Pow(x, y)
	}
	magnitude := exp(log(math.Abs(x)).times(exactly(y)), 0)
	if x < 0 && isOdd(y) {
		return -magnitude
	}
	return magnitude
}

func isOdd(whole float64) bool { return whole/2 != math.Trunc(whole/2) }

// Powr is Pow as exp(y × log(x)), which is NaN wherever that product is.
func Powr(x, y float64) float64 {
	if math.IsNaN(y * math.Log(x)) {
		return math.NaN()
	}
	return Pow(math.Abs(x), y)
}

// Rootn returns x to the power of 1/n, for a whole n.
func Rootn(x, n float64) float64 {
	if n == 0 || x < 0 && !isOdd(n) {
		return math.NaN()
	}
	magnitude := math.Pow(math.Abs(x), math.Copysign(1, n))
	if isOrdinary(x) {
		magnitude = exp(log(math.Abs(x)).over(exactly(n)), 0)
	}
	if isOdd(n) {
		return math.Copysign(magnitude, x)
	}
	return magnitude
}

// Cosh returns the hyperbolic cosine.
func Cosh(x float64) float64 { return exp(exactly(x), -1) + exp(exactly(-x), -1) }

// Sinh returns the hyperbolic sine.
func Sinh(x float64) float64 {
	if math.Abs(x) > 22 {
		return math.Copysign(Cosh(x), x)
	}
	t := math.Expm1(math.Abs(x))
	return math.Copysign((t+t/(t+1))/2, x)
}

// Gamma returns the gamma function: by Stirling's series for a large x, and by reflection for a large negative one.
func Gamma(x float64) float64 {
	y := math.Abs(x)
	if y < 12 || !isOrdinary(x) || x < 0 && x == math.Trunc(x) {
		return math.Gamma(x)
	}
	y = min(y, 1000) // far past both overflow and underflow
	series := 0.0
	for _, c := range [...]float64{1.0 / 156, -691.0 / 360360, 1.0 / 1188, -1.0 / 1680, 1.0 / 1260, -1.0 / 360, 1.0 / 12} {
		series = series/(y*y) + c
	}
	logRoot2Pi := wide{0.9189385332046728, -3.8782941580672414e-17}
	logGamma := log(y).times(sum(y, -0.5)).plus(sum(-y, series/y)).plus(logRoot2Pi)
	if x > 0 {
		return exp(logGamma, 0)
	}
	divisor := y * SinPi(x) / math.Pi
	return math.Copysign(exp(logGamma.plus(log(math.Abs(divisor))).negated(), 0), divisor)
}

// LogGamma returns the logarithm of the gamma function's magnitude.
func LogGamma(x float64) float64 {
	if math.IsInf(x, 0) {
		return math.Inf(1)
	}
	y, _ := math.Lgamma(x)
	return y
}

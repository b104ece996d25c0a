package printf

import (
	"math"
	"testing"
)

func integer(x int32) Argument { return Argument{Lanes: []uint64{uint64(uint32(x))}, Bits: 32} }
func double(x float64) Argument {
	return Argument{Lanes: []uint64{math.Float64bits(x)}, Bits: 64, IsFloat: true}
}

func TestFormat(t *testing.T) {
	text := func(_ uint64, limit int) string { return "text"[:min(uint(limit), 4)] }
	for _, c := range []struct {
		format   string
		argument Argument
		want     string // empty if the call fails
	}{
		{"[%d]", integer(-42), "[-42]"},
		{"[%+05d]", integer(42), "[+0042]"},
		{"[% i]", integer(7), "[ 7]"},
		{"[%-6d|]", integer(42), "[42    |]"},
		{"[%08.3d]", integer(42), "[     042]"},
		{"[%.0d]", integer(0), "[]"},
		{"[%#x]", integer(255), "[0xff]"},
		{"[%#X]", integer(0), "[0]"},
		{"[%#o]", integer(8), "[010]"},
		{"[%#010x]", integer(255), "[0x000000ff]"},
		{"[%u]", integer(-1), "[4294967295]"},
		{"[%hhd]", integer(200), "[-56]"},
		{"[%hx]", integer(-1), "[ffff]"},
		{"[%3c]", integer(65), "[  A]"},
		{"%f", double(1.5), "1.500000"},
		{"%.0f", double(2.5), "2"},
		{"%#.0f", double(2), "2."},
		{"%+010.2f", double(-3.14159), "-000003.14"},
		{"%e", double(12345.678), "1.234568e+04"},
		{"%.2E", double(1e-10), "1.00E-10"},
		{"%g", double(100000), "100000"},
		{"%g", double(1000000.0), "1e+06"},
		{"%g", double(1.234e-05), "1.234e-05"},
		{"%.3g", double(1234.5), "1.23e+03"},
		{"%#g", double(1.5), "1.50000"},
		{"%.10g", double(1000000000.0), "1000000000"},
		{"%g", double(0), "0"},
		{"%a", double(1.5), "0x1.8p+0"},
		{"%.2A", double(0.1), "0X1.9AP-4"},
		{"%a", double(0), "0x0p+0"},
		{"%08f", double(math.Inf(1)), "     inf"},
		{"%F", double(math.Inf(-1)), "-INF"},
		{"%6.2s%%", integer(1), "    te%"},
		{"%#v2hhx", Argument{Lanes: []uint64{1, 0xfa}, Bits: 8}, "0x1,0xfa"},
		{"%.1v2hf", Argument{Lanes: []uint64{0x3c00, 0xc000}, Bits: 16, IsFloat: true}, "1.0,-2.0"},
		{"%d %d", integer(1), ""},
		{"%n", integer(1), ""},
		{"%99999999999999999999d", integer(1), ""},
	} {
		if got, ok := Format(c.format, []Argument{c.argument}, text); ok != (c.want != "") || ok && got != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.format, got, ok, c.want)
		}
	}
}

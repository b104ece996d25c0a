package bindgen

import (
	"testing"
)

func TestTablesHaveTheBytesOfTheDevice(t *testing.T) {
	t.Parallel()
	config := configFor(string(testdata(t, "tables.cl")))
	config.Constants = []string{"*"}
	b, text := generate(t, config)
	wantText(t, text, "// A binomial filter. var Weights = [5]float32{ 0.0625, 0.25, 0.375, 0.25, 0.0625, }",
		"var Grid = [2][3]int16{ {1, -2, 3}, {0, 5}, }", "var Up = cl.Vec3[float32]{X: 0, Y: 0, Z: 1}", "var Sparse = [1000]uint8{ 0, 0, 7, }",
		"// Where it is, // in metres. At cl.Vec2[float32]", "Kind Kind // what it is", "Name [4]int8 // not ended by a zero",
		"// Bits returns the member bits. // // as stored func")
	if got, err := goCommand(t, "run", append(b.Files, File{"main.go", testdata(t, "tables_main.go")})...); err != nil || got != "true\n" {
		t.Errorf("got %s (%v) from\n%s", got, err, text)
	}
}

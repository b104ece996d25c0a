package conformance

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"
)

// TestLongTables reads back tables in which some numbers are new, some repeat, and some share only one half.
func TestLongTables(t *testing.T) {
	const length = 4200
	random := rand.New(rand.NewPCG(1, 2))
	half := func() uint64 { return []uint64{random.Uint64N(1 << 32), random.Uint64N(40)}[random.IntN(2)] }
	var text, checks strings.Builder
	for i, table := range []struct{ declaration, entry, element string }{
		{"uint t#[]", "%[2]d,", "t#[i]"},
		{"ulong t#[]", "%[1]dul,", "t#[i]"},
		{"uint t#[][7]", "%[2]d,", "t#[i / 7][i % 7]"},
		{"uint2 t#[]", "(uint2)(%[2]du, %[3]du),", "as_ulong(t#[i])"},
		{"struct { ulong x; uint low; } t#[]", "{%[1]dul, %[2]d},", "(t#[i].x >> 32 << 32 | t#[i].low)"},
		{"struct __attribute__((packed)) { char c; ulong x; } t#[]", "{1, %[1]dul},", "t#[i].x"},
	} {
		named := strings.NewReplacer("#", fmt.Sprint(i))
		fmt.Fprintf(&text, "constant %s = {", named.Replace(table.declaration))
		var sum uint64
		for range length {
			low, high := half(), half()
			if strings.HasPrefix(table.declaration, "uint ") {
				high = 0
			}
			fmt.Fprintf(&text, table.entry, high<<32|low, low, high)
			sum = sum*31 + (high<<32 | low)
		}
		text.WriteString("};\n")
		fmt.Fprintf(&checks, "sum = 0; for (int i = zero; i < %d; i++) sum = sum * 31 + %s; report[sum == %dul ? 0 : __LINE__] = 1;\n",
			length, named.Replace(table.element), sum)
	}
	fmt.Fprintf(&text, "kernel void k(global int *report, int zero, int one) {\nulong sum;\n%s}\n", &checks)
	file{fstest.MapFS{"tables.cl": {Data: []byte(text.String())}}, "tables.cl", text.String()}.run(t)
}

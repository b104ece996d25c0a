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
	const length = 2100 // together they fit the 64 KiB of constant memory that every device has
	random := rand.New(rand.NewPCG(1, 2))
	half := func() uint64 { return []uint64{random.Uint64N(1 << 32), random.Uint64N(40)}[random.IntN(2)] }
	var text, checks strings.Builder
	for _, table := range []struct{ declaration, entry, element string }{
		{"uint words[]", "%[2]d, %[3]d,", "upsample(words[2 * i + 1], words[2 * i])"},
		{"uint2 rows[][7]", "(uint2)(%[2]du, %[3]du),", "as_ulong(rows[i / 7][i % 7])"},
		{"struct __attribute__((packed)) { char c; ulong x; } records[]", "{1, %[1]dul},", "records[i].x"},
	} {
		fmt.Fprintf(&text, "constant %s = {", table.declaration)
		var sum uint64
		for range length {
			low, high := half(), half()
			fmt.Fprintf(&text, table.entry, high<<32|low, low, high)
			sum = sum*31 + (high<<32 | low)
		}
		text.WriteString("};\n")
		fmt.Fprintf(&checks, "sum = 0; for (int i = zero; i < %d; i++) sum = sum * 31 + %s; report[sum == %dul ? 0 : __LINE__] = 1;\n",
			length, table.element, sum)
	}
	fmt.Fprintf(&text, "kernel void k(global int *report, int zero, int one) {\nulong sum;\n%s}\n", &checks)
	file{fstest.MapFS{"tables.cl": {Data: []byte(text.String())}}, "tables.cl", text.String()}.run(t)
}

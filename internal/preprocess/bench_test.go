package preprocess

import (
	"strings"
	"testing"

	"github.com/oclcc/oclcc/internal/target"
)

const smallKernel = `
#define COUNT 16
kernel void produce(global const float *in, write_only pipe float out) {
    reserve_id_t id = work_group_reserve_write_pipe(out, COUNT);
    if (is_valid_reserve_id(id)) {
        write_pipe(out, id, get_local_id(0), &in[get_global_id(0)]);
        barrier(CLK_GLOBAL_MEM_FENCE);
        work_group_commit_write_pipe(out, id);
    }
}`

func TestSmallKernelAllocations(t *testing.T) {
	config := Config{Target: target.New(target.CL30)}
	if got := testing.AllocsPerRun(10, func() { discard(start(t.Context(), config, smallKernel)) }); got > 20 {
		t.Errorf("%v allocations", got)
	}
}

func BenchmarkPreprocess(b *testing.B) {
	const line = "    w3[2] = ROTATE (w1[2] ^ w1[3], offset) + 0x5a827999; // a round\n"
	body := strings.Repeat(line, 20000)
	for _, c := range [][2]string{
		{"small", smallKernel},
		{"plain", body},
		{"macros", "#define BITS 32\n#define ROTATE(x, n) ((x) << (n) | (x) >> (BITS - (n)))\n" + body},
		{"skipped", "#if 0\n" + body + "#endif"},
	} {
		b.Run(c[0], func(b *testing.B) {
			config := Config{Target: target.New(target.CL30)}
			b.SetBytes(int64(len(c[1])))
			b.ReportAllocs()
			for b.Loop() {
				discard(start(b.Context(), config, c[1]))
			}
		})
	}
}

//go:build unix

package limits

import (
	"fmt"
	"runtime"
	"syscall"
	"testing"
	"time"
)

var emits = []string{"spirv", "opencl-c"}

func TestEveryShapeCompiles(t *testing.T) {
	for _, shape := range shapes {
		t.Run(shape.name, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t)
			w.write("k.cl", shape.source(shape.large/10))
			for _, emit := range emits {
				w.succeed(caps, "oclcc -o out k.cl --emit="+emit)
			}
		})
	}
}

// BenchmarkScaling gives the command's processor time and peak memory, for each shape at two sizes.
// Linux starts a child's peak at that of its parent, so no peak shows below the benchmark's own.
func BenchmarkScaling(b *testing.B) {
	for _, emit := range emits {
		for _, shape := range shapes {
			for _, n := range []int{shape.large / 10, shape.large} {
				b.Run(fmt.Sprint(emit, "/", shape.name, "/", n), func(b *testing.B) {
					w := newWorkspace(b)
					w.write("k.cl", shape.source(n))
					var spent time.Duration
					var peak float64
					for b.Loop() {
						state := w.succeed("", "oclcc -o out k.cl --emit="+emit)
						spent += state.UserTime() + state.SystemTime()
						peak = float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
					}
					b.ReportMetric(spent.Seconds()*1000/float64(b.N), "cpu-ms")
					if runtime.GOOS == "linux" { // the unit of Maxrss differs between systems
						b.ReportMetric(peak, "peak-MiB")
					}
				})
			}
		}
	}
}

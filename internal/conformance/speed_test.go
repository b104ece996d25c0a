package conformance

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/quirks"
)

// BenchmarkRunTime reports the best time of each kernel in testdata/speed when oclcc built it, when the driver did,
// and for each module of that file in the list $PEER_MODULES. They take turns, so that noise falls on all alike.
func BenchmarkRunTime(b *testing.B) {
	const n = 256
	context := cltest.Context(b)
	queue := cltest.Queue(b, context, cl.Profiling)
	source := cltest.Must(os.ReadFile("../../testdata/speed/kernels.cl"))(b)
	module := cltest.Must(oclcc.Compile(b.Context(), source, oclcc.Options{Std: "CL1.2", Workarounds: "none"}))(b).Module
	programs := map[string]*cl.Program{
		"oclcc":  cltest.Own(context.NewProgramFromIL(module, ""))(b),
		"source": cltest.Own(context.NewProgramFromSource(string(source), ""))(b),
	}
	cltest.Check(b, programs["oclcc"].BuildAll())
	b.Setenv(quirks.Variable, "none") // the peers go to the driver as they are
	for _, peer := range filepath.SplitList(os.Getenv("PEER_MODULES")) {
		module := cltest.Must(os.ReadFile(peer))(b)
		programs[strings.TrimSuffix(filepath.Base(peer), ".spv")] = cltest.Own(context.NewProgramFromIL(module, ""))(b)
	}
	var args cl.Args
	for range 3 {
		args = append(args, cltest.Own(cl.NewBufferFrom(context, cl.Bytes(counting[float32](n*n))))(b))
	}
	args = append(args, int32(n))

	for _, kernelName := range programs["oclcc"].KernelNames() {
		b.Run(kernelName, func(b *testing.B) {
			kernels, best := map[string]*cl.Kernel{}, map[string]time.Duration{}
			for compiler, p := range programs {
				kernels[compiler], best[compiler] = cltest.Own(p.Kernel(kernelName))(b), math.MaxInt64
			}
			for b.Loop() {
				for compiler, k := range kernels {
					event := cltest.Own(queue.Launch(k, cl.Global(n, n).Local(16, 16), args))(b)
					profile := cltest.Must(event.Profile())(b)
					best[compiler] = min(best[compiler], profile.Duration())
				}
			}
			for compiler, d := range best {
				b.ReportMetric(d.Seconds()*1e3, compiler+"-ms")
			}
		})
	}
}

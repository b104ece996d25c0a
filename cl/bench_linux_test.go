package cl_test

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/testenv"
)

// baseline builds testdata/baseline.c, and returns a call of one of its functions.
func baseline(b *testing.B, name string) func(args ...uintptr) error {
	b.Helper()
	library := filepath.Join(b.TempDir(), "baseline.so")
	cc := exec.CommandContext(b.Context(), "cc", "-O2", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC",
		"-o", library, "testdata/baseline.c", "-l:libOpenCL.so.1")
	if output, err := cc.CombinedOutput(); err != nil {
		testenv.Missing(b, fmt.Errorf("building the C baseline: %w\n%s", err, output))
	}
	function := cltest.Must(purego.Dlsym(cltest.Must(purego.Dlopen(library, purego.RTLD_NOW))(b), name))(b)
	return func(args ...uintptr) error {
		if status, _, _ := purego.SyscallN(function, args...); int32(status) != 0 {
			return cl.Code(status)
		}
		return nil
	}
}

// compare times the two sides in alternating order, so that the machine's load
// falls on both, and reports the medians for one of the steps in each call.
func compare(b *testing.B, steps int, fromGo, fromC func() error) {
	b.Helper()
	var times [2][]float64
	for i := 0; b.Loop(); i++ {
		for _, side := range []int{i % 2, 1 - i%2} {
			start := time.Now()
			err := [...]func() error{fromGo, fromC}[side]()
			times[side] = append(times[side], float64(time.Since(start))/float64(steps))
			cltest.Check(b, err)
		}
	}
	median := func(side int) float64 { return slices.Sorted(slices.Values(times[side]))[len(times[side])/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(0), "go-ns")
	b.ReportMetric(median(1), "c-ns")
	b.ReportMetric(median(0)-median(1), "extra-ns")
	b.ReportMetric(median(0)/median(1), "go/c")
}

// A launch sets two arguments, enqueues one work-item and releases the event.
func BenchmarkLaunch(b *testing.B) {
	const batch = 200
	ctx, program := sharedProgram(b)
	q, k := cltest.Queue(b, ctx), cltest.Own(program.Kernel("add"))(b)
	data := cltest.Own(cl.NewBufferFrom(ctx, []int32{0}))(b)
	launch := baseline(b, "launch")
	compare(b, batch, func() error {
		for range batch {
			e, err := q.Launch(k, cl.Global(1), cl.Args{data, int32(1)})
			if err != nil {
				return err
			}
			_ = e.Close()
		}
		return q.Finish()
	}, func() error {
		return errors.Join(launch(cl.Handle(q), cl.Handle(k), cl.Handle(data), batch), q.Finish())
	})
}

// A transfer is a blocking write and then a blocking read.
func BenchmarkTransfer(b *testing.B) {
	for checkEvents, style := range []string{"CWithoutEvents", "SameCalls"} {
		for _, size := range []int{64 << 10, 1 << 20, 16 << 20} {
			b.Run(fmt.Sprintf("%s/%dKiB", style, size>>10), func(b *testing.B) { benchmarkTransfer(b, size, uintptr(checkEvents)) })
		}
	}
}

func benchmarkTransfer(b *testing.B, size int, checkEvents uintptr) {
	b.Helper()
	ctx, _ := sharedProgram(b)
	q, host := cltest.Queue(b, ctx), make([]byte, size)
	data := cltest.Own(cl.NewBufferFrom(ctx, host))(b)
	transfer := baseline(b, "write_then_read")
	compare(b, 1, func() error {
		return errors.Join(data.Write(q, 0, host), data.Read(q, 0, host))
	}, func() error {
		return transfer(cl.Handle(q), cl.Handle(data), uintptr(unsafe.Pointer(&host[0])), uintptr(size), checkEvents)
	})
}

package oclcc_test

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/internal/builds"
	"github.com/oclcc/oclcc/internal/testenv"
	"github.com/oclcc/oclcc/jit"
)

// BenchmarkFirstResult times the way from source to the results of every eighth kernel, and of all: through oclcc with
// its cache off and on, and by the driver alone. OCLCC_BENCH_FILES is a pattern of other files to time, whose kernels
// must be safe with scalars of zero. Run it with the driver's own cache off: for PoCL, with POCL_KERNEL_CACHE=0.
func BenchmarkFirstResult(b *testing.B) {
	testenv.Driver(b)
	ctx := cltest.Context(b)
	for _, path := range cltest.Must(filepath.Glob(cmp.Or(os.Getenv("OCLCC_BENCH_FILES"), "testdata/speed/kernels.cl")))(b) {
		byOclcc := func(b *testing.B) *cl.Program {
			return cltest.Must(jit.BuildFS(ctx, oclcc.HostFS{}, path, oclcc.Options{}))(b).Program
		}
		byDriver := func(b *testing.B) *cl.Program {
			options := "-cl-std=CL3.0 -w -I " + cltest.Must(filepath.Abs(filepath.Dir(path)))(b)
			return cltest.Must(ctx.NewProgramFromSource(string(cltest.Must(os.ReadFile(path))(b)), options))(b)
		}
		described := byOclcc(b)
		kernels := slices.SortedFunc(slices.Values(described.Descriptor().Kernels), func(x, y descriptor.Kernel) int { return strings.Compare(x.Name, y.Name) })
		cltest.Check(b, described.Close())
		for _, c := range []struct {
			name, cache string
			build       func(*testing.B) *cl.Program
			every       int
		}{
			{"some/oclcc", "off", byOclcc, 8}, {"some/cached", b.TempDir(), byOclcc, 8}, {"some/driver", "off", byDriver, 8},
			{"all/oclcc", "off", byOclcc, 1}, {"all/driver", "off", byDriver, 1},
		} {
			b.Run(filepath.Base(path)+"/"+c.name, func(b *testing.B) {
				b.Setenv(builds.CacheVariable, c.cache)
				launch := launcher(b, ctx)
				once := func() {
					program := c.build(b)
					for i := 0; i < len(kernels); i += c.every {
						launch(program, &kernels[i])
					}
					cltest.Check(b, program.Close())
				}
				once() // which starts the driver's compiler, and fills the cache
				for b.Loop() {
					once()
				}
			})
		}
	}
}

// launcher returns a function that runs one work-group of a kernel on blank data.
func launcher(b *testing.B, ctx *cl.Context) func(*cl.Program, *descriptor.Kernel) {
	q, buffer := cltest.Queue(b, ctx), cltest.Own(cl.NewBufferFrom(ctx, make([]byte, 1<<20)))(b)
	image := cltest.Own(ctx.NewImage(cl.ImageSpec{Kind: cl.Image2D, Format: cl.ImageFormat{Order: cl.RGBA, Type: cl.Float}, Width: 16, Height: 16}))(b)
	return func(program *cl.Program, described *descriptor.Kernel) {
		var args cl.Args
		for _, param := range described.Args {
			switch {
			case param.Kind == descriptor.Image:
				args = append(args, image)
			case param.Space == descriptor.Local:
				args = append(args, cl.Local[byte](4096))
			case param.Kind == descriptor.Pointer:
				args = append(args, buffer)
			default:
				args = append(args, make([]byte, param.Size))
			}
		}
		size := described.ReqdWorkGroupSize[:]
		if size[0] == 0 {
			size = []int{8, 8}
		}
		k := cltest.Must(program.Kernel(described.Name))(b)
		cltest.Check(b, q.Run(k, cl.Global(size...).Local(size...), args))
		cltest.Check(b, k.Close())
	}
}

package builds

import (
	"slices"
	"strconv"
)

// A plan says which kernels go to the driver together.
//
// A kernel that is built alone costs no time for others that may never run, but each build has a fixed cost, which a
// host that runs them all would pay over and over. So the builds of a program are rationed, to about a tenth of what the
// driver takes over the whole. The first kernels to be needed are built alone. After that, each brings the rest of its
// run, since neighbours in the source tend to be used together.
//
// A plan counts and does not time, so that the same calls give the same parts, and a driver's own cache knows them.
type plan struct {
	kernels []string
	// alone is how many more kernels may be built alone, and runs how many runs there are.
	alone, runs int
}

const (
	// bytesPerBuild is the code that earns one more build. Intel's runtime takes 13 ms to start a build, and about as
	// long over each kilobyte of a module.
	bytesPerBuild = 12 << 10
	// One build in so many is a run.
	buildsPerRun = 4

	slotOfAll = "all"
)

func newPlan(s *source) plan {
	// PoCL makes a kernel's code only as it is launched, and starts another process for each module.
	if s.Device.IsPoCL() || len(s.kernels) == 1 {
		return plan{kernels: s.kernels, runs: 1}
	}
	builds := 2 + len(s.Code)/bytesPerBuild
	runs := max(builds/buildsPerRun, 1)
	return plan{kernels: s.kernels, alone: builds - runs, runs: runs}
}

// next returns the kernels to build now that this one is needed, and their slot in the cache.
func (p *plan) next(kernel string) (slot string, kernels []string) {
	if p.alone > 0 {
		p.alone--
		return slotAlone(kernel), []string{kernel}
	}
	return p.runOf(kernel)
}

func slotAlone(kernel string) string { return "kernel " + kernel }

func (p *plan) runOf(kernel string) (slot string, kernels []string) {
	if p.runs == 1 {
		return slotOfAll, p.kernels
	}
	length := (len(p.kernels) + p.runs - 1) / p.runs
	start := slices.Index(p.kernels, kernel) / length * length
	return "run " + strconv.Itoa(start), p.kernels[start:min(start+length, len(p.kernels))]
}

// slotsFor returns the slots where another process may have left a kernel, the quickest to load first.
func (p *plan) slotsFor(kernel string) []string {
	run, _ := p.runOf(kernel)
	return slices.Compact([]string{slotAlone(kernel), run, slotOfAll})
}

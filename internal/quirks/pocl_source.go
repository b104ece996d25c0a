package quirks

// Source cannot be given the passes, but one statement at the start of each kernel stands for five of PoCL's. A kernel
// with a barrier in a loop of two exits gets PoCL's other way to run work-items, which has none of the faults of
// WorkitemLoops.cc (canHandleKernel there). The volatile does what the one in pocl_interleave.go does.

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"github.com/oclcc/oclcc/device"
)

// poclOpening never runs, and PoCL drops it once it knows the size of the group.
const poclOpening = `
	if (get_local_size(2) >> 30) // a workaround for PoCL
		for (volatile int oclcc_never = 0;;) { barrier(0); if (oclcc_never) break; barrier(0); if (oclcc_never) break; }`

// ApplyToSource returns oclcc's portable text with those of the selected workarounds that source can have.
func ApplyToSource(text []byte, selected Set, d *device.Description) []byte {
	cured := named("pocl-repeated-loads") | named("pocl-loops-in-step") | named("pocl-moved-accesses") |
		named("pocl-conditional-barriers") | named("pocl-stale-ids")
	if selected&cured == 0 || !takesOpening(d) || bytes.Contains(text, []byte(poclOpening)) {
		return text
	}
	kernelStart := regexp.MustCompile(`(?m)^kernel .*\n\{(\n#pragma OPENCL .*)?`)
	return kernelStart.ReplaceAll(text, []byte("$0"+poclOpening))
}

// takesOpening holds from PoCL 7.0. Earlier versions take no other way, and get such a loop wrong.
func takesOpening(d *device.Description) bool {
	if d == nil || !d.IsPoCL() {
		return false
	}
	major, _, _ := strings.Cut(d.Driver, ".")
	version, err := strconv.Atoi(major)
	return err == nil && version >= 7
}

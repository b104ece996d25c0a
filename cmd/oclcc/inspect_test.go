package main

import (
	"strings"
	"testing"
)

func TestInspect(t *testing.T) {
	inFolder(t, "k.cl", pipeKernel)
	const kernels = `
kernel send, in work-groups of 8 by 1 by 1
  0  out  write_only pipe packet  32-byte packets
  1  in   global const double*

struct packet, 32 bytes, aligned to 16
  +0   id  int
  +16  at  float3
`
	for options, wants := range map[string][]string{
		"":                      {"k.out: SPIR-V 1.0, 64-bit addresses\n", "Pipes", "native pipes", "cl_khr_fp64", kernels},
		"-m32 --pipes=software": {"32-bit addresses", "software, layout ", kernels},
		"--emit=opencl-c":       {"k.out: portable OpenCL C 1.2\n", kernels},
	} {
		succeed(t, "k.cl -o k.out "+options)
		got := succeed(t, "inspect k.out")
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("%s: %q is not in:\n%s", options, want, got)
			}
		}
	}
}

func TestInspectBadFiles(t *testing.T) {
	inFolder(t, "k.cl", storeKernel, "empty.spv", "")
	module := succeed(t, "k.cl -o -")
	putFile(t, "cut.spv", module[:len(module)-4])
	refuse(t, "inspect", "needs a module")
	refuse(t, "inspect none.spv", "none.spv")
	refuse(t, "inspect k.cl", "k.cl: not a SPIR-V module")
	refuse(t, "inspect empty.spv", "empty.spv: not a SPIR-V module")
	refuse(t, "inspect cut.spv", "truncated")

	putFile(t, "escape.spv", strings.ReplaceAll(module, "store", "\x1b[2Jx"))
	if status, got, _ := invoke(t, "inspect cut.spv escape.spv"); status != 1 || !strings.Contains(got, "[2Jx") || strings.Contains(got, "\x1b") {
		t.Errorf("status %d, and the output %q", status, got)
	}
}

package conformance

import (
	"regexp"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/device"
)

// standIns has OpenCL C for each PTX instruction that the source form uses. A lane must be among those that it names.
var standIns = map[string]string{
	"activemask":    "lanes = sub_group_ballot(1).x",
	"vote.sync":     "votes = sub_group_ballot(predicate).x & lanes",
	"shfl.sync.idx": "value = sub_group_shuffle(value, lanes >> from & 1 ? from % 32 : get_sub_group_local_id())",
	"shfl.sync.bfl": "value = sub_group_shuffle_xor(value, mask)",
	"shfl.sync.up":  "value = sub_group_shuffle(value, sub_sat(get_sub_group_local_id(), delta))",
	"bar.warp.sync": "sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)",
}

// withWarps gives a module of the file's text for NVIDIA, in which the simulator's sub-groups of 32 play the warps.
func (f file) withWarps(t *testing.T, o oclcc.Options) []byte {
	if !cltest.Device(t).IsSimulator() {
		t.Skip("only the simulator's sub-groups are laid out as warps are")
	}
	o.Device = &device.Description{Platform: "NVIDIA CUDA", AddressBits: 64}
	text := cltest.Must(oclcc.CompileFS(t.Context(), f.files, o, f.name))(t).Module
	for instruction, standIn := range standIns {
		text = regexp.MustCompile(`__asm__.*`+instruction+`.*`).ReplaceAllLiteral(text, []byte(standIn+";"))
	}
	return cltest.Must(oclcc.Compile(t.Context(), text, oclcc.Options{Workarounds: "none"}))(t).Module
}

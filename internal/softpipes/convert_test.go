package softpipes

import (
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/descriptor"
	"github.com/oclcc/oclcc/device"
	"github.com/oclcc/oclcc/internal/testenv"
	"github.com/oclcc/oclcc/spirv"
)

// The kernels of testdata/run that list the form "converted" show that the results run.

func likePoCL() *device.Description {
	return &device.Description{
		Name: "cpu", Platform: "Portable Computing Language", OpenCL: device.Version{Major: 3}, AddressBits: 64,
		SPIRV: []device.Version{{Major: 1, Minor: 4}}, GenericAddressSpace: true, SubGroups: true,
		Extensions: []string{"cl_khr_subgroups"}, Features: []string{"__opencl_c_int64"},
	}
}

// convert compiles as for a device with complete pipes, which gets SPIR-V's sub-group pipe instructions too.
func convert(t *testing.T, source string, d *device.Description) ([]byte, error) {
	native := likePoCL()
	native.Platform, native.Pipes = "", true
	native.Extensions = append(native.Extensions, "cl_khr_subgroup_shuffle")
	compiled := cltest.Must(oclcc.Compile(t.Context(), []byte(source), oclcc.Options{Device: native, Debug: true}))(t)
	return Convert(t.Context(), cltest.Must(spirv.Read(compiled.Module))(t), d)
}

const bySubGroup = `
void pass(read_only pipe int in, write_only pipe int out, int *packet) {
	reserve_id_t ids[2] = { sub_group_reserve_read_pipe(in, get_sub_group_size()), sub_group_reserve_write_pipe(out, 1) };
	ulong lanes[2] = { get_sub_group_local_id(), get_local_id(0) };
	read_pipe(in, ids[0], lanes[*packet], packet);
	write_pipe(out, ids[1], 0, packet);
	sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
	sub_group_commit_read_pipe(in, ids[0]);
	sub_group_commit_write_pipe(out, ids[1]);
}
kernel void k(read_only pipe int in, write_only pipe int out, global int *x) { pass(in, out, x); }
`

func TestSubGroupInstructions(t *testing.T) {
	for platform, keepsLanes := range map[string]bool{likePoCL().Platform: false, "another": true} {
		d := likePoCL()
		d.Platform = platform
		converted := cltest.Must(convert(t, bySubGroup, d))(t)
		m := cltest.Must(spirv.Verify(converted))(t)
		described := cltest.Must(descriptor.Decode(m.Strings))(t)
		if m.Has(spirv.CapabilityPipes) || described.Pipes != descriptor.SoftwarePipes || !described.SubGroupPipes || len(described.Kernels) != 1 {
			t.Errorf("%s: capabilities %v and description %+v", platform, m.Capabilities, described)
		}
		if got := strings.Contains(string(m.Text()), "OpGroupBroadcast"); got != keepsLanes {
			t.Errorf("%s: the driver's sub-groups share a reservation: %v", platform, got)
		}
		t.Run(platform, func(t *testing.T) { testenv.Validate(t, converted) })
	}
}

func TestRefusals(t *testing.T) {
	noGeneric := likePoCL()
	noGeneric.GenericAddressSpace = false
	for _, c := range []struct {
		more   string
		device *device.Description
		want   string
	}{
		{"", noGeneric, "OpReservedReadPipe needs the generic address space"},
		{"kernel void j(global int *x) { *x = sub_group_shuffle(*x, 1); }", likePoCL(), "OpGroupNonUniformShuffle needs the driver's"},
		{"kernel void j(global int *x) { *x = sub_group_scan_exclusive_min(*x); }", likePoCL(), "OpGroupSMin needs the driver's"},
	} {
		if _, err := convert(t, bySubGroup+c.more, c.device); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

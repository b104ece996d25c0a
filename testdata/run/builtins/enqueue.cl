// needs: __opencl_c_device_enqueue
// forms: spirv own
#include "../check.h"

// These are only compiled, as the harness has no queue on the device.
kernel void parent(global int *out, int n)
{
	size_t sizes[2] = { n, 2 };
	clk_event_t done, gate = create_user_event();
	queue_t queue = get_default_queue();
	enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_2D(sizes), 1, &gate, &done,
		^(local void *a, local void *b) { out[n] = a != b; }, 16, n);
	enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1, n, 1), 1, &done, NULL, ^{ *out = 1; });
	set_user_event_status(gate, CL_COMPLETE);
	release_event(gate);
	release_event(done);
}

TEST(ranges)
{
	size_t offset[3] = { 1, 2, 3 }, global_size[3] = { 4, 8, 12 * one }, local_size[3] = { 2, 4, 6 };
	ndrange_t r = ndrange_3D(offset, global_size, local_size);
	CHECK(r.workDimension == 3 && r.globalWorkOffset[2] == 3 && r.globalWorkSize[2] == 12 && r.localWorkSize[1] == 4);
	CHECK(get_kernel_work_group_size(^{ report[0] = 1; }) > 0);
	r = ndrange_1D(8, 2 * one);
	CHECK(r.workDimension == 1 && r.globalWorkOffset[0] == 0 && r.globalWorkSize[0] == 8 && r.localWorkSize[0] == 2);
}

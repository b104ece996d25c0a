// needs: sub-groups __opencl_c_work_group_collective_functions
// forms: spirv baseline own
#include "../check.h"

// range: 8x4 4x2
TEST(work_groups)
{
	int id = get_local_linear_id();
	CHECK(id == get_local_id(1) * 4 + get_local_id(0) && get_enqueued_local_size(0) == 4);
	CHECK(get_global_linear_id() == get_global_id(1) * 8 + get_global_id(0));
	CHECK(work_group_reduce_add(id) == 28);
	CHECK(work_group_reduce_min(id - 3) == -3);
	CHECK(work_group_reduce_min((uint)(id - 3)) == 0);
	CHECK(work_group_scan_inclusive_add(0.5f) == 0.5f * (id + 1));
	CHECK(work_group_scan_exclusive_max((long)id) == (id ? id - 1 : LONG_MIN));
	CHECK(work_group_broadcast(id, 2, one) == 6);
	CHECK(work_group_any(id & 4));
	CHECK(!work_group_all(id));
}

// range: 24 24
TEST(sub_groups)
{
	int lane = get_sub_group_local_id(), size = get_sub_group_size();
	CHECK(lane < size && size <= get_max_sub_group_size() && get_sub_group_id() < get_num_sub_groups());
	CHECK(sub_group_reduce_add(one) == size);
	CHECK(sub_group_scan_exclusive_add(2u) == 2 * lane);
	CHECK(sub_group_broadcast(lane + 0.5f, size - 1) == size - 0.5f);
	sub_group_barrier(CLK_LOCAL_MEM_FENCE);
	CHECK(sub_group_all(lane + 2));
	CHECK(!sub_group_any(zero));
}

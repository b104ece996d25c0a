// The 1.2 forms of work-group functions, for groups that take one batch and several. A kernel that asks for them gives
// the program sub-groups of one.
// options: -cl-std=CL3.0
// forms: source
#include "../check.h"

long scan_in_helper(long x) { return work_group_scan_inclusive_add(x); }
long through_two(long x) { return scan_in_helper(x); }

// range: 6x6x4 3x3x2
__attribute__((intel_reqd_sub_group_size(1)))
TEST(small) {
	int id = get_local_linear_id();
	CHECK(work_group_scan_exclusive_min((float)-id) == (id == 0 ? INFINITY : 1 - id));
	CHECK(work_group_all(id + 2) == 1);
	CHECK(work_group_all(id < 17) == 0);
	CHECK(work_group_any(4 * (id == 17)) == 1);
	CHECK(work_group_broadcast(id, 2, 1, 1) == 14);
	CHECK(get_global_linear_id() == (get_global_id(2) * 6 + get_global_id(1)) * 6 + get_global_id(0));
	CHECK(get_enqueued_local_size(2) == 2);

	CHECK(get_sub_group_size() == 1 && get_max_sub_group_size() == 1 && get_sub_group_local_id() == 0);
	CHECK(get_sub_group_id() == id && get_num_sub_groups() == 18 && get_enqueued_num_sub_groups() == 18);
	int evaluated = 0;
	CHECK(sub_group_broadcast(id, evaluated++) == id && evaluated == 1);
	CHECK(sub_group_reduce_add(id) == id && sub_group_scan_inclusive_max(id) == id && sub_group_any(8) == 1);
	CHECK(sub_group_scan_exclusive_add(id) == 0 && sub_group_scan_exclusive_min((uchar)id) == 255);
	CHECK(sub_group_scan_exclusive_max((long)id) == LONG_MIN && sub_group_non_uniform_scan_exclusive_and((short)id) == -1);
	CHECK(sub_group_non_uniform_scan_exclusive_logical_and(0) == 1 && sub_group_non_uniform_scan_exclusive_mul(3.0f) == 1);
	CHECK(sub_group_elect() && sub_group_ballot_bit_count(sub_group_ballot(id)) == (id != 0));
	CHECK_ALL(get_sub_group_le_mask() == (uint4)(1, 0, 0, 0) && get_sub_group_gt_mask() == 0);
	sub_group_barrier(CLK_LOCAL_MEM_FENCE);
}

// range: 35x17 35x17
TEST(larger_than_a_batch) {
	int id = get_local_linear_id();
	CHECK(work_group_reduce_max(id % 500 - 600) == -101);
	CHECK(through_two(id + (1L << 40)) == id * (id + 1) / 2 + ((id + 1L) << 40));
}

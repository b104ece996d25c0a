// needs: cl_khr_subgroup_ballot cl_khr_subgroup_shuffle cl_khr_subgroup_non_uniform_arithmetic
// needs: cl_khr_subgroup_clustered_reduce cl_khr_subgroup_non_uniform_vote cl_intel_subgroups
// forms: spirv baseline
// range: 16 16
#include "../check.h"

TEST(lanes)
{
	int lane = get_sub_group_local_id(), size = get_sub_group_size();
	uint4 odd = sub_group_ballot(lane & 1);
	CHECK(sub_group_ballot_bit_count(odd) == size / 2);
	CHECK(sub_group_ballot_exclusive_scan(odd) == lane / 2);
	CHECK(!sub_group_inverse_ballot(odd) == !(lane & 1));
	CHECK(get_sub_group_eq_mask().x == 1 << lane);
	CHECK(sub_group_non_uniform_broadcast((char)lane, 0) == 0);
	CHECK_ALL(sub_group_non_uniform_broadcast((int2)(lane, -lane), one) == (int2)(1, -1));
	CHECK(sub_group_shuffle_xor(lane, 1) == (lane ^ 1));
	CHECK(intel_sub_group_shuffle(lane, one) == 1);
	CHECK(sub_group_clustered_reduce_add(lane, 2) == (lane | 1) * 2 - 1);
	CHECK(sub_group_non_uniform_reduce_logical_and(2 << lane));
	CHECK(sub_group_non_uniform_scan_inclusive_max((short)(lane - 1)) == lane - 1);
	CHECK(!sub_group_elect() == !!lane);
	CHECK(sub_group_non_uniform_all_equal(size));
}

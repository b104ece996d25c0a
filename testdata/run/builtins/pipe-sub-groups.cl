// needs: pipes sub-groups
// forms: converted
#include "../check.h"

// range: 512 64

/* The pipe fills up, so only some sub-groups of a work-group go on to commit. */
TEST(overfill, write_only pipe uint numbers)
{
	uint lane = get_sub_group_local_id(), size = get_sub_group_size();
	CHECK(get_sub_group_id() * get_max_sub_group_size() + lane == get_local_id(0));
	CHECK(get_num_sub_groups() * size == get_local_size(0));
	if (get_sub_group_id() % 3 == 2)
		return;
	reserve_id_t id = sub_group_reserve_write_pipe(numbers, size);
	if (is_valid_reserve_id(id)) {
		CHECK(sub_group_reduce_add(1u) == size && sub_group_scan_exclusive_add(1u) == lane && sub_group_all(one));
		CHECK(write_pipe(numbers, id, lane, &lane) == 0);
		sub_group_commit_write_pipe(numbers, id);
	}
}

TEST(count, read_only pipe uint numbers) { CHECK(get_pipe_num_packets(numbers) == 256); }

TEST(overdrain, read_only pipe uint numbers)
{
	uint lane = get_sub_group_local_id(), packet = 99;
	reserve_id_t id = sub_group_reserve_read_pipe(numbers, get_sub_group_size());
	CHECK(!is_valid_reserve_id(id) || (read_pipe(numbers, id, lane, &packet) == 0 && packet == lane));
	if (is_valid_reserve_id(id))
		sub_group_commit_read_pipe(numbers, id);
}

TEST(empty, read_only pipe uint numbers) { CHECK(get_pipe_num_packets(numbers) == 0); }

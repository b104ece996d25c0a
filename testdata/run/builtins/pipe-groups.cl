// needs: pipes
// forms: software converted baseline source own
#include "../check.h"

// range: 16 16

/* Both ids pass through the same local memory, where the second replaces the first. */
TEST(two_reservations, write_only pipe uint roomy, write_only pipe uint small)
{
	uint id = get_local_id(0);
	reserve_id_t granted = work_group_reserve_write_pipe(roomy, 16);
	reserve_id_t refused = work_group_reserve_write_pipe(small, 100000);
	CHECK(is_valid_reserve_id(granted) && !is_valid_reserve_id(refused));
	CHECK(write_pipe(roomy, granted, id, &id) == 0);
	work_group_commit_write_pipe(roomy, granted);
}

TEST(read_back, read_only pipe uint roomy)
{
	uint id = get_local_id(0), packet = 99;
	reserve_id_t granted = work_group_reserve_read_pipe(roomy, 16);
	read_pipe(roomy, granted, id, &packet);
	work_group_commit_read_pipe(roomy, granted);
	CHECK(packet == id);
}

reserve_id_t reserve_all(write_only pipe uint p) { return work_group_reserve_write_pipe(p, get_local_size(0)); }

TEST(in_a_helper, write_only pipe uint roomy)
{
	reserve_id_t granted = reserve_all(roomy);
	CHECK(write_pipe(roomy, granted, get_local_id(0), &(uint){ 5 }) == 0);
	work_group_commit_write_pipe(roomy, granted);
}

// needs: driver
// forms: baseline
#include "../check.h"

void require(bool holds) { if (!holds) __builtin_trap(); }

// range: 16 16
TEST(others_pass_collectives, global uint *votes)
{
	uint id = get_global_id(0);
	CHECK(one);
	require(id != 0);
	int rounds = 0;
	while (work_group_any(id == 5 && rounds < 3))
		rounds++;
	votes[id] = work_group_reduce_add(votes[id] + 1) + rounds;
}

TEST(what_they_added, global uint *votes) { CHECK(votes[get_global_id(0)] == (get_global_id(0) ? 138 : 0)); }

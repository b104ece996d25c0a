// forms: spirv
#include "../check.h"

static void finish(event_t event) { wait_group_events(1, &event); }

// range: 4 4
TEST(event_as_argument, global uint *data)
{
	local uint tile[4];
	finish(async_work_group_copy(tile, data + 10, 4, 0));
	CHECK(tile[3] == 13);
}

// options: -cl-std=CL1.2
#include "../check.h"

/* PoCL crashes on a function that has an event in its signature. */
event_t fetch(local uint *to, global const uint *from, int parts, event_t event)
{
	for (int i = 0; i < 4; i++) {
		if (i == parts)
			return event;
		event = async_work_group_copy(to + 2 * i, from + 2 * i, 2, event);
	}
	return event;
}

int finish(event_t *event, int result)
{
	wait_group_events(1, event);
	return result;
}

int fetch_and_finish(local uint *to, global const uint *from, event_t event)
{
	event = fetch(to, from, 1, event);
	return finish(&event, 6) + 1;
}

// range: 4 4
TEST(helpers, global uint *counting)
{
	local uint tile[8];
	event_t event = fetch(tile, counting + 10, 3 * one, 0);
	CHECK(finish(&event, 5) == 5 && tile[0] == 10 && tile[5] == 15);
	CHECK(fetch_and_finish(tile + 6, counting + 50, 0) == 7 && tile[7] == 51);
}

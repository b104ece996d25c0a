// options: -cl-std=CL1.2
// forms: spirv
#include "../check.h"

static void fetch(bool wanted, global const uint *from, float *to) { if (wanted) *to = *from; }

// range: 32 32
TEST(idle_items_store_nothing, global uint *data)
{
	uint id = get_global_id(0);
	bool busy = id < 8 * one;
	float x;
	fetch(busy, data + id, &x);
	float y = mad(x, 3.0f, 100.0f);
	if (busy)
		data[id] = y;
	CHECK(data[id + zero] == (id < 8 ? 3 * id + 100 : id));
}

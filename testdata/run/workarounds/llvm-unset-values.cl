// options: -cl-std=CL1.2
// forms: spirv source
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

TEST(jumps_pass_declarations, global uint *jumped)
{
	uint id = get_global_id(0);
	if (id >= 8 * one)
		goto compute;
	const float x = jumped[id];
compute:;
	float y = mad(x, 3.0f, 100.0f);
	if (id < 8 * one)
		jumped[id] = y;
	switch (id < 8 * one) {
		float2 v;
	case 1:
		v = jumped[id];
	default:
		y = mad(v.y, 2.0f, 1.0f);
		if (id < 8 * one)
			jumped[id] = y;
	}
	CHECK(jumped[id + zero] == (id < 8 ? 6 * id + 201 : id));
}

TEST(local_memory_is_never_written, global uint *kept)
{
	local float unset[2];
	uint id = get_global_id(0);
	float y = mad(id < 8 * one ? kept[id] : unset[1], 3.0f, 100.0f);
	if (id < 8 * one)
		kept[id] = y;
	CHECK(kept[id + zero] == (id < 8 ? 3 * id + 100 : id));
}

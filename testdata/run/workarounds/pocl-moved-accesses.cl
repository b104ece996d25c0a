// options: -cl-std=CL1.2
// forms: spirv source
#include "../check.h"

// range: 32 32
TEST(store_then_load, global uint *data)
{
	global uint *pair = data + 2 * get_global_id(0);
	pair[1] = 1000;
	pair[0] = pair[one] + 1;
	CHECK(one);
}

TEST(result, global uint *data) { CHECK(data[2 * get_global_id(0)] == 1001); }

typedef struct { uint x, y; } Two;

static uint id(void) { return get_global_id(0); }
static void put(global Two *two, int which, uint value) { *(which ? &two->y : &two->x) = value; }

TEST(through_helpers, global Two *twos)
{
	CHECK(one);
	put(twos + id(), 1, 1000);
	put(twos + id(), 0, ((global uint *)twos)[2 * id() + one] + 1);
}

TEST(load_then_store, global uint *loaded)
{
	CHECK(one);
	uint first = loaded[2 * id()];
	loaded[2 * id() + one] = 1000;
	loaded[100 + id()] = first + loaded[2 * id() + 1];
}

TEST(in_a_loop, global uint *rows)
{
	CHECK(one);
	for (int i = 0; i < 4; i++)
		rows[4 * id() + i] = rows[4 * id() + zero] + 1;
}

TEST(in_private_memory, global uint *picked)
{
	CHECK(one);
	uint pair[2];
	pair[0] = id();
	pair[zero] = 1000;
	pair[1] = picked[id()];
	barrier(CLK_LOCAL_MEM_FENCE);
	picked[id()] = pair[zero];
}

TEST(results, global Two *twos, global uint *loaded, global uint *rows, global uint *picked)
{
	CHECK(twos[id()].x == 1001);
	CHECK(loaded[100 + id()] == 2 * id() + 1000);
	CHECK(rows[4 * id() + 3] == 4 * id() + 2);
	CHECK(picked[id()] == 1000);
}

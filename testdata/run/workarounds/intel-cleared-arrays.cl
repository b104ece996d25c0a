// forms: spirv
#include "../check.h"

// range: 64 32

/* The zeros become one memset, which Intel's vectoriser would run for only one work-item in eight. */
TEST(mostly_zeros, global uint *counting, global ulong *out)
{
	size_t id = get_global_id(0);
	ulong table[3] = { 0, 0, one };
	out[id] = table[(ulong)(int)((float)(char)counting[id] + 2.0f) % 3];
	CHECK(one);
}

TEST(read_back, global ulong *out)
{
	size_t id = get_global_id(0);
	CHECK(out[id] == (id % 3 == 0));
}

__attribute__((noinline)) void look_up(global ulong *cell, int one)
{
	ulong table[3] = { 0, 0, one };
	*cell = table[(ulong)(int)((float)(char)*cell + 2.0f) % 3];
}

TEST(number_cells, global ulong *cells) { cells[4 * get_global_id(0)] = get_global_id(0); CHECK(one); }

TEST(in_a_helper, global ulong *cells) { look_up(cells + 4 * get_global_id(0), one); CHECK(one); }

TEST(read_cells, global ulong *cells) { CHECK(cells[4 * get_global_id(0)] == (get_global_id(0) % 3 == 0)); }

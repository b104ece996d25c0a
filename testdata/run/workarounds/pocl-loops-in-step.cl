// options: -cl-std=CL1.2
// forms: spirv source
#include "../check.h"

// range: 32 32
TEST(uniform_or_divergent, global uint *data)
{
	uint id = get_global_id(0);
	if (zero || data[id] > 15)
		for (int i = 0; i < 40; i++)
			data[32 * (i % 31 + 1) + id] += 1000;
	data[id] = 0;
	CHECK(one);
}

TEST(result, global uint *data) { CHECK(data[640 + get_global_id(0)] / 1000 == (get_global_id(0) > 15)); }

static void mark(global uint *column) { for (int i = 0; i < 40; i++) column[32 * (i % 31 + 1)] += 1000; }
static bool wanted(int all, uint x) { if (all) return true; return x > 15; }

TEST(early_return, global uint *returned)
{
	CHECK(one);
	global uint *column = returned + get_global_id(0);
	if (one) {
		if (*column <= 15)
			return;
		++*column;
	}
	mark(column);
}

TEST(decided_in_a_helper, global uint *decided)
{
	CHECK(one);
	global uint *column = decided + get_global_id(0);
	if (wanted(zero, atomic_or(column, 0)))
		mark(column);
	*column = 0;
}

TEST(left_at_different_times, global uint *left)
{
	CHECK(one);
	uint id = get_global_id(0), round = 0;
	do
		mark(left + id);
	while (++round <= (id & 3));
}

TEST(results, global uint *returned, global uint *decided, global uint *left)
{
	uint id = get_global_id(0);
	CHECK(left[640 + id] / 1000 == 1 + (id & 3));
	CHECK(returned[640 + id] / 1000 == (id > 15));
	CHECK(decided[640 + id] / 1000 == (id > 15));
}

// forms: spirv
#include "../check.h"

// range: 32 32
TEST(uniform_or_divergent, global uint *data)
{
	uint id = get_global_id(0);
	if (zero || data[id] > 15)
		for (int i = 1; i < 20; i++)
			data[32 * i + id] += 1000;
	data[id] = 0;
	CHECK(one);
}

TEST(result, global uint *data) { CHECK(data[32 + get_global_id(0)] / 1000 == (get_global_id(0) > 15)); }

// forms: spirv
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

// forms: spirv
#include "../check.h"

// range: 32 32
TEST(load_then_clear, global uint *data)
{
	uint id = get_global_id(0), old = data[id];
	data[id] = 0;
	barrier(CLK_GLOBAL_MEM_FENCE);
	CHECK(old == id);
}

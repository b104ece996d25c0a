// forms: spirv
#include "../check.h"

// range: 16 16
TEST(filter, global uint *counting)
{
	uint id = get_global_id(0), sum = 0;
	for (int i = 0; i < 5 * one; i++)
		sum += counting[id + i] * counting[i];
	CHECK(sum == 10 * id + 30);
}

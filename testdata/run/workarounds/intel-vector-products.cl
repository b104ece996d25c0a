// forms: spirv
#include "../check.h"

// range: 32 32
TEST(sums_in_a_loop)
{
	float id = get_global_id(0), total = 0;
	float3 step = (float3)(id, 1, 2), at = 0, other = 1;
	for (int i = 0; i < 3 * one; i++) {
		float3 was = at;
		at = other + step * 2, other = -was / 2;
		total += dot(at, step);
	}
	CHECK(at.y == 0.5f && other.z == -2 && total == 5 * id * id + id / 2 + 26.5f);
}

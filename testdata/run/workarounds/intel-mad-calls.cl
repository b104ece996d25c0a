// forms: spirv
#include "../check.h"

float twice_and(float x, float y) { return x * 2 + y; }

// range: 32 32
TEST(each_shape)
{
	float id = get_global_id(0) * one;
	float2 two = (float2)(id, 1);
	float3 three = (float3)(1, id, 3);
	float16 sixteen = one;
	CHECK(twice_and(id, 3) == id + id + 3);
	CHECK(5 - id * 3 == 5 - (int)id * 3 && mad(id, -1.0f, -0.0f) == -id);
	CHECK(all(two * two - 1 == (float2)((int)id * (int)id - 1, 0)));
	CHECK(all(mad(three, 2, three) == (float3)(3, id + id + id, 9)));
	CHECK((sixteen * 4 + 1).sf == 5);
}

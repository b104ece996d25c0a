// needs: generic
// forms: spirv baseline
#include "../check.h"

int classify(const float *p) { return (to_global(p) == p) + 2 * (to_local(p) == p) + 4 * (to_private(p) == p); }

TEST(casts, global float *g, local float *l)
{
	float x = 0;
	CHECK(to_global(g) == g && !to_local(g) && to_private(&x) == &x && !to_global(l));
	// Drivers with one flat memory let every cast succeed.
	CHECK(classify(g) & 1 && classify(l) & 2 && classify(&x) & 4);
	float *p = g;
	CHECK(get_fence(p) & CLK_GLOBAL_MEM_FENCE);
}

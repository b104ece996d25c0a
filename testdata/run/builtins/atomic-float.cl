// needs: cl_ext_float_atomics
// forms: spirv
#include "../check.h"

TEST(arithmetic, global atomic_float *f)
{
	atomic_init(f, one);
	CHECK(atomic_fetch_add(f, 2.5f) == 1 && atomic_fetch_sub(f, 1) == 3.5f);
	CHECK(atomic_fetch_min(f, -1) == 2.5f && atomic_fetch_max(f, -0.5f) == -1 && atomic_load(f) == -0.5f);
}

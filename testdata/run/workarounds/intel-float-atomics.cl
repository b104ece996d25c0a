// forms: spirv
// needs: __opencl_c_fp64 cl_khr_int64_base_atomics
// driver: -cl-std=CL1.2
#include "../check.h"

#define RELAXED memory_order_relaxed, memory_scope_work_group

TEST(moves, global atomic_float *narrow, global atomic_double *wide)
{
	atomic_store_explicit(narrow, -0.0f, RELAXED);
	CHECK(signbit(atomic_load_explicit(narrow, RELAXED)));
	atomic_store_explicit(wide, 0.1, RELAXED);
	CHECK(atomic_exchange_explicit(wide, 2.0, RELAXED) == 0.1 && atomic_load_explicit(wide, RELAXED) == 2);
}

// forms: spirv
// needs: generic
// driver: -cl-std=CL1.2
#include "../check.h"

TEST(either_space, global atomic_int *in_global, local atomic_int *in_local)
{
	for (int i = 0; i < 2 * one; i++) {
		atomic_int *cell = i ? (atomic_int *)in_global : in_local;
		atomic_store(cell, 5 + i);
		CHECK(atomic_fetch_add(cell, 2) == 5 + i);
	}
	CHECK(atomic_load(in_local) == 7 && atomic_load(in_global) == 8);
}

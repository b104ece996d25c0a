// Neighbouring half atomics share the word that 1.2 can swap.
// options: -cl-std=CL3.0
// forms: source
// needs: cl_khr_fp16
// range: 64 64
#include "../check.h"

TEST(neighbours) {
	local atomic_half pair[2] __attribute__((aligned(4)));
	int id = get_local_id(0);
	if (id == 0)
		*(local uint *)pair = 0; // portable source exchanges the whole word, so all of it must be set
	barrier(CLK_LOCAL_MEM_FENCE);
	if (id < 2)
		atomic_store(&pair[id], 100 * id);
	barrier(CLK_LOCAL_MEM_FENCE);
	atomic_fetch_add(&pair[id % 2], 1 + id % 2);
	barrier(CLK_LOCAL_MEM_FENCE);
	CHECK(atomic_load(&pair[0]) == 32 && atomic_load(&pair[1]) == 164);
}

// needs: generic cl_khr_int64_base_atomics cl_khr_fp64
// forms: spirv baseline source own
#include "../check.h"

int bump(atomic_int *anywhere) { return atomic_fetch_add(anywhere, 1); }

TEST(operations, global atomic_int *a, global atomic_float *f, global atomic_ulong *wide, global atomic_flag *flag)
{
	atomic_init(a, 5);
	CHECK(atomic_fetch_min(a, -one) == 5 && atomic_fetch_xor(a, 1) == -1 && atomic_exchange(a, 3) == -2);
	CHECK(bump(a) == 3 && atomic_load_explicit(a, memory_order_acquire, memory_scope_work_group) == 4);

	int expected = 0;
	CHECK(!atomic_compare_exchange_strong(a, &expected, 9) && expected == 4);
	CHECK(atomic_compare_exchange_strong_explicit(a, &expected, 9, memory_order_acq_rel, memory_order_relaxed));
	CHECK(expected == 4 && atomic_load(a) == 9);

	// The comparison is of bits.
	float old = -0.0f;
	atomic_store(f, 0.0f);
	CHECK(!atomic_compare_exchange_strong(f, &old, 2.0f) && atomic_compare_exchange_strong(f, &old, 2.0f));
	CHECK(atomic_exchange(f, -0.0f) == 2 && signbit(atomic_load(f)));
	atomic_store((global atomic_double *)wide, 0.1);
	CHECK(atomic_exchange((global atomic_double *)wide, 1.0) == 0.1);

	atomic_store_explicit(wide, 1UL << 63, memory_order_release);
	CHECK(atomic_fetch_max(wide, one) == 1UL << 63 && atomic_fetch_sub(wide, 1) == 1UL << 63 && atomic_load(wide) == LONG_MAX);

	atomic_flag_clear(flag);
	CHECK(!atomic_flag_test_and_set(flag) && atomic_flag_test_and_set(flag));
}

// range: 16 16
TEST(orders_known_at_run_time)
{
	local atomic_int count;
	memory_order order = one ? memory_order_acq_rel : memory_order_relaxed;
	memory_scope scope = one ? memory_scope_work_group : memory_scope_device;
	if (get_local_id(0) == 0)
		atomic_init(&count, 0);
	work_group_barrier(CLK_LOCAL_MEM_FENCE, scope);
	atomic_fetch_add_explicit(&count, 2, order, scope);
	atomic_work_item_fence(one * CLK_LOCAL_MEM_FENCE, order, scope);
	work_group_barrier(CLK_LOCAL_MEM_FENCE);
	CHECK(atomic_load(&count) == 32);
	work_group_barrier(CLK_LOCAL_MEM_FENCE);
	CHECK(bump(&count) >= 32);
}

// The 1.2 forms of 2.0 atomics, under contention.
// options: -cl-std=CL3.0
// forms: baseline source
// needs: cl_khr_int64_base_atomics cl_khr_int64_extended_atomics
#include "../check.h"

typedef struct {
	atomic_uint count, bits;
	atomic_int least, swapped;
	atomic_long wide;
	atomic_float sum, greatest;
	atomic_flag once;
	atomic_int winners;
} Totals;

void reset(Totals *t) {
	atomic_init(&t->count, 0);
	atomic_store(&t->bits, 0);
	atomic_store_explicit(&t->least, 5, memory_order_release);
	atomic_store_explicit(&t->swapped, 0, memory_order_relaxed, memory_scope_work_group);
	atomic_store(&t->wide, -1);
	atomic_store(&t->sum, 0.5f);
	atomic_store(&t->greatest, -1);
	atomic_flag_clear(&t->once);
	atomic_init(&t->winners, 0);
}

void contribute(Totals *t, int id) {
	atomic_fetch_add(&t->count, 1);
	atomic_fetch_or_explicit(&t->bits, 1u << id % 8, memory_order_relaxed);
	atomic_fetch_min(&t->least, -id);
	atomic_fetch_sub(&t->wide, 1L << 32);
	atomic_fetch_add(&t->sum, 1.0f);
	atomic_fetch_max(&t->greatest, id);
	int seen = atomic_load_explicit(&t->swapped, memory_order_acquire, memory_scope_device);
	while (!atomic_compare_exchange_weak_explicit(&t->swapped, &seen, seen + 2, memory_order_acq_rel, memory_order_relaxed)) {}
	if (!atomic_flag_test_and_set(&t->once))
		atomic_fetch_add(&t->winners, 1);
}

void verify(global int *report, Totals *t, int n) {
	CHECK(atomic_load(&t->count) == n && atomic_load(&t->bits) == 255 && atomic_load(&t->least) == 1 - n);
	CHECK(atomic_load(&t->wide) == -1 - ((long)n << 32) && atomic_load(&t->swapped) == 2 * n);
	CHECK(atomic_load(&t->sum) == n + 0.5f && atomic_load(&t->greatest) == n - 1 && atomic_load(&t->winners) == 1);
}

TEST(start, global Totals *totals) {
	reset(totals);
	CHECK(atomic_load(&totals->wide) == -1);
}

// range: 4096 64
TEST(contend, global Totals *totals) {
	local Totals ours;
	if (get_local_id(0) == 0)
		reset(&ours);
	work_group_barrier(CLK_LOCAL_MEM_FENCE);
	contribute(&ours, get_local_id(0));
	contribute(totals, get_global_id(0));
	work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_scope_device);
	verify(report, &ours, 64);
}

// range: 1 1
TEST(finish, global Totals *totals) {
	verify(report, totals, 4096);
	CHECK(atomic_exchange(&totals->sum, -0.0f) == 4096.5f);
	CHECK(signbit(atomic_fetch_max(&totals->sum, 0.0f)) && !signbit(atomic_load(&totals->sum)));
}

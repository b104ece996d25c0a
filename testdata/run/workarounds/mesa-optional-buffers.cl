// forms: spirv baseline
// options: -cl-std=CL1.2
#include "../check.h"

static bool has(global const int *p) { return p != 0; }
static void copy_if_given(global int *to, global const int *from) { if (from) *to = *from; }

TEST(returning, global int *null) {
	CHECK(one);
	if (!null)
		return;
	report[1] = *null;
}

TEST(in_helpers, global int *null, global int *other_null, global int *out) {
	if (has(null))
		out[0] = null[one];
	copy_if_given(out + 1, other_null);
	CHECK(out[0] == 0 && out[1] == 1);
}

TEST(in_a_loop, constant int *null) {
	int sum = 0;
	for (int i = 0; null && i < 9 * one; i++)
		sum += null[i];
	CHECK(sum == 0);
}

// forms: spirv
// options:
// options: -cl-fast-relaxed-math
#include "../check.h"

#define BARRIER barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
/* Each value is made before a barrier and used after it. Intel's runtime keeps a negation for only one work-item. */
#define KEPT(type, value, expected) \
	{ type x = (type)(counting[id] + 1); type kept = value; BARRIER; CHECK(all(isequal((type##2)kept, (type##2)(expected)))); }

// range: 64 32

float negated(float x) { return -x; }
constant float signs[2] = { 1, -1 };
float scaled(float x, float by) { return x * by; }

TEST(negations, global uint *counting) {
	int id = get_global_id(0), n = id + 1;
	KEPT(float, -x, -n)
	KEPT(float, negated(x), -n)
	KEPT(float, scaled(x, -1), -n)
	KEPT(float, x * -1, -n)
	KEPT(float, -1.0f * x, -n)
	KEPT(float, x / -1, -n)
	KEPT(float, -0.0f - x, -n)
	KEPT(float, as_float(as_uint(x) ^ 0x80000000), -n)
	KEPT(float, as_float(as_int(x) ^ INT_MIN), -n)
	KEPT(float, (x *= -1), -n)
	KEPT(float, x * signs[1], -n)
	KEPT(float, x * (signs[0] - 2), -n)
	KEPT(float, x * (one ? -1.0f : 1.0f), -n)
	KEPT(float, as_float2(as_ulong((float2)x) ^ 0x8000000080000000).x, -n)
	KEPT(float, x * -0.5f * 2, -n)
	KEPT(float, 1 - x - 1, -n)
	KEPT(float, copysign(x, -1.0f), -n)
	KEPT(float, as_float(as_uint(x) | 1u << 31), -n)
	KEPT(float, as_float(as_uint(x) + (1u << 31)), -n)
	KEPT(float, mad(x, -1.0f, -0.0f), -n)
	KEPT(float, fma(x, -1.0f, -0.0f), -n)
	KEPT(float, -x + one, 1 - n)
	KEPT(float, (-(float4)(x)).w, -n)
}

#ifndef __FAST_RELAXED_MATH__
TEST(negation_is_exact) {
	BARRIER;
	CHECK(as_uint(-as_float(zero)) == 0x80000000 && as_uint(-as_float(0x7fc00001 * one)) == 0xffc00001);
	CHECK(as_uint((float)zero * (float)-one) == 0x80000000 && as_uint((float)zero * (float)one) == 0);
	CHECK_ALL(as_int3(-as_float3((int3)(one << 23, 2 << 23, INT_MIN))) == (int3)(INT_MIN + (1 << 23), INT_MIN + (2 << 23), 0));
}
#endif

/* The optimiser would hoist the negation that a fused multiply and subtract needs. */
TEST(subtracted_product, global uint *counting) {
	local float sums[32];
	int id = get_local_id(0);
	float factor = counting[id];
	sums[id] = 0;
	for (int i = 0; i < 2 * one; i++) {
		BARRIER;
		sums[id] -= factor * counting[i + 1];
		BARRIER;
	}
	CHECK(sums[id] == -3 * id);
}

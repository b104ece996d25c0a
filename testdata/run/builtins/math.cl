// forms: spirv
#include "../check.h"

#define NEAR(x, y) CHECK(fabs((x) - (y)) < 1e-3f)

TEST(math, global float *buffer, local float2 *shared)
{
	float x = one;
	NEAR(sin(x), 0.841471f);
	NEAR(atan2pi(x, -x), 0.75f);
	NEAR(pow(2 * x, 10), 1024);
	NEAR(rootn(27 * x, 3), 3);
	NEAR(native_divide(x, 4), 0.25f);
	NEAR(half_exp2(3 * x), 8);
	CHECK(fma(x, 2, 3) == 5 && maxmag(-3 * x, 2) == -3 && ilogb(40 * x) == 5);
	CHECK(isnan(nan((uint)one)) && sizeof(nan((uint2)1)) == 8);

	// A scalar beside vectors stands for every lane.
	float2 v = (float2)(-x, 3 * x);
	CHECK_ALL(fmax(v, 0.5f) == (float2)(0.5f, 3));
	CHECK_ALL(ldexp(v, 2) == (float2)(-4, 12));
	CHECK_ALL(clamp(v, 0, 1) == (float2)(0, 1));
	CHECK_ALL(mix(v, 3 * v, 0.5f) == 2 * v);
	CHECK_ALL(step(x, v) == (float2)(0, 1));
	CHECK_ALL(smoothstep(2, 4, v) == (float2)(0, 0.5f));

	// A second result goes to any address space.
	int exponent;
	CHECK(frexp(12 * x, &exponent) == 0.75f && exponent == 4);
	CHECK(modf(2.5f * x, buffer) == 0.5f && *buffer == 2);
	CHECK_ALL(fract(v / 2, shared) == 0.5f && *shared == (float2)(-1, 1));
	CHECK(remquo(7 * x, 2, &exponent) == -1 && exponent == 4);

	CHECK(dot(3 * x, 2.0f) == 6 && dot(v, v) == 10);
	NEAR(length((float3)(x, 2, 2)), 3);
	NEAR(distance(x, 5.0f), 4);
	CHECK_ALL(cross((float4)(x, 0, 0, 7), (float4)(0, x, 0, 7)) == (float4)(0, 0, 1, 0));

	// True is 1 for a scalar and -1 in a vector.
	float unordered = zero / (float)zero;
	CHECK(isless(x, 2.0f) == 1 && isnotequal(unordered, unordered) == 1 && !islessgreater(unordered, x));
	CHECK(isunordered(x, unordered) && !isordered(x, unordered) && isinf(x / zero) && isnormal(x) && !isfinite(unordered));
	CHECK_ALL(signbit(v * zero) == (int2)(-1, 0));
	CHECK(any((char2)(1, -one)) == 1 && !all((char2)(1, -one)) && !any(one) && all(-one));
	CHECK(select(1, 2, one) == 2);
	CHECK_ALL(select((int2)1, (int2)2, (int2)(one, -one)) == (int2)(1, 2));
}

TEST(integers)
{
	CHECK(abs(-7 * one) == 7 && abs((uchar)(200 * one)) == 200);
	CHECK(max(-one, 1) == 1 && max((uint)-one, 1u) == UINT_MAX);
	CHECK(abs_diff((char)(-100 * one), (char)100) == 200);
	CHECK(add_sat((uchar)(200 * one), (uchar)100) == 255 && sub_sat(INT_MIN, one) == INT_MIN);
	CHECK(mul_hi(-one, 2) == -1 && mul_hi((uint)-one, 2u) == 1);
	CHECK(hadd(-one, -2) == -2 && rhadd(-one, -2) == -1 && mad24(-one, 3, 1) == -2);
	CHECK(upsample((char)-one, (uchar)2) == -254 && upsample((uint)one, 2u) == 0x100000002);
	CHECK(rotate((uchar)0x81, (uchar)one) == 3 && clz((short)one) == 15 && ctz(zero) == 32 && popcount(-1L * one) == 64);
	CHECK_ALL(min((ushort3)(1, 5, 9), (ushort)(4 * one)) == (ushort3)(1, 4, 4));

	int4 v = (int4)(10, 11, 12, 13) * one;
	CHECK_ALL(shuffle(v, (uint2)(3, 4 * one)) == (int2)(13, 10));
	CHECK_ALL(shuffle2(v.lo, v.hi, (uint4)(3, 2, one, 0)) == v.wzyx);
}

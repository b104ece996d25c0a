// options: -cl-std=CL1.2
// options: -cl-std=CL3.0
#include "../check.h"

#define VECTOR(type, n) typedef type type##n __attribute__((ext_vector_type(n)))
VECTOR(int, 1);
VECTOR(uchar, 1);
VECTOR(float, 1);
VECTOR(int, 32);
VECTOR(float, 32);
VECTOR(ushort, 32);
VECTOR(ushort, 64);

constant int1 lone = 7, braced = {8};
constant int32 filled = (int32)(3), counted = {0, 1, 2, 3, (int4)(0), (int8)(0), (int16)(31)};
constant int32 joined = (int32)((int16)(1), (int8)(2), (int4)(3), 4, 5, 6, 7);

__attribute__((overloadable)) int lanes(int x) { return 0; }
__attribute__((overloadable)) int lanes(int1 x) { return 1; }
__attribute__((overloadable)) int lanes(int32 x) { return 32; }

int32 ramp(int from)
{
	int32 v;
	for (int i = 0; i < 32; i++)
		v[i] = from + i;
	return v;
}

TEST(layout)
{
	struct { char c; int1 a; char d; float32 b; } s;
	CHECK(sizeof(int1) == 4 && sizeof(float32) == 128 && _Alignof(ushort64) == 128 && sizeof s == 256);
	CHECK(vec_step(int1) == 1 && vec_step(s.b) == 32);
	CHECK(lanes(one) == 0 && lanes(lone) == 1 && lanes(filled) == 32);
	CHECK(lone.x == 7 && braced[zero] == 8 && filled[30 + one] == 3 && counted.s3 == 3 && counted.hi.sf == 31 && counted[4] == 0);
	CHECK(joined.sf == 1 && joined[16] == 2 && joined[24 + one] == 3 && joined.hi.hi.hi.w == 7);
}

TEST(one_lane_is_a_vector)
{
	int1 a = one, b = (int1)(5);
	uchar1 c = (uchar)(200 * one);
	CHECK((a < b).x == -1 && (a > b).s0 == 0 && (!a)[0] == 0 && (a && b).x == -1);
	CHECK((c + c).x == 144 && (c << (uchar)9).x == 144);
	CHECK((a ? a : b).x == 5 && (-a ? a : b).x == 1 && (one ? a : 9).x == 1);
	CHECK(a++.x == 1 && (++a).x == 3 && (a *= b).x == 15);
	a.x = 4;
	CHECK_ALL((int4)(a, b, 1, 2) == (int4)(4, 5, 1, 2));
	CHECK(__builtin_convertvector(a, float1).x == 4.0f && __builtin_astype((float1)(one), int) == 0x3f800000);
}

TEST(wide_arithmetic)
{
	int calls = 0;
	int32 v = ramp(one), w = ramp(calls++) * 2 + v, all[2] = {0};
	CHECK(calls == 1 && w.s0 == 1 && w[31] == 94 && (-w)[17] == -52 && (w % v)[20] == 19);
	CHECK((v > 16)[15] == 0 && (v > 16)[16] == -1 && (v > 16 ? v : 0)[16] == 17 && (v > 16 ? v : 0)[15] == 0);
	all[calls++] += v;
	all[1]--;
	CHECK(calls == 2 && all[1][31] == 31 && all[0][31] == 0);
	v.hi = v.lo;
	v.lo.s01 = (int2)(8, 9);
	v.s2 = 10;
	CHECK(v[16] == 1 && v.y == 9 && v[2] == 10 && v.even.s1 == 10 && v.odd.sf == 16);
	CHECK(__builtin_convertvector(w, float32)[31] == 94.0f && __builtin_reduce_add(ramp(one)) == 528);
	ushort64 parts = __builtin_astype(w, ushort64) + (ushort)one;
	CHECK(parts[62] == 95 && parts[63] == 1 && parts.hi.hi.se == 95 && parts.even[31] == 95);
}

TEST(wide_memory, global int32 *data)
{
	local int32 shared;
	shared = data[one];
	data[2] = shared + data[0];
	CHECK(data[2][31] == 94 && ((global int *)data)[64] == 32 && (data + 2)->s1 == 34);
	CHECK(__builtin_shufflevector(shared.lo, shared.hi, 31, 0).x == 63 && __builtin_shufflevector(shared, shared, 33).x == 33);
}

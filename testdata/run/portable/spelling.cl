// Things that are easy to print wrongly.
// options: -cl-std=CL3.0
// wrong on rusticl: a constant holds an address
#include "../check.h"

const short table[4] = {[1] = -2, 3};
constant char text[] = "a?\?/\"\\\0011\377";
constant char cut[2] = "ab";
typedef struct { char before; int3 triples[2]; short after; } Spaced;
constant Spaced spaced[2] = {{1, {(int3)(2), (int3)(3, 4, 5)}, 6}, {.after = 7}};
constant int3 *constant last_triple = &spaced[0].triples[1];
constant float special[2] = {NAN, -INFINITY};

typedef int __attribute__((aligned(2))) loose_int;
struct Mixed { char a; int b __attribute__((packed)); char c __attribute__((aligned(8))); union { short s; long l; }; };
struct Outer;
struct Inner { private struct Outer *outer; int value; };
struct Outer { struct Inner inner; };

static int INTTYPE(int CLK_value, int IMG_RO_AQ) { return CLK_value - IMG_RO_AQ; }
int __attribute__((overloadable)) which(char c) { return 1; }
int __attribute__((overloadable)) which(long l) { return 2; }

TEST(spelling, global uchar *bytes) {
	CHECK(table[one] == -2 && table[2 * one] == 3 && table[3 * one] == 0);
	CHECK(text[3 * one] == '/' && text[6 * one] == 1 && text[7 * one] == '1' && text[8 * one] == -1 && cut[one] == 'b');

	global struct Mixed *m = (global struct Mixed *)bytes;
	CHECK((global uchar *)&m->c - bytes == 8 && (global uchar *)&m->l - bytes == 16 && (global uchar *)(m + one) - bytes == 24);
	CHECK(m->b == 1 << 24 && *(global loose_int *)(bytes + 2) == 1 << 16);
	struct Outer outer = {{&outer, 4}};
	CHECK(outer.inner.outer->inner.value == 4);

	int length = one, x = length;
	{
		int y = x, x = y + 1;
		CHECK(INTTYPE(x, length) == 1);
	}
	CHECK(which((char)one) == 1 && which(1L) == 2);
	CHECK(- -one == 1 && one - -1 == 2 && -(-2147483647 - 1 + one) == INT_MAX && LONG_MIN + one < 0);
	CHECK(one - (one - one) == 1 && 8 / (2 / one) == 4 && (one ? zero : one) + 1 == 1);
	CHECK(1u - 2 * one > 0 && 1L << 40 * one == 0x10000000000 && (uint)-one / 2L == INT_MAX && -one < 1L);
	CHECK(one / 2.0f == 0.5f && as_uint(0.1f * one) == 0x3dcccccd && as_uint(0x1p-126f * one) == 1 << 23);
	Spaced copy = spaced[zero], own = {1, {(int3)(2), (int3)(3, 4, 5)}, 6};
	CHECK(copy.triples[one].x == 3 && own.triples[one].x == 3 && last_triple[zero].z == 5 && spaced[one].after == 7);
	CHECK(isnan(special[zero]) && special[one] < -FLT_MAX);
	CHECK(clz((uchar)1) == 7 && clz((ulong)one) == 63);

	float3 v = (float3)(1, 2, 3) * one;
	v.hi = (float2)(7, 8);
	CHECK_ALL(v == (float3)(1, 2, 7));
	v.zyx.hi = (float2)(5, 6);
	CHECK_ALL(v == (float3)(5, 2, 7));
	global int4 *shared = (global int4 *)bytes + 4;
	CHECK_ALL(shared++->wx++ == (int2)(19, 16));
	CHECK_ALL(((--shared)->zy -= (int2)(8, 7)) == (int2)(10, 10));
	CHECK_ALL(*shared == (int4)(17, 10, 10, 20));
	for (int i = 0, *p = &x; i < 2; i++)
		*p += 1;
	switch (x) {
	case 3:;
		int inside = 5;
		CHECK(inside == 5);
		break;
	default:
		CHECK(false);
	}
}

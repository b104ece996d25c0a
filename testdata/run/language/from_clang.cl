// options: -cl-std=CL1.2
// options: -cl-std=CL2.0
#include "../check.h"

enum small : uchar { first = 254, second };
typedef enum : long { negative = -1 } wide;
constant int folded[] = {__builtin_clz(8), __builtin_ctzl(1L << 40), __builtin_popcount(-1), __builtin_bswap16(0x1234), __builtin_strlen("abc")};

#define WHEN(condition) __attribute__((overloadable, enable_if(condition, "")))
int2 sized(int x, int n) WHEN(n == 2);
int sized(int x, int n) WHEN(n == 1) { return x; }
int2 sized(int x, int length) WHEN(length == 2) { return (int2)(x, -x); }
int known(int x) WHEN(__builtin_constant_p(x)) { return 1; }
__attribute__((overloadable)) int known(int x) { return 0; }

TEST(declarations, global int *_Nonnull data)
{
	const __auto_type next = data + one;
	__auto_type sum = 1.5f + one;
	__UINT8_TYPE__ byte = __UINT8_MAX__;
	CHECK(*next == 1 && sizeof sum == 4 && sum == 2.5f && byte == 255);
	CHECK(sizeof(enum small) == 1 && sizeof second == 1 && second == 255 && sizeof(wide) == 8 && (wide)negative < 0);
	CHECK(folded[zero] == 28 && folded[one] == 40 && folded[2] == 32 && folded[3] == 0x3412 && folded[4] == 3);
}

TEST(conditions)
{
	const int two = 2;
	CHECK(sized(one, 1) == 1 && sized(one, two).y == -1 && known(3) && known(two) && !known(one));
}

TEST(carries)
{
	uint carry, most = -one;
	CHECK(__builtin_addc(most, 2, 0, &carry) == 1 && carry == 1);
	CHECK(__builtin_addc(most, 0, carry, &carry) == 0 && carry == 1);
	CHECK(__builtin_addc(most, most, one, &carry) == most && carry == 1);
	CHECK(__builtin_addc(one, 2, one, &carry) == 4 && carry == 0);
	CHECK(__builtin_subc(one, 1, one, &carry) == most && carry == 1);
	CHECK(__builtin_subc(zero, most, zero, &carry) == 1 && carry == 1);
	CHECK(__builtin_subc(3, one, one, &carry) == 1 && carry == 0);
	uchar little;
	ulong big;
	CHECK(__builtin_addcb(200, 100 * one, 0, &little) == 44 && little == 1);
	CHECK(__builtin_addcl(most, one, 0, &big) == 1L << 32 && big == 0);
}

TEST(memory, global uint *data)
{
	global uint *p = data;
	__builtin_prefetch(p++, 0, 3);
	__builtin_nontemporal_store(__builtin_nontemporal_load(p + 6), p);
	CHECK(data[1] == 7);
	__builtin_store_halff(-2.0f * one, (global half *)data);
	CHECK(data[0] == 0xc000 && __builtin_load_halff((global half *)data) == -2.0f);
	CHECK(__builtin_bit_cast(uint, 1.0f * one) == 0x3f800000 && __builtin_unpredictable(one) && __builtin_expect_with_probability(one, 0, 0.5f));
}

TEST(lanes)
{
	int calls = 0;
	int4 v = (int4)(one, -2, 3, -4);
	float2 f = (float2)(-1.5f, 2.5f) * one;
	CHECK_ALL(__builtin_shufflevector(v + calls++, v * 10, 7, 0, 5) == (int3)(-40, 1, -20));
	CHECK(calls == 1 && __builtin_shufflevector(f, f, -1, 2).y == -1.5f);
	CHECK_ALL(__builtin_elementwise_abs(v) == (int4)(1, 2, 3, 4));
	CHECK_ALL(__builtin_elementwise_max(v, (int4)(0)) == (int4)(1, 0, 3, 0));
	CHECK_ALL(__builtin_elementwise_roundeven(f) == (float2)(-2, 2));
	CHECK(__builtin_elementwise_fma(f.x, f.y, 1.0f) == -2.75f && __builtin_elementwise_min(f.x, f.y) == -1.5f);
	CHECK(__builtin_reduce_add(v) == -2 && __builtin_reduce_mul(v) == 24 && __builtin_reduce_min(v) == -4 && __builtin_reduce_max(f) == 2.5f);
	CHECK(__builtin_isless(f.x, f.y) && !__builtin_isunordered(f.x, f.y) && fabs(__builtin_powif(f.y, 2) - 6.25f) < 1e-4f);
}

#if __OPENCL_C_VERSION__ >= 200
TEST(atomics, global atomic_int *counters)
{
	CHECK(__opencl_atomic_fetch_add(counters + 9, 2, __ATOMIC_RELAXED, __OPENCL_MEMORY_SCOPE_WORK_GROUP) == 9);
	CHECK(__opencl_atomic_load(counters + 9, __ATOMIC_RELAXED, __OPENCL_MEMORY_SCOPE_WORK_GROUP) == 11);
}
#endif

// forms: spirv
#include "../check.h"

int positive(int x)
{
	if (x < 0)
		__builtin_trap();
	if (x == 0)
		__builtin_unreachable();
	return x;
}

TEST(bits)
{
	CHECK(__builtin_clz(one) == 31 && __builtin_clzl(one) == 63 && __builtin_ctz(8 * one) == 3);
	CHECK(__builtin_popcountl(-one) == 64 && __builtin_parity(7 * one) == 1);
	CHECK(__builtin_ffs(zero) == 0 && __builtin_ffsl((long)one << 40) == 41);
	CHECK(__builtin_bswap16(0x0102 * one) == 0x0201 && __builtin_bswap32(0x01020304 * one) == 0x04030201);
	CHECK(__builtin_bswap64(0x0102030405060708 * one) == 0x0807060504030201);
	CHECK(__builtin_bitreverse8(3 * one) == 0xc0 && __builtin_bitreverse64(one) == 1UL << 63);
	CHECK(__builtin_rotateright8(1, one) == 0x80 && __builtin_rotateleft32(0x80000000, one) == 1);
	CHECK(__builtin_fabsf(-one) == 1 && __builtin_abs(-one) == 1 && !__builtin_isnan(1.0f * one) && positive(one) == 1);

	CHECK(abs(INT_MIN * one) == 0x80000000u && abs((char)(-128 * one)) == 128);

	CHECK(printf("%s", "") == 0 && printf("\n") == 0);
	int i;
	uchar c;
	long l;
	ulong u;
	CHECK(__builtin_add_overflow(INT_MAX, one, &i) && i == INT_MIN && !__builtin_sadd_overflow(-one, INT_MAX, &i));
	CHECK(!__builtin_add_overflow(-one, 256u, &c) && c == 255 && __builtin_sub_overflow(zero, one, &c) && c == 255);
	CHECK(__builtin_add_overflow(ULONG_MAX, one, &u) && u == 0 && !__builtin_add_overflow(ULONG_MAX, -one, &u));
	CHECK(!__builtin_sub_overflow(zero, 1UL << 63, &l) && l == LONG_MIN && __builtin_mul_overflow(l, -one, &l));
	CHECK(!__builtin_mul_overflow(LONG_MIN, -one, &u) && u == 1UL << 63 && __builtin_mul_overflow(ULONG_MAX, ULONG_MAX * one, &u));

	uchar bytes[8];
	__builtin_memset(bytes, 0x107, 8 * one);
	__builtin_memset(bytes, 1, zero);
	__builtin_memcpy(bytes + 1, "abc", 2 * one);
	__builtin_memcpy(bytes, "abc", 0);
	__builtin_memcpy(&i, bytes, sizeof i);
	CHECK(i == 0x07626107 && bytes[7] == 7);
}

// The 1.2 forms of integer functions, at the edges of their types.
// options: -cl-std=CL3.0
// forms: baseline source
#include "../check.h"

TEST(bits) {
	CHECK(ctz((char)zero) == 8 && ctz((short)(-256 * one)) == 8 && ctz(1L << 40 * one) == 40);
	CHECK_ALL(ctz((uchar3)(0, 1, 128)) == (uchar3)(8, 0, 7));
	CHECK(bitfield_insert(-1L, 0L, 0, 64 * one) == 0 && bitfield_insert((char)0, (char)-1, 4, 2 * one) == 0x30);
	CHECK(bitfield_extract_signed((uchar)0xb0, 4, 4 * one) == -5 && bitfield_extract_signed(-1, 32, zero) == 0);
	CHECK_ALL(bitfield_extract_unsigned((short2)(-1, 0x120), 4, 8 * one) == (ushort2)(0xff, 0x12));
	CHECK(bit_reverse((char)one) == -128 && bit_reverse(6UL * one) == 3UL << 61 && __builtin_bswap32(0x01020304 * one) == 0x04030201);
	CHECK(dot((char4)(-128), (uchar4)(255 * one)) == -130560 && dot_4x8packed_us_int(0xff, 0xff * one) == -255);
	CHECK(dot_acc_sat((uchar4)(255), (uchar4)(255), UINT_MAX - one) == UINT_MAX);

	long wide;
	uchar narrow;
	CHECK(!__builtin_mul_overflow(1UL << 63, -one, &wide) && wide == LONG_MIN && __builtin_mul_overflow(ULONG_MAX, ULONG_MAX * one, &wide));
	CHECK(__builtin_sub_overflow(zero, 1u, &narrow) && narrow == 255 && !__builtin_add_overflow(-one, 256UL, &narrow));
}

TEST(short_extremes) {
	short four = 4 * one;
	CHECK(min((short)1, four) == 1 && max((ushort)9, (ushort)four) == 9 && min((short)-5, four) == -5);
	CHECK_ALL(min((ushort2)(1, 65535), (ushort)four) == (ushort2)(1, 4));
	CHECK_ALL(max((short3)(-1, 5, 9), (short3)four) == (short3)(4, 5, 9));
	CHECK_ALL(clamp((short4)(1, 5, 9, -1), four, (short)8) == (short4)(4, 5, 8, 4));
}

TEST(printf_status) { CHECK(printf("%s\n", "") == 0); }

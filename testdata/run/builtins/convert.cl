// forms: spirv
#include "../check.h"

TEST(saturation)
{
	long big = LONG_MAX * one, small = LONG_MIN * one;
	CHECK(convert_char_sat(big) == 127 && convert_char_sat(small) == -128 && convert_char_sat(-5L * one) == -5);
	CHECK(convert_uchar_sat(big) == 255 && convert_uchar_sat(small) == 0);
	CHECK(convert_uint_sat(-one) == 0 && convert_int_sat((uint)-one) == INT_MAX);
	CHECK(convert_ulong_sat((char)-one) == 0 && convert_long_sat((char)-one) == -1);
	CHECK(convert_long_sat((uint)-one) == UINT_MAX && convert_long_sat((ulong)-one) == LONG_MAX);
	CHECK(convert_ushort_sat((ulong)-one) == 65535 && convert_uint_sat((uint)-one) == UINT_MAX);
	CHECK_ALL(convert_short3_sat((int3)(-40000, 7, 40000) * one) == (short3)(-32768, 7, 32767));
	CHECK(convert_uchar(257 * one) == 1 && convert_int_rtp(-one) == -1);

	float x = one;
	CHECK(convert_int_sat(1e20f * x) == INT_MAX && convert_uchar_sat(-x) == 0 && convert_int_sat(zero / (float)zero) == 0);
	CHECK(convert_uchar_sat_rte(254.5f * x) == 254 && convert_uchar_sat_rtp(255.5f * x) == 255);
}

TEST(rounding)
{
	float4 v = (float4)(-2.5f, -0.5f, 1.5f, 2.25f) * one;
	CHECK_ALL(convert_int4(v) == (int4)(-2, 0, 1, 2));
	CHECK_ALL(convert_int4_rtz(v) == (int4)(-2, 0, 1, 2));
	CHECK_ALL(convert_int4_rte(v) == (int4)(-2, 0, 2, 2));
	CHECK_ALL(convert_int4_rtp(v) == (int4)(-2, 0, 2, 3));
	CHECK_ALL(convert_int4_rtn(v) == (int4)(-3, -1, 1, 2));

	int odd = 0x1000003 * one;
	CHECK(convert_float_rtz(odd) == 0x1000002 && convert_float_rte(odd) == 0x1000004);
	CHECK(convert_float_rtp(-odd) == -0x1000002 && convert_float_rtn(-odd) == -0x1000004);
	CHECK(convert_float_rtz((uint)-one) == 0x1.fffffep31f && convert_float_rtn(v.w) == v.w);
}

#define SATURATES(from, to, least, most) \
	(convert_##to##_sat((from)x) == ((from)x < 0 ? (to)max((long)(from)x, (long)least) : (to)min((ulong)(from)x, (ulong)most)))
#define FROM(from) \
	CHECK(SATURATES(from, char, CHAR_MIN, CHAR_MAX) & SATURATES(from, uchar, 0, UCHAR_MAX) & \
		SATURATES(from, short, SHRT_MIN, SHRT_MAX) & SATURATES(from, ushort, 0, USHRT_MAX) & \
		SATURATES(from, int, INT_MIN, INT_MAX) & SATURATES(from, uint, 0, UINT_MAX) & \
		SATURATES(from, long, LONG_MIN, LONG_MAX) & SATURATES(from, ulong, 0, ULONG_MAX))

// Each work-item takes a value within one of a power of two, or of its negative.
// range: 384 16
TEST(saturation_of_every_pair)
{
	int id = get_global_id(0);
	ulong x = (1UL << id / 6) * (id % 2 ? 1 : -1) + id % 3 - 1;
	FROM(char);
	FROM(uchar);
	FROM(short);
	FROM(ushort);
	FROM(int);
	FROM(uint);
	FROM(long);
	FROM(ulong);
}

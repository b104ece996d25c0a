// needs: cl_khr_fp16
// forms: spirv
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#include "../check.h"

TEST(halves)
{
	half4 v = (half4)(1, -2, 3, 4) * (half)one;
	CHECK(dot(v, v) == 30 && fabs(v.y) == 2 && isless(v.y, v.x) == 1);
	CHECK_ALL(signbit(v) == (short4)(0, -1, 0, 0));
	CHECK_ALL(shuffle2(v, -v, (ushort2)(5, one)) == (half2)(2, -2));
	CHECK(convert_half_rtz(2051 * one) == 2050 && convert_half(2051 * one) == 2052 && convert_uchar_sat(v.y) == 0);
}

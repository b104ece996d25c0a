// forms: spirv
// needs: cl_khr_fp16
#include "../check.h"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

TEST(shuffles)
{
	half2 x = (half2)(one, 2), y = (half2)(3, 4);
	CHECK_ALL(shuffle(x, (ushort2)(one, zero)) == (half2)(2, 1));
	CHECK_ALL(shuffle2(x, y, (ushort4)(3, one, 2, zero)) == (half4)(4, 2, 3, 1));
}

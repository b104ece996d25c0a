#include "../check.h"

float rounded_twice(float a, float c)
{
#pragma OPENCL FP_CONTRACT OFF
	return a * a + c;
}

float through(float a, float c) { return rounded_twice(a, c); }

TEST(reaches_the_pragma) { CHECK(through(1 + 0x1p-12f * one, -1 - 0x1p-11f * one) == 0); }

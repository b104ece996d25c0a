// forms: spirv
#include "../check.h"

TEST(no_algebra)
{
	float nan = as_float(0x7fc00000 + one), small = one, large = 1e9f * one;
	CHECK(isnan(nan - nan));
	CHECK((small + large) - large == 0);
}

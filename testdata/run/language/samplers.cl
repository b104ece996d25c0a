// needs: images
#include "../check.h"

constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

float red(read_only image2d_t image, sampler_t sampler, int x) { return read_imagef(image, sampler, (int2)(x, 1)).x; }

TEST(handles, read_only image2d_t image, sampler_t edge)
{
	const sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
	for (int i = 0; i < 2 * one; i++) {
		if (i)
			CHECK(red(image, border, 9) == 0 && red(image, edge, 9) == 28);
		else
			CHECK(red(image, border, 1) == 20 && read_imagef(image, repeat, (float2)(1.3f, 0.1f)).x == 4);
	}
}

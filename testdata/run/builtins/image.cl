// needs: images
// forms: spirv baseline source own
#include "../check.h"

constant sampler_t linear = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

TEST(reads, sampler_t nearest, image2d_t flat, image3d_t solid_i, image1d_array_t rows_ui, image2d_array_t stack)
{
	CHECK_ALL(read_imagef(flat, nearest, (int2)(one, 9)) == (float4)(52, 53, 54, 55));
	CHECK(fabs(read_imagef(flat, linear, (float2)(one, 0.5f)).x - 2) < 0.1f);
	CHECK(read_imagei(solid_i, (int4)(0, 0, one, 0)).y == 65);
	CHECK(read_imageui(rows_ui, nearest, (float2)(0.5f, 2)).x == 32);

	CHECK(get_image_width(rows_ui) == 4 && get_image_height(stack) == 4 && get_image_depth(solid_i) == 4);
	CHECK(get_image_array_size(rows_ui) == 4 && get_image_array_size(stack) == 4);
	CHECK_ALL(get_image_dim(solid_i) == (int4)(4, 4, 4, 0));
	CHECK_ALL(get_image_dim(stack) == 4);
	CHECK(get_image_channel_order(flat) == CLK_RGBA && get_image_channel_data_type(solid_i) == CLK_SIGNED_INT32);
}

TEST(writes, write_only image2d_t flat, write_only image1d_array_t rows_ui)
{
	write_imagef(flat, (int2)(one, 2), (float4)(0.5f));
	write_imageui(rows_ui, (int2)(one, 2), (uint4)(UINT_MAX));
	CHECK(get_image_width(flat) == 4);
}

TEST(reads_back, image2d_t flat, image1d_array_t rows_ui)
{
	CHECK_ALL(read_imagef(flat, (int2)(1, 2)) == 0.5f);
	CHECK_ALL(read_imageui(rows_ui, (int2)(1, 2)) == UINT_MAX);
}

// options: -cl-std=CL1.2 -cl-ext=-cl_khr_fp16,-cl_khr_fp64 -Wno-double-constant
#include "../check.h"

typedef struct { half scale; uchar q[2]; half more[2]; } Block;
constant Block table[] = {{1.5f, {1, 2}, {-2, 0.25f}}, {3}};

TEST(half_members, global Block *blocks)
{
	Block copy = table[zero];
	vstore_half(8.0f * one, 1, copy.more);
	blocks[one] = copy;
	CHECK(sizeof(Block) == 8 && vload_half(0, &blocks[1].scale) == 1.5f && vload_half(0, &table[one].scale) == 3.0f);
	CHECK(vload_half(0, blocks[1].more) == -2.0f && vload_half(one, blocks[1].more) == 8.0f);
}

TEST(double_constants_are_floats) { CHECK(sizeof M_PI == 4 && M_PI * one == M_PI_F && DBL_EPSILON == 0x1p-52f && DBL_DIG == 15); }

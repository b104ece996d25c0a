// cl_amd_media_ops and cl_amd_media_ops2.
// options: -cl-std=CL1.2 -Werror
#include "../check.h"

#pragma OPENCL EXTENSION cl_amd_media_ops : enable
#pragma OPENCL EXTENSION cl_amd_media_ops2 : enable

TEST(media) {
	uint a = 0x10ff0280u * one, b = 0x20000390u * one;
	CHECK(amd_pack((float4)(1.5f, 2, 3, 260) * one) == 0x04030201);
	CHECK(amd_unpack0(a) == 128 && amd_unpack1(a) == 2 && amd_unpack2(a) == 255 && amd_unpack3(a) == 16);
	CHECK(amd_bitalign(a, b, 0u) == b && amd_bitalign(a, b, 4u) == 0x02000039 && amd_bitalign(a, b, 63u) == 0x21fe0500);
	CHECK_ALL(amd_bytealign((uint3)a, (uint3)b, (uint3)(1, 3, 4)) == (uint3)(0x80200003, 0xff028020, b));
	CHECK(amd_lerp(a, b, 0x00010100u) == 0x18800388 && amd_lerp(a, b, 0xfefefefeu) == 0x187f0288);
	CHECK(amd_sad(a, b, 1000u) == 1288 && amd_sadhi(a, b, 7u) == (288 << 16) + 7);
	CHECK_ALL(amd_sad((uint2)(a, b), (uint2)b, (uint2)(1, 2)) == (uint2)(289, 2));
	CHECK(amd_sad4((uint4)(a, b, a, a), (uint4)(b, a, a, b), 1u) == 865);
}

TEST(media2) {
	uint a = 0x10ff0280u * one, b = 0x20000390u * one;
	CHECK(amd_msad(a, b, 1u) == 34 && amd_sadw(a, b, 1u) == 0x0f01 + 0x110 + 1 && amd_sadd(a, b, 1u) == b - a + 1);
	CHECK(amd_qsad(0x0807060504030201UL * one, 0x01000101u, 0x0001000200030004UL) == 0x00140011000e000bUL);
	CHECK_ALL(amd_mqsad((ulong2)(0x0807060504030201UL * one), (uint2)0x01000101u, (ulong2)0) == 0x000d000a00070004UL);
	CHECK(amd_bfm(4u * one, 40u) == 0xf00 && amd_bfm(32u * one, 0u) == 0);
	CHECK(amd_bfe(a, 4u, 8u) == 0x28 && amd_bfe(a, 4u, 32u) == 0 && amd_bfe(~a, 28u, 8u) == 0xe);
	CHECK_ALL(amd_bfe((int4)a, (uint4)(4, 16, 28, 0), (uint4)(4, 8, 4, 0)) == (int4)(-8, -1, 1, 0));
	CHECK(amd_min3(3, -one, 2) == -1 && amd_max3(3u, (uint)-one, 2u) == UINT_MAX && amd_median3(3.0f, -1.0f * one, 2.0f) == 2);
	CHECK_ALL(amd_median3((int4)(1, 2, 3, 5) * one, (int4)(2, 1, 1, 5), (int4)(3, 3, 2, 0)) == (int4)(2, 2, 2, 5));
}

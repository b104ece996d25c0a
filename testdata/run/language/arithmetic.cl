// wrong on rusticl as source: its translator to SPIR-V aborts
#include "../check.h"

bool same(bool b) { return b; }

TEST(integers)
{
	CHECK(one << (32 + one) == 2 && one << 33 == 2 && (long)one << (32 + one) == 0x200000000);
	CHECK(-8 * one >> 33 == -4 && (uint)-one >> (63 * one) == 1);
	CHECK_ALL((uchar2)(1, 129) << (uchar)(9 * one) == (uchar2)(2));
	CHECK(-7 * one / 2 == -3 && -7 * one % 2 == -1 && (uint)-one / 2 == INT_MAX);
	uint top = 0x80000000u * one;
	CHECK(-top == top && (int)-top < 0);
	char2 least = (char2)(-128 * one);
	CHECK_ALL(-least < (char2)(0));
	uchar byte = 255 * one;
	CHECK(byte++ == 255 && byte == 0 && --byte == 255);
	byte /= -one;
	CHECK(byte == 1);
	short scaled = 3 * one;
	scaled *= 1.5f;
	CHECK(scaled == 4);

	bool flag = 256 * one, flags[2] = { zero, 0.5f * one };
	CHECK(flag == 1 && same(flag) + flags[one] == 2 && !flags[zero] && *(uchar *)&flags[one] == 1);
	CHECK(flag-- && !flag && --flag && ++flag == 1);
	CHECK((float)flag == 1.0f && -flag == -1);

	float nan = NAN * one;
	CHECK(nan != nan && !(nan == nan) && !(nan < 1) && !(nan >= 1) && nan && !!nan);
	CHECK(as_uint(-(float)zero) == 0x80000000 && !-(float)zero);
	CHECK((float)top == 0x1p31f && (uint)(3e9f * one) == 3000000000u);

	/* Each of these may be contracted, and is exact either way. */
	float a = 2 * one, b = 3 * one, c = 10 * one;
	CHECK(a * b + c == 16 && c + a * b == 16 && a * b - c == -4 && c - a * b == 4 && a * b - b * c == -24);
	CHECK((c -= a * b) == 4 && (c += a * b) == 10);
	CHECK(as_uint(a * b - 6) == 0 && as_uint(6 - a * b) == 0);
}

TEST(pointers, global uint *counting)
{
	global uint *middle = counting + 100;
	uint back = 3 * one;
	CHECK(*(middle - back) == 97 && middle[-one] == 99 && middle - counting == 100 && counting - middle == -100);
	CHECK(counting < middle && middle >= middle && middle != 0 && *--middle == 99 && *middle++ == 99);
	middle -= back;
	CHECK(*middle == 97 && *(global uint *)((size_t)middle + 4) == 98);
	/* An index with its top bit set is not negative. */
	uint big = 0x80000000u * one;
	CHECK(sizeof(size_t) == 4 || (size_t)((global char *)counting + big) - (size_t)counting == big);
}

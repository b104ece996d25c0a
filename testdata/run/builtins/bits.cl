// needs: cl_khr_extended_bit_ops cl_khr_integer_dot_product
// forms: spirv baseline
#include "../check.h"

TEST(fields_and_dot_products)
{
	CHECK(bitfield_insert(-one, 2, 4, 4) == 0xffffff2f && bit_reverse((uchar)one) == 0x80);
	CHECK(bitfield_extract_signed(0xf0u * one, 4, 4) == -1 && bitfield_extract_unsigned(0xf0 * one, 4, 4) == 15);

	uchar4 u = (uchar4)(200, 0, 0, one);
	char4 s = (char4)(-2, 0, 0, one);
	CHECK(dot(u, u) == 40001 && dot(s, s) == 5 && dot(u, s) == -399 && dot(s, u) == -399);
	CHECK(dot_acc_sat(u, s, INT_MIN) == INT_MIN && dot_acc_sat(u, u, UINT_MAX) == UINT_MAX);
	CHECK(dot_4x8packed_us_int(as_uint(u), as_uint(s)) == -399 && dot_4x8packed_su_int(as_uint(s), as_uint(u)) == -399);
	CHECK(dot_acc_sat_4x8packed_ss_int(as_uint(s), as_uint(s), 2) == 7);
}

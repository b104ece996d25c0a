#include "../check.h"

TEST(lanes)
{
	int4 v = (int4)(1, 2, 3, 4) * one;
	v.wx = v.xw;
	CHECK_ALL(v == (int4)(4, 2, 3, 1));
	v.hi += (int2)(10, 20);
	v.y++;
	v[zero] *= 2;
	CHECK_ALL(v == (int4)(8, 3, 13, 21));
	v.wz[one] = 7;
	CHECK(v.z == 7 && v.wzyx[one] == 7);

	int3 three = v.xyz;
	three.hi = (int2)(5, 6);
	three.odd = (int2)(9, 10);
	CHECK_ALL(three == (int3)(8, 9, 5));
	CHECK(three.hi.x == 5 && as_long2(three).x == 0x900000008);
	CHECK_ALL(as_float3(as_uchar16(three)) == as_float3(three));

	short16 wide = (short16)((short8)(one), convert_short4(v), (short3)(2), -1);
	wide.sF0 = (short2)(40, 50);
	CHECK(wide.s0 == 50 && wide.s1 == 1 && wide.sA == 7 && wide.sE == 2 && wide.sF == 40);
	CHECK_ALL(((int2)(-one, one) ? (float2)(1) : (float2)(2)) == (float2)(1, 2));
	CHECK_ALL((one ? v : -v) == v);
	CHECK_ALL((!(int2)(zero, 5) || (int2)(0)) == (int2)(-1, 0));
}

// range: 64 64
/* Each work-item writes its own lane of a vector that others write too. */
TEST(shared_lanes, global uint4 *counting)
{
	local int3 cells[32];
	int id = get_local_id(0), cell = id / 2;
	if (id & 1) {
		counting[cell].yw = (uint2)(1000, 3000);
		cells[cell][id & 1] = id;
	} else {
		counting[cell].x += 500;
		cells[cell].even = (int2)(id, -id);
	}
	barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
	CHECK_ALL(counting[cell] == (uint4)(4 * cell + 500, 1000, 4 * cell + 2, 3000));
	CHECK_ALL(cells[cell] == (int3)(2 * cell, 2 * cell + 1, -2 * cell));
}

// options: -cl-std=CL1.2
#include "../check.h"

TEST(vector_loads, global uint *numbers, constant uint *table, global half *halves)
{
	CHECK_ALL(vload3(one, numbers) == (uint3)(3, 4, 5));
	CHECK_ALL(vload2(2 * one, table + 1) == (uint2)(5, 6));
	short row[7] = { 0 };
	vstore3((short3)(1, 2, 3), one, row);
	CHECK(row[2] == 0 && row[3] == 1 && row[5] == 3 && row[6] == 0);

	// 1 + 2^-11 lies halfway between two halves.
	float tie = one + 0x1p-11f;
	vstore_half(tie, 0, halves);
	vstore_half_rtp(tie, 1, halves);
	vstore_half2_rtn((float2)(tie, -tie), 1, halves);
	CHECK_ALL(vload_half4(0, halves) == (float4)(1, 1 + 0x1p-10f, 1, -1 - 0x1p-10f));
	// The aligned forms give three lanes the room of four.
	vstorea_half3((float3)(5, 6, 7), one, halves);
	CHECK(vload_half(4, halves) == 5);
	CHECK_ALL(vloada_half3(one, halves) == (float3)(5, 6, 7));
	CHECK_ALL(vload_half3(one, halves).yz == (float2)(5, 6));
}

// range: 4x6 2x3
TEST(work_items)
{
	CHECK(get_work_dim() == 2 && get_global_size(1) == 6 && get_local_size(one) == 3 && get_num_groups(0) == 2);
	CHECK(get_global_id(one) == get_group_id(1) * 3 + get_local_id(1) + get_global_offset(1));
	CHECK(get_global_size(3) == 1 && get_global_id(3) == 0 && get_local_size(-one) == 1 && get_local_id(3 * one) == 0);
}

// range: 4 4
TEST(copies, global uint *data)
{
	local uint tile[8];
	uint id = get_local_id(0);
	prefetch(data, 16);
	event_t event = async_work_group_copy(tile, data + 4, 4, 0);
	event = async_work_group_strided_copy(tile + 4, data, 4, 3, event);
	wait_group_events(1, &event);
	CHECK(tile[id] == 4 + id && tile[4 + id] == 3 * id);

	barrier(one * CLK_LOCAL_MEM_FENCE);
	tile[id] = 100 + id;
	mem_fence(CLK_LOCAL_MEM_FENCE);
	barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
	event = async_work_group_strided_copy(data + 32, tile, 4, 2, 0);
	wait_group_events(1, &event);
	CHECK(data[32 + 2 * id] == 100 + id && data[33 + 2 * id] == 33 + 2 * id);
}

TEST(legacy_atomics, global float *real)
{
	local int i;
	local uint u;
	if (get_local_id(0) != 0)
		return;
	i = u = 1;
	CHECK(atomic_min(&i, -one) == 1 && i == -1 && atomic_min(&u, -one) == 1 && u == 1);
	CHECK(atomic_inc(&u) == 1 && atom_sub(&u, 5) == 2 && atomic_dec(&u) == -3u && u == -4u);
	CHECK(atomic_cmpxchg(&i, 0, 7) == -1 && atomic_cmpxchg(&i, -1, 7) == -1 && i == 7);
	*real = 1.5f;
	CHECK(atomic_xchg(real, 2.5f) == 1.5f && *real == 2.5f);
}

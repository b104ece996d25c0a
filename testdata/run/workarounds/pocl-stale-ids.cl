// options: -cl-std=CL1.2
// forms: spirv source
#include "../check.h"

#define REPEAT(n) for (uint i = 0; i < (n); i++)

static uint mix_in(uint sum, global uint *data, uint rounds)
{
	REPEAT(rounds) sum = sum * 3 + data[64 + (i + get_local_id(0)) % 32];
	return sum;
}

static size_t gid(void) { return get_global_id(0); }

// range: 32 32
TEST(skipped_loops, global uint *looped)
{
	CHECK(one);
	uint sum = mix_in(get_local_id(0), looped, 3 * one);
	REPEAT(zero) sum = mix_in(sum, looped, 3 * one);
	looped[get_global_id(0)] = 1000 + sum % 1000;
}

TEST(skipped_barriers, global uint *waited)
{
	local uint ring[32];
	CHECK(one);
	uint id = get_local_id(0), sum = id;
	ring[id] = sum;
	barrier(CLK_LOCAL_MEM_FENCE);
	sum += ring[id ^ 1];
	REPEAT(zero) REPEAT(3 * one) {
		barrier(CLK_LOCAL_MEM_FENCE);
		ring[id] = sum;
		barrier(CLK_LOCAL_MEM_FENCE);
		sum += ring[id ^ 1];
	}
	waited[gid()] = 1000 + sum % 1000;
}

TEST(results, global uint *looped, global uint *waited)
{
	CHECK(looped[gid()] >= 1000 && looped[32 + gid()] < 1000);
	CHECK(waited[gid()] >= 1000 && waited[32 + gid()] < 1000);
}

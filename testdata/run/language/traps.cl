// options: -cl-std=CL1.2
// needs: driver
#include "../check.h"

#define ASSERT(condition) ((void)((condition) || (__builtin_trap(), 0)))

typedef struct { uint low, high; } Pair;

void require(bool holds) { if (!holds) __builtin_trap(); }
uint checked(uint i, uint n) { ASSERT(i < n); return i; }
Pair pair_at(global uint *data, uint i, uint n) { return (Pair){ data[checked(i, n)], i }; }

uint sum_below(uint n, uint limit)
{
	uint sum = 0;
	for (uint i = 0; checked(i, limit) < n; i++)
		sum += i;
	return sum;
}

kernel void store_if_even(global uint *to, uint id)
{
	require(id % 2 == 0);
	*to = 1000;
}

// range: 16 16
TEST(callers_stop, global uint *data)
{
	uint id = get_global_id(0);
	CHECK(one);
	require(id != 15);
	data[16 + id] = 1000;
	data[32 + checked(id, 12)] = 1000;
	data[48 + id] = id < 2 || pair_at(data, id, 10).high == id ? 1000 : 0;
	data[64 + id] = sum_below(id, 8 * one) + 1000;
	store_if_even(data + 80 + id, id);
	data[96 + id] = 1000;
}

TEST(what_they_stored, global uint *data)
{
	uint id = get_global_id(0);
	CHECK((data[16 + id] == 1000) == (id < 15) && (data[32 + id] == 1000) == (id < 12) && (data[48 + id] == 1000) == (id < 10));
	CHECK(data[64 + id] == (id < 8 ? 1000 + id * (id - 1) / 2 : 64 + id));
	CHECK((data[80 + id] == 1000) == (id < 8 && id % 2 == 0) && (data[96 + id] == 1000) == (data[80 + id] == 1000));
}

/* Every work-item gets the sum, and the number of rounds that it took. */
uint total(local uint *parts, uint mine, int *rounds)
{
	uint lane = get_local_id(0);
	parts[lane] = mine;
	for (uint step = get_local_size(0) / 2; step > 0; step /= 2) {
		barrier(CLK_LOCAL_MEM_FENCE);
		if (lane < step)
			parts[lane] += parts[lane + step];
		++*rounds;
	}
	barrier(CLK_LOCAL_MEM_FENCE);
	return parts[0];
}

/* The last two work-items stop at an index that would crash them, and the others still get through their barriers. */
TEST(others_pass_barriers, global uint *shared)
{
	local uint parts[16];
	uint id = get_global_id(0), at = id < 14 ? id : 0x7fffffff;
	parts[id] = 0;
	CHECK(one);
	require(at < 16);
	uint mine = shared[at];
	int rounds = 0;
	shared[16 + id] = total(parts, mine, &rounds) + 1000;
	for (int i = 0; i < rounds + shared[1]; i++) {
		shared[32 + id] += checked(i, id) + 100, barrier(CLK_GLOBAL_MEM_FENCE);
		if (i == 3)
			break;
	}
	shared[48 + id] = 1000;
}

TEST(what_those_stored, global uint *shared)
{
	uint id = get_global_id(0), rounds = id < 14 ? min(id, 4u) : 0;
	CHECK(shared[16 + id] == (id < 14 ? 1091 : 16 + id));
	CHECK(shared[32 + id] == 32 + id + 100 * rounds + rounds * (rounds - 1) / 2);
	CHECK(shared[48 + id] == (rounds == 4 ? 1000 : 48 + id));
}

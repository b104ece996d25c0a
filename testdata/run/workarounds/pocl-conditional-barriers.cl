// options: -cl-std=CL1.2
// forms: spirv source
#include "../check.h"

#define ROUNDS for (int i = 0; i < 3 * one; i++)
#define CHECK_SOME(data) CHECK(data[get_global_id(0)] / 1000 == (get_global_id(0) >> 1 & 1))

static uint mix_in(uint sum, global uint *data, int rounds)
{
	for (int i = 0; i < rounds; i++)
		sum = sum * 3 + data[32 + (i + get_local_id(0)) % 32];
	return sum;
}

static uint neighbours(local uint *ring, uint mine)
{
	ring[get_local_id(0)] = mine;
	barrier(CLK_LOCAL_MEM_FENCE);
	mine += ring[get_local_id(0) ^ 1];
	barrier(CLK_LOCAL_MEM_FENCE);
	return mine;
}

// range: 32 32
TEST(choice_beside_a_loop, global uint *looped)
{
	CHECK(one);
	uint id = get_local_id(0), sum = id;
	if (one) {
		sum = mix_in(sum, looped, 3 * one);
		if (id & 1)
			sum = sum * 3 + looped[64 + id];
	}
	if (id & 2)
		looped[id] = 1000 + sum % 1000;
}

TEST(choice_beside_a_barrier, global uint *waited)
{
	local uint ring[32];
	CHECK(one);
	uint id = get_local_id(0), sum = id;
	if (one) {
		sum = neighbours(ring, sum);
		if (id & 1)
			sum = sum * 3 + waited[64 + id];
	}
	if (id & 2)
		waited[id] = 1000 + sum % 1000;
}

TEST(results, global uint *looped, global uint *waited)
{
	CHECK_SOME(looped);
	CHECK_SOME(waited);
}

TEST(loops_in_a_switch, global uint *data)
{
	uint id = get_local_id(0), sum = 0;
	switch (one) {
	case 0:
		ROUNDS sum += data[i];
		break;
	case 1:
		ROUNDS sum = sum * 2 + data[i + id];
	}
	CHECK(sum == 7 * id + 4);
}

TEST(barriers_in_a_switch)
{
	local uint ring[32];
	uint id = get_local_id(0), sum = id;
	switch (one) {
	case 1:
		sum = neighbours(ring, sum);
		break;
	case 2:
		sum = neighbours(ring, neighbours(ring, sum));
	}
	CHECK(sum == id + (id ^ 1));
}

TEST(return_joins_the_test_of_a_loop, global uint *data)
{
	if (one == 2)
		return;
	uint sum = 0;
	for (uint i = 0; i < one; i++)
		sum = sum * 3 + data[i + get_local_id(0)];
	CHECK(sum == get_local_id(0));
}

TEST(last_step_joins_the_test_of_a_loop, global uint *last)
{
	local uint ring[32];
	uint id = get_local_id(0), sum = 1;
	for (uint step = 4 * one; step > 0; step >>= 1) {
		if (step == 1)
			last[id] = sum;
		sum = neighbours(ring, sum);
	}
	CHECK(sum == 8 && last[id] == 4);
}

#define TWICE(x) x x

/* Without the workaround, each of these loops makes the build about three times as long. */
TEST(many_loops_in_a_row, global uint *numbers)
{
	uint sum = 0;
	TWICE(TWICE(TWICE(for (int i = 0; i < one; i++) sum += numbers[i + get_local_id(0)];)))
	CHECK(sum == 8 * get_local_id(0));
}

TEST(choices_meet_only_at_the_early_return, global uint *marks)
{
	uint id = get_local_id(0);
	CHECK(one);
	if (zero)
		return;
	marks[id] = 0;
	barrier(CLK_GLOBAL_MEM_FENCE);
	if (one == 1) {
		if (id & 1)
			return;
		marks[id] = 1;
	}
	if (id & 2)
		marks[id] += 2;
}

TEST(marks_of_those_choices, global uint *marks)
{
	uint id = get_local_id(0);
	CHECK(marks[id] == (id & 1 ? 0 : 1 + (id & 2)));
}

// forms: spirv baseline
// options: -cl-std=CL1.2
#include "../check.h"

// Mesa gets each copy wrong in only some builds.
#define COUNTER(name) \
	static int name(int n) { \
		int count = 0, rounds = 1; \
		switch (n & 3) do { rounds++; case 0: count++; case 3: count++; case 2: count++; case 1: count++; } while ((n -= 4) > 0); \
		return 100 * rounds + count; \
	}
#define COUNTS(name) CHECK(name(one) == 101 && name(6 * one) == 206 && name(11 * one) == 311 && name(16 * one) == 416);
#define FOUR(m, name) m(name##0) m(name##1) m(name##2) m(name##3)
#define SIXTEEN(m) FOUR(m, a) FOUR(m, b) FOUR(m, c) FOUR(m, d)
SIXTEEN(COUNTER)

static void copy_by_fours(int *to, const int *from, int n) {
	switch (n & 3) {
		do {
		case 0: *to++ = *from++;
		case 3: *to++ = *from++;
		case 2: *to++ = *from++;
		case 1: *to++ = *from++;
		} while ((n -= 4) > 0);
	}
}

typedef struct { int row, column, sum; } walk;

static void resume(walk *w) {
	if (w->column) goto inside;
	for (; w->row < 3; w->row++)
		for (w->column = 0; w->column < 3; w->column++) {
		inside:
			for (int i = 0; i < w->column; i++) w->sum += w->row + 1;
		}
}

TEST(cases_in_a_loop) { SIXTEEN(COUNTS) }

TEST(cases_that_step_pointers) {
	int from[7] = { 1, 2, 3, 4, 5, 6, 7 }, to[7] = { 0 };
	copy_by_fours(to, from, 6 * one);
	CHECK(to[0] == 1 && to[5] == 6 && to[6] == 0);
}

TEST(a_jump_into_a_nest) {
	walk whole = { zero, zero, 0 }, part = { one, 2 * one, 0 };
	resume(&whole);
	resume(&part);
	CHECK(whole.sum == 18 && part.sum == 13);
}

static uint follow(global const uint *numbers, uint at, int rounds, bool late) {
	if (late) goto second;
first:
	at = numbers[at + 1];
second:
	at = numbers[at + 2];
	if (--rounds) goto first;
	return at;
}

// range: 8 8
TEST(between_barriers, global uint *numbers) {
	uint id = get_local_id(0);
	barrier(CLK_GLOBAL_MEM_FENCE);
	uint end = follow(numbers, id, 3 * one, id & 1);
	barrier(CLK_GLOBAL_MEM_FENCE);
	CHECK(end == id + 9 - (id & 1));
}

TEST(cases_in_a_loop_with_a_barrier, global uint *numbers) {
	uint at = get_local_id(0);
	for (int i = 0; i < 2 * one; i++) {
		int n = 5 * one + i;
		switch (n & 1) do { case 0: at = numbers[at + 1]; case 1: at = numbers[at + 1]; } while ((n -= 2) > 0);
		barrier(CLK_GLOBAL_MEM_FENCE);
	}
	CHECK(at == get_local_id(0) + 11);
}

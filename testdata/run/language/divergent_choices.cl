// forms: spirv
#include "../check.h"

// range: 64 32

/* Intel's vectoriser gives one work-item's result to others in each of these. A second kernel checks what the first
 * stored, since a check would keep the first from being vectorised. */
#define CASE(name, expected, ...) \
	TEST(name, global uint *counting, global uint *out) \
	{ \
		uint id = get_global_id(0), c = counting[id], b = 0; \
		int n = 3 * one; \
		__VA_ARGS__ \
		out[id] = b; \
		CHECK(one); \
	} \
	TEST(name##_result, global uint *out) { uint id = get_global_id(0); CHECK(out[id] == (expected)); }

#define WORK out[64 + id] *= 3
#define SUM(a) for (int i = 0; i < n; i++) b = b * 10 + a[i];

CASE(same_choice_each_round, id & 2 ? 2 : 0, for (int i = 0; i < n; i++) { WORK; if (c & 2) b = i; })
CASE(beside_a_member, id & 2 ? 2 : 0, struct { uint x, y; } s = { c }; for (int i = 0; i < n; i++) { WORK; s.y *= 3; if (s.x & 2) b = i; })
CASE(operator, id & 2 ? 21 : 3, for (int i = 0; i < n; i++) { WORK; b = c & 2 ? b * 4 + 1 : b + 1; })
CASE(continued, id & 2 ? 0 : 2, for (int i = 0; i < n; i++) { WORK; if (c & 2) continue; b = i; })
CASE(part_of_a_condition, id & 2 ? 2 : 0, for (int i = 0; i < n; i++) { WORK; if (c & 2 && counting[i] > 0) b = i; })
CASE(assigned_later, id & 2 ? 2 : 0, int d; d = c & 2; for (int i = 0; i < n; i++) { WORK; if (d) b = i; })
CASE(truth_as_number, id & 2 ? 1 : 21, uint a[2] = { 1, c }; for (uint i = 0; i <= n; i++) a[(c & 2) != 0] += 5; b = a[0];)
CASE(fixed_counter, id ? 3 : 0, for (int i = 0; i < n; i++) for (uint j = 0; j < c;) { b++; break; })

uint last_round(global uint *cell, uint chosen, int n)
{
	uint b = 0;
	for (int i = 0; i < n; i++) {
		*cell *= 3;
		if (chosen)
			b = i;
	}
	return b;
}

CASE(in_a_helper, id & 2 ? 2 : 0, b = last_round(out + 64 + id, c & 2, n);)

CASE(two_loops, id & 2 ? 3 : 0, int i = 0; if (c & 2) do { WORK; b += i; } while (++i < n); else do WORK; while (++i < n);)

CASE(truth_as_index, id & 2 ? 133 : 223, uint a[3] = { one, 2, c > 99 ? 0 : 3 }; a[(c & 2) != 0]++; SUM(a))
CASE(chosen_index, id & 2 ? 133 : 124, uint a[3] = { one, 2, c > 99 ? 0 : 3 }, k; if (c & 2) k = 1; else k = 2; a[k]++; SUM(a))
CASE(chosen_pointer, id & 2 ? 173 : 127, uint a[3] = { one, 2, c > 99 ? 0 : 3 }; *(c & 2 ? a + 1 : a + 2) = 7; SUM(a))

void count(uint *tally, bool second) { tally[second]++; }
void compare(uint *tally, global uint *pair) { tally[pair[0] > pair[1]]++; }

CASE(index_from_a_caller, id > 40 ? 133 : 223, uint a[3] = { one, 2, c > 99 ? 0 : 3 }; count(a, c > 40); SUM(a))
CASE(index_in_a_helper, 223 - 90 * (id < 63), uint a[3] = { one, 2, c > 99 ? 0 : 3 }; out[64 + 2 * id] = id < 63; out[65 + 2 * id] = zero; compare(a, out + 64 + 2 * id); SUM(a))

/* PoCL runs the inner loop of these for work-items that have left the outer one. */
#define COUNT out[id] = out[id] * 2 + 1

CASE(tested_last, id & 2 ? 63 : 7, uint i = 0; out[id] = 0; do for (int j = 0; j < n; j++) COUNT; while (++i < (c & 2)); b = out[id];)
CASE(broken_off, id & 2 ? 7 : 511, out[id] = 0; for (int i = 0; i < n; i++) { for (int j = 0; j < n; j++) COUNT; uint v = counting[id]; if (v & 2) break; } b = out[id];)

// forms: spirv
#include "choices.h"

// range: 64 32
#define LOOP(...) { int i = 0; do { WORK; __VA_ARGS__; } while (++i < n); }
#define TWO_CHOICES if (n != 7) out[128 + id]++; if (n != 8) out[192 + id]++;

CASE(two_loops, id & 2 ? 3 : 0, if (c & 2) LOOP(b += i) else LOOP())
CASE(constants, id & 2 ? 1 : 2, if (gid() & 2) { LOOP() b = 1; } else { LOOP(out[128 + id]++) b = 2; })
CASE(loop_and_choices, id & 2 ? 1 : 2, if (c & 2) { LOOP() b = 1; } else { TWO_CHOICES b = 2; })
CASE(either_condition, id & 2 || id > 50 ? 3 : 0, if (c & 2 || counting[id + 1] > 51) LOOP(b += i) else LOOP())
CASE(two_statements, id & 2 ? 3 : 0, if (c & 2) LOOP(b += i) if (!(c & 2)) LOOP())
CASE(in_a_loop, id & 2 ? 9 : 0, for (int j = 0; j < n; j++) if (c & 2) LOOP(b += i) else LOOP())
CASE(jumping, id & 2 ? 3 : 0, if (c & 2) { LOOP(b += i) goto end; } LOOP() end:)
CASE(pointers, id & 2 ? 1 : 2, global uint *p; if (c & 2) { LOOP() p = counting + 1; } else { LOOP(out[128 + id]++) p = counting + 2; } b = *p;)
CASE(dead_default, id & 2 ? 6 : 3, switch (c & 2) { case 0: LOOP(b += i) break; case 2: LOOP(b += 2) })
CASE(switched, id % 3 == 0 ? 3 : id % 3 == 1 ? 6 : 7,
	switch (c % 3) { case 0: LOOP(b += i) break; case 1: LOOP(b += 2 * i) break; default: LOOP(b = b * 2 + 1) })

uint sum(global uint *out, uint id, int n, uint step) { uint b = 0; LOOP(b = b * step + i) return b; }
uint early(global uint *out, uint id, int n, uint c) { uint b = 0; if (c & 2) { LOOP(b += i) return b; } LOOP() return 0; }
void set(uint *b, global uint *out, uint id, int n, uint c) { if (c & 2) LOOP(*b += i) else LOOP() }

CASE(loops_in_a_helper, id & 2 ? 3 : 4, b = c & 2 ? sum(out, id, n, 1) : sum(out, id, n, 2);)
CASE(early_return, id & 2 ? 3 : 0, b = early(out, id, n, c);)
CASE(out_parameter, id & 2 ? 3 : 0, set(&b, out, id, n, c);)

/* The ways that the pass adds here leave a loop. Were they uniform, the build would crash. */
static uint same(uint x) { return x; }
static bool less(uint x, uint y) { return x < y; }
TEST(returns_from_nested_loops, global ulong *data)
{
	global ulong *own = data + 4 * get_global_id(0);
	uint id = get_local_id(0), random = own[0], n = 3 + zero, array[4] = { 1, 2, n, random >> 8 }, e[4] = { 0, 1, n, random >> 8 };
	CHECK(one);
	for (uint i[1] = { 0 }; i[0] < n; i[0]++) {
		ulong j = same(0);
		if (n > j)
			do switch (e[0] % 3) {
				case 0: if (random & 4) return; break;
				case 2: if (data[i[0] % 32 * 4 + 3] & 2) continue; e[2] = (array[i[0] % 4] <= i[0]) * 6;
			} while (++j, n > j);
		own[1] = own[1] * 3 + e[2];
	}
	if (n % 3 == 0) {
		uint i = 0;
		do i = same(i) + 1; while (i <= (random & 3));
		if (own[2] < id) { i = 0; do i = same(i) + 1; while (i < 40); }
	} else
		for (int i = 0; !less(id, i); i++) {}
}

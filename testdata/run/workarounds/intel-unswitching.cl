// forms: spirv
#include "choices.h"

// range: 64 32
#define EACH for (int i = 0; i < n; i++)

CASE(same_choice_each_round, id & 2 ? 2 : 0, EACH { WORK; if (c & 2) b = i; })
CASE(flag, id & 2 ? 1 : 0, EACH { WORK; if (c & 2) b = 1; })
CASE(beside_a_member, id & 2 ? 2 : 0, struct { uint x, y; } s = { c }; EACH { WORK; s.y *= 3; if (s.x & 2) b = i; })
CASE(beside_a_lane, id & 2 ? 2 : 0, for (int2 p = (int2)(0, c); p.x < n; p.x++) { WORK; if (p.y & 2) b = p.x; })
CASE(operator, id & 2 ? 21 : 3, EACH { WORK; b = c & 2 ? b * 4 + 1 : b + 1; })
CASE(switched, id & 2 ? 2 : 7, EACH { WORK; switch (c & 2) { case 2: b = i; break; default: b = b * 2 + 1; } })
CASE(continued, id & 2 ? 0 : 2, EACH { WORK; if (c & 2) continue; b = i; })
CASE(part_of_a_condition, id & 2 ? 2 : 0, EACH { WORK; if (c & 2 && counting[i] > 0) b = i; })
CASE(id_from_a_helper, id & 2 ? 2 : 0, EACH { WORK; if (gid() & 2) b = i; })
CASE(truth_as_factor, id & 2 ? 5 : 0, uint t = (c & 2) != 0; EACH { WORK; b = b * 3 + t * i; })
CASE(bit_as_mask, id & 2 ? 5 : 0, uint t = -(c >> 1 & 1); EACH { WORK; b = b * 3 + (t & i); })
CASE(truth_as_index, id & 2 ? 1 : 21, uint a[2] = { 1, c }; for (uint i = 0; i <= n; i++) a[(c & 2) != 0] += 5; b = a[0];)
CASE(truth_of_a_truth, id ? 3 : 1, uint a[2] = { 1, c }; EACH { WORK; a[(uint)((c == 0) != 0)] = n | i; } b = a[0];)
CASE(index_chosen_before, id ? 3 : 1, uint a[2] = { 1, c }, k = c == 0; EACH { WORK; a[k] = n | i; } b = a[0];)
CASE(place_chosen_before, id & 2 ? 2 : 0, uint other, *p = c & 2 ? &b : &other; EACH { WORK; *p = i; })
CASE(source_chosen_before, id & 2 ? 3 : 15, uint x, y = 5, *p = c & 2 ? &x : &y; EACH { WORK; x = i; b += *p; })
CASE(float_factor, id & 2 ? 6 : 0, float t = c & 2 ? 1.0f : 0.0f, p = 1; EACH { WORK; p *= t * (i + 1); } b = p;)
CASE(limit_chosen_before, id & 2 ? 5 : 0, uint limit = c & 2 ? n : 0; EACH { WORK; if (i < limit) b = b * 3 + i; })
CASE(entry_of_an_inner_loop, id ? 3 : 0, EACH for (uint j = 0; j < c;) { b++; break; })
CASE(unrolled_inner_loop, id & 2 ? 2 : 0, EACH for (int j = 0; j < 2; j++) { WORK; if (c & 2 * j) b = i; })
CASE(of_gotos, id & 2 ? 2 : 0, int i = 0; again: WORK; if (c & 2) b = i; if (++i < n) goto again;)

uint last_round(global uint *cell, uint chosen, int n) { uint b = 0; EACH { *cell *= 3; if (chosen) b = i; } return b; }
uint pick(uint chosen, uint x, uint y) { if (chosen) return x; return y; }
void keep(uint *to, uint x) { *to = pick(gid() & 2, x, *to); }

CASE(loop_in_a_helper, id & 2 ? 2 : 0, b = last_round(out + 64 + id, c & 2, n);)
CASE(choice_in_a_helper, id & 2 ? 2 : 0, EACH { WORK; b = pick(c & 2, i, b); })
CASE(choice_two_helpers_down, id & 2 ? 2 : 0, EACH { WORK; keep(&b, i); })

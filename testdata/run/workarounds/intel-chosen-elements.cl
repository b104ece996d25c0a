// forms: spirv
#include "choices.h"

// range: 64 32
#define ARRAY(name, expected, ...) \
	CASE(name, expected, uint a[3] = { one, 2, c > 99 ? 0 : 3 }; __VA_ARGS__ for (int i = 0; i < n; i++) b = b * 10 + a[i];)

ARRAY(truth_as_index, id & 2 ? 133 : 223, a[(c & 2) != 0]++;)
ARRAY(id_from_a_helper, id & 2 ? 133 : 223, a[(counting[gid()] & 2) != 0]++;)
ARRAY(index_in_a_struct, id & 2 ? 133 : 223, struct { uint k; } s, *p = &s; p->k = (c & 2) != 0; a[s.k]++;)
ARRAY(uniform_from_a_builtin, 133, a[max(n, 0) > 2]++;)
ARRAY(uniform_from_memory, 723, uint k[3] = { 1, n, n }; k[n - 1] = 4; *(k[n - 2] > 2 ? a : a + 1) = 7;)
ARRAY(chosen_index, id & 2 ? 133 : 124, uint k; if (c & 2) k = 1; else k = 2; a[k]++;)
ARRAY(chosen_pointer, id & 2 ? 173 : 127, *(c & 2 ? a + 1 : a + 2) = 7;)
ARRAY(stepped_pointer, id & 2 ? 127 : 723, uint *p = a; for (uint i = 0; i < (c & 2); i++) p++; *p = 7;)
ARRAY(chosen_array, id & 2 ? 173 : 123, uint other[3] = { 4, 5, 6 }; other[n - 1] = c; (c & 2 ? a : other)[one] = 7;)

void count(uint *tally, bool second) { tally[second]++; }
void compare(uint *tally, global uint *pair) { tally[pair[0] > pair[1]]++; }
uint *either(uint *pair, bool second) { return pair + second; }

ARRAY(index_from_a_caller, id > 40 ? 133 : 223, count(a, c > 40);)
ARRAY(pointer_from_a_helper, id > 40 ? 133 : 223, ++*either(a, c > 40);)
ARRAY(index_in_a_helper, 223 - 90 * (id < 63), out[64 + 2 * id] = id < 63; out[65 + 2 * id] = zero; compare(a, out + 64 + 2 * id);)

/* The struct that holds the array must not make the driver crash. */
CASE(first_or_another, 31 + id, uint a[4] = { 1, 2, n, c }, k[2] = { 0, c }; if (n & 1) b = a[k[0]] * 31 + c; else b = a[n % 4] * 31 + c;)

// forms: spirv
#include "choices.h"

// range: 64 32
CASE(odd_or_even, id & 1 ? 2 : 0, uint2 v = 0; for (int i = 0; i < n; i++) { WORK; v[c & 1] = i; } b = v.y;)
CASE(by_a_comparison, min(max(id, 1u) - 1, 2u), uint3 v = 0; for (int i = 0; i < n; i++) { WORK; v[gid() > i] = i; } b = v.y;)

// forms: spirv
#include "../workarounds/choices.h"

/* An inner loop must not run for work-items that have left the outer one. */
#define COUNT out[id] = out[id] * 2 + 1

// range: 64 32
CASE(tested_last, id & 2 ? 63 : 7, uint i = 0; out[id] = 0; do for (int j = 0; j < n; j++) COUNT; while (++i < (c & 2)); b = out[id];)
CASE(broken_off, id & 2 ? 7 : 511, out[id] = 0; for (int i = 0; i < n; i++) { for (int j = 0; j < n; j++) COUNT; uint v = counting[id]; if (v & 2) break; } b = out[id];)

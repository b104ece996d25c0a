#include "../check.h"

/* A kernel that leaves its result in b. A second one checks what the first stored, since a check would keep the first
 * from being vectorised. */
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

static uint gid(void) { return get_global_id(0); }

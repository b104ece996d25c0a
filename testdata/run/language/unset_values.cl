// options: -cl-std=CL1.2
// needs: driver
#include "../check.h"

/* In each of these, half the work-items compute on something that was never set, and must store nothing. */
#define IDLE(name, declaration, set, use) \
	TEST(name, global float *name##_data) \
	{ \
		uint id = get_global_id(0); \
		global float *slot = name##_data + id; \
		float before = *slot; \
		bool busy = id < 16 * one; \
		declaration; \
		if (busy) \
			set; \
		float result = mad(use, 0.5f, 7.0f); \
		if (busy) \
			*slot = result; \
		CHECK(slot[zero] == (id < 16 ? 7 : before)); \
	}

typedef struct { char tag; float value; float list[200]; } Large;
typedef struct { int count; float2 pair; } Small;

void put(float *to, float value) { *to = value; }
float only_if(bool wanted, float value) { if (wanted) return value; }
Small small_if(bool wanted, float value) { Small s; if (wanted) s.pair.y = value; return s; }
float decide(float x) { return x > 100 ? sqrt(x) : x; }

// range: 32 32
IDLE(scalar, float x, x = before, x)
IDLE(through_helper, float x, put(&x, before), x)
IDLE(lane, float4 v; v.x = 1, v.z = before, v.z)
IDLE(member, Small s, s.pair.x = before, s.pair.x)
IDLE(element, float a[8], a[5] = before, a[5])
IDLE(large_array, float a[1000], a[500] = before, a[500])
IDLE(large_struct, Large l, l.list[9] = l.value = before, l.list[9] + l.value)
IDLE(missing_return, , before += 0, only_if(busy, before))
IDLE(returned_struct, , before += 0, small_if(busy, before).pair.y)
IDLE(branch, float x, put(&x, before), decide(x))

// options: -cl-std=CL1.2
// wrong on rusticl: a constant holds an address
#include "../check.h"

typedef union { char c; float f; constant char *text; long pair[2]; } Value;
typedef struct Node { constant struct Node *next; Value value; bool live; } Node;

constant int numbers[] = { 10, 20, 30 };
constant Value values[] = { { 'x' }, { .f = 1.5f }, { .f = 2.5f }, { .text = "hello" + 1 }, [6] = { .pair = { 1, -1 } } };
constant Node tail = { 0, { .f = 3 }, 7 };
constant Node head = { &tail, { .text = (constant char *)&numbers[2] } };
constant int *constant ends[] = { numbers, 0, numbers + 2 };
constant short sparse[20000] = { [5] = 1, 2, [19999] = 3 };
constant char padded[5000] = "abc";
constant float3 axes[2] = { (float3)(1, 2, 3), (float3)(4) };

TEST(constants)
{
	CHECK(values[zero].c == 'x' && values[zero].pair[1] == 0 && values[2 * one].f == 2.5f && *values[3 * one].text == 'e');
	CHECK(values[5 * one].pair[0] == 0 && values[6 * one].pair[one] == -1);
	CHECK(head.next->value.f == 3 && head.next->live == 1 && !head.live && *(constant int *)head.value.text == 30);
	CHECK(*ends[zero] == 10 && !ends[one] && ends[2 * one][-1] == 20);
	CHECK(sparse[4 * one] == 0 && sparse[6 * one] == 2 && sparse[19999 * one] == 3);
	CHECK(padded[2 * one] == 'c' && padded[4999 * one] == 0 && axes[one].z == 4 && "xyz"[one] == 'y');
}

constant short classes[] = { [1 ... 5] = 7, [3] = 1, 2, [8 ... 9] = -1, 4 };
constant struct { int x, y[3]; } points[4] = { [0 ... 2] = { .y = { [1 ... 2] = 6, [0] = 5 }, .x = 1 }, [1].y[2] = 9 };

TEST(ranges)
{
	CHECK(sizeof classes == 22 && classes[zero] == 0 && classes[2 * one] == 7 && classes[4 * one] == 2 && classes[5 * one] == 7);
	CHECK(classes[7 * one] == 0 && classes[9 * one] == -1 && classes[10 * one] == 4);
	CHECK(points[zero].y[2] == 6 && points[one].y[2] == 9 && points[2 * one].y[0] == 5 && points[2 * one].x == 1 && !points[3 * one].x);
	int2 pairs[3] = { [0 ... 2] = (int2)(one, one + 1) };
	CHECK(pairs[2 * one].y == 2 && pairs[zero].x == 1);
}

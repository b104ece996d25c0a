// forms: spirv baseline
// options: -cl-std=CL1.2
// options: -cl-std=CL2.0 -DSPACE=
#include "../check.h"

#ifndef SPACE
#define SPACE private
#endif

typedef SPACE int *Pointer;
typedef struct { int first, second; } Pair;

/* p must point at the object. */
#define SEES_WRITE(p, object) (*(p) = 1, (object) = 2, *(p) == 2)

static Pointer either(int first, Pointer p, Pointer q) { if (first) return p; return q; }
static Pointer second_of(SPACE Pair *pair) { return &pair->second; }
static void set(Pointer p, int value) { *p = value; }
static bool in_a_copy(Pair pair, int one) { Pointer p = one ? &pair.first : &pair.second; return SEES_WRITE(p, pair.first); }
static bool in_the_caller(Pointer array, int one) { Pointer p = one ? array : array + 1; return SEES_WRITE(p, array[0]); }

TEST(chosen) {
	int a = 3, b = 4, array[3] = { 5 };
	Pointer p = one ? &a : &b, q = array + 1;
	if (one)
		q = array;
	CHECK(SEES_WRITE(p, a) && SEES_WRITE(q, array[0]) && SEES_WRITE(q, array[zero]));
}

TEST(through_helpers) {
	int a, b, array[2];
	Pair x = { 1, 2 }, y = x;
	Pointer p = either(one, &a, &b), q = one ? second_of(&x) : second_of(&y);
	*p = 1;
	set(&a, 7);
	CHECK(*p == 7 && SEES_WRITE(q, x.second) && in_a_copy(y, one) && in_the_caller(array, one));
}

TEST(stepped) {
	int array[4] = { 0 };
	for (Pointer p = array; p < array + one; p++)
		CHECK(SEES_WRITE(p, array[0]));
}

TEST(swapped) {
	int front[2] = { 1, 2 }, back[2] = { 3, 4 };
	Pointer from = front, to = back;
	for (int i = 0; i < one; i++) {
		Pointer old = from;
		from = to, to = old;
	}
	int before = from[1];
	back[1] += 10;
	CHECK(before == 4 && from[1] == 14);
}

TEST(kept_in_memory) {
	int a, b;
	Pointer both[2] = { &a, &b }, p = both[one], q = (Pointer)((size_t)(Pointer)&a + zero);
	CHECK(SEES_WRITE(p, b) && SEES_WRITE(q, a));
}

TEST(whole_objects, Pair given) {
	Pair own = { 1, 2 };
	SPACE Pair *p = one ? &given : &own;
	p->second = 3;
	given = own;
	CHECK(p->second == 2);
}

TEST(in_either_space, global int *g) {
#if __OPENCL_C_VERSION__ >= 200
	int a, *p = one ? (int *)&a : (int *)g;
	CHECK(SEES_WRITE(p, a));
#endif
	CHECK(one);
}

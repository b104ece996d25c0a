// Blocks that are only called need no device-side enqueue in the portable form.
// options: -cl-std=CL2.0
// forms: baseline source
#include "../check.h"

int (^const twice)(int) = ^(int x) { return 2 * x; };

TEST(called, global int *g) {
	local int l;
	int *to_local = &l, offset = 3 * one;
	l = 10;
	int (^add)(int) = ^(int x) { return x + offset + *to_local; };
	offset = 0;
	int (^nested)(const int *) = ^(const int *p) { return twice(add(*p)); };
	CHECK(add(1) == 14 && nested(g + 2) == 30 && nested(&offset) == 26);
	CHECK(^{ return 5; }() == 5);
}

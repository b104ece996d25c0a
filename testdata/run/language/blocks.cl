// options: -cl-std=CL2.0
// needs: generic
// forms: spirv
#include "../check.h"

int (^const twice)(int) = ^(int n) { return 2 * n; };

TEST(captures)
{
	typedef struct { char c; float4 v; } Item;
	Item item = { 1, (float4)(2 * one) };
	int base = 10 * one;
	int (^add)(int) = ^(int n) { return base + (int)item.v.y + twice(n); };
	Item (^nested)(void) = ^{ return (Item){ add(1), item.v }; };
	base = 0;
	CHECK(add(3) == 18 && nested().c == 14);
}

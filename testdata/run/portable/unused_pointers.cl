// The only generic pointers are members that no code uses.
// options: -cl-std=CL3.0
// forms: baseline source
#include "../check.h"

struct link { int *next, value; };
struct chain { struct link links[2]; };

constant struct link table[2] = { { 0, 5 }, { 0, 7 } };

int second(private struct chain *c) { return c->links[1].value; }

TEST(members_keep_their_places)
{
	struct chain c;
	c.links[1].value = table[one].value;
	CHECK(second(&c) == 7);
}

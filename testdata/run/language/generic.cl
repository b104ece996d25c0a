// needs: generic __opencl_c_program_scope_global_variables
// forms: spirv own
#include "../check.h"

int total = 5, cells[4];
int *global cursor = &cells[1];
global int *global where = &total;
global struct { char tag; int by; } plan = { .by = 3 };

int next(void) { static int count = 10; return count++; }
void add(int *p, int n) { *p += n; }

TEST(first, local int *scratch)
{
	int mine = 1, *any[] = { &mine, scratch, &total, 0 };
	*scratch = 2;
	for (int i = 0; any[i]; i++)
		add(any[i], 10 * one);
	CHECK(mine == 11 && *scratch == 12 && total == 15 && (local int *)any[one] == scratch);
	*cursor++ = next();
	add(where, plan.by);
}

TEST(second) { CHECK(total == 18 && cells[1] == 10 && cursor == cells + 2 && next() == 11); }

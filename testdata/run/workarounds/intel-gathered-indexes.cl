// forms: spirv
#include "../check.h"

// range: 32x4 16x2
TEST(neighbours, global uint *grid)
{
	int width = get_global_size(0) + 2, at = (get_global_id(1) + 1) * width + get_global_id(0) + 1;
	uint before = get_global_id(0) - one;
	CHECK(grid[at - 1] + grid[at + 1] + grid[at - width] == 3 * at - width);
	CHECK(before >= 31 || grid[before] == before);
}

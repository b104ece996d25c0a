// forms: spirv
#include "../check.h"

// range: 8 8
TEST(rows, global uint *matrix)
{
	uint sum = 0, id = get_global_id(0);
	for (int row = 0; row < id; row++)
		for (int i = 0; i < 4 * one; i++)
			sum += matrix[(id + row) * 4 * one + i];
	CHECK(sum == 16 * (id * id + id * (id - 1) / 2) + 6 * id);
}

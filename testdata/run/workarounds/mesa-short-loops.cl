// forms: spirv
#include "../check.h"

// range: 8 8
TEST(odd_and_even_rounds)
{
	uint id = get_global_id(0), x = 1, y = 2, odd = 0, i = 0, last;
	for (; (last = 3 * i) < 3 * id; i++) {
		uint was = x;
		x = y, y = was;
		if (i & 1)
			odd += convert_uint_rtp(i - 0.5f);
	}
	CHECK(i == id && last == 3 * id && x == 1 + id % 2 && y == 3 - x && odd == id / 2 * (id / 2));
}

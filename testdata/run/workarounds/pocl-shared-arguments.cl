// forms: spirv
#include "../check.h"

typedef struct { uchar bytes[8]; } Block;

// range: 8 8
TEST(own_copy, Block block)
{
	block.bytes[one] += get_global_id(0);
	CHECK(block.bytes[2 - one] == 2 + get_global_id(0));
}

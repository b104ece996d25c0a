// needs: pipes
// forms: spirv software converted source
#include "../check.h"

reserve_id_t either(int choice, reserve_id_t id) { return choice ? id : CLK_NULL_RESERVE_ID; }

// range: 256 128
/* Intel's runtime loses most of a group's packets unless the module says that it is OpenCL C 2.0 or later. */
TEST(produce, write_only pipe int numbers)
{
	CHECK(!is_valid_reserve_id(CLK_NULL_RESERVE_ID));
	reserve_id_t id = work_group_reserve_write_pipe(numbers, get_local_size(0));
	CHECK(is_valid_reserve_id(either(one, id)) && !is_valid_reserve_id(either(zero, id)));
	int packet = 7;
	CHECK(write_pipe(numbers, id, get_local_id(0), &packet) == 0);
	work_group_commit_write_pipe(numbers, id);
}

TEST(consume, read_only pipe int numbers)
{
	int packet = 0;
	CHECK(read_pipe(numbers, &packet) == 0 && packet == 7);
}

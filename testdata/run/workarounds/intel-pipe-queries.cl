// forms: spirv
// needs: pipes
#include "../check.h"

TEST(both_ends, read_only pipe int from, write_only pipe int to)
{
	CHECK(write_pipe(to, &one) == 0 && get_pipe_num_packets(to) == 1 && get_pipe_num_packets(from) == 0);
	CHECK(get_pipe_max_packets(from) == get_pipe_max_packets(to));
}

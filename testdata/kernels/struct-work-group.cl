// Struct packets, with one reservation for each work-group. A group's packets stay together and in order.
#include "reading.h"

kernel void producer(global const Reading *in, write_only pipe Reading out)
{
	reserve_id_t slots = work_group_reserve_write_pipe(out, get_local_size(0));
	if (is_valid_reserve_id(slots)) {
		write_pipe(out, slots, get_local_id(0), &in[get_global_id(0)]);
		work_group_commit_write_pipe(out, slots);
	}
}

kernel void consumer(read_only pipe Reading in, global Reading *out)
{
	reserve_id_t slots = work_group_reserve_read_pipe(in, get_local_size(0));
	if (is_valid_reserve_id(slots)) {
		read_pipe(in, slots, get_local_id(0), &out[get_global_id(0)]);
		work_group_commit_read_pipe(in, slots);
	}
}

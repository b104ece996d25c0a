// Struct packets, with one reservation for each sub-group.
#include "reading.h"

kernel void producer(global const Reading *in, write_only pipe Reading out)
{
	reserve_id_t slots = sub_group_reserve_write_pipe(out, get_sub_group_size());
	if (is_valid_reserve_id(slots)) {
		write_pipe(out, slots, get_sub_group_local_id(), &in[get_global_id(0)]);
		sub_group_commit_write_pipe(out, slots);
	}
}

kernel void consumer(read_only pipe Reading in, global Reading *out)
{
	reserve_id_t slots = sub_group_reserve_read_pipe(in, get_sub_group_size());
	if (is_valid_reserve_id(slots)) {
		read_pipe(in, slots, get_sub_group_local_id(), &out[get_global_id(0)]);
		sub_group_commit_read_pipe(in, slots);
	}
}

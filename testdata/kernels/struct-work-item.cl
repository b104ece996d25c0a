// Struct packets, with one reservation for each work-item.
#include "reading.h"

kernel void producer(global const Reading *in, write_only pipe Reading out)
{
	reserve_id_t slots = reserve_write_pipe(out, 1);
	if (is_valid_reserve_id(slots)) {
		write_pipe(out, slots, 0, &in[get_global_id(0)]);
		commit_write_pipe(out, slots);
	}
}

kernel void consumer(read_only pipe Reading in, global Reading *out)
{
	reserve_id_t slots = reserve_read_pipe(in, 1);
	if (is_valid_reserve_id(slots)) {
		read_pipe(in, slots, 0, &out[get_global_id(0)]);
		commit_read_pipe(in, slots);
	}
}

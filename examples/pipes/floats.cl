// The producer and the consumer of a pipe of floats. Each work-item reserves one
// packet, fills or empties it, and commits it.

kernel void produce(global const float *in, write_only pipe float out)
{
	reserve_id_t slot = reserve_write_pipe(out, 1);
	if (is_valid_reserve_id(slot)) {
		write_pipe(out, slot, 0, &in[get_global_id(0)]);
		commit_write_pipe(out, slot);
	}
}

kernel void consume(read_only pipe float in, global float *out)
{
	reserve_id_t slot = reserve_read_pipe(in, 1);
	if (is_valid_reserve_id(slot)) {
		read_pipe(in, slot, 0, &out[get_global_id(0)]);
		commit_read_pipe(in, slot);
	}
}

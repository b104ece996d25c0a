// Struct packets with the two-argument calls, which reserve and commit by themselves.
#include "reading.h"

kernel void producer(global const Reading *in, write_only pipe Reading out)
{
	Reading packet = in[get_global_id(0)];
	write_pipe(out, &packet);
}

kernel void consumer(read_only pipe Reading in, global Reading *out)
{
	Reading packet;
	if (read_pipe(in, &packet) == 0)
		out[get_global_id(0)] = packet;
}

// The bindings beside this file stand for those that users have committed.
// Never generate them again: they must work as they are.

typedef struct { short weight; float3 at; } packet;

kernel void send(write_only pipe packet out, packet p, local int *unused) { write_pipe(out, &p); }
kernel void receive(read_only pipe packet in, global packet *got) { read_pipe(in, got); }

// For the types of its parameters.
kernel void others(global void *any, global half *halves, read_only image2d_t image, sampler_t sampler, int2 a, int4 b, int8 c, int16 d) {}

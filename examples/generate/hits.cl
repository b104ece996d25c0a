// Particles farther than this from the origin have escaped.
#define ESCAPE_RADIUS 10.0f

typedef enum { ELECTRON, PROTON, NEUTRON } species;

typedef struct {
    float3 position;
    species kind;
} particle;

// What is reported of a particle that has escaped.
typedef struct {
    uint index;
    species kind;
    float distance;
} hit;

// Reports each particle that has escaped. The pipe must have room for them all.
kernel void detect(global const particle *particles, write_only pipe hit out)
{
    uint i = get_global_id(0);
    hit h = {i, particles[i].kind, length(particles[i].position)};
    if (h.distance > ESCAPE_RADIUS)
        write_pipe(out, &h);
}

// Moves the hits from the pipe to the start of a buffer, and counts them.
kernel void collect(read_only pipe hit in, global hit *hits, global uint *count)
{
    hit h;
    if (read_pipe(in, &h) == 0)
        hits[atomic_inc(count)] = h;
}

/* Kernels whose run time conformance's BenchmarkRunTime compares between compilers. Each covers n by n items. */

#define TILE 16

kernel void gemm(global float *restrict c, global const float *restrict a, global const float *restrict b, int n)
{
	local float left[TILE][TILE], right[TILE][TILE];
	int x = get_global_id(0), y = get_global_id(1), i = get_local_id(0), j = get_local_id(1);
	float sum = 0;
	for (int start = 0; start < n / 4; start += TILE) {
		left[j][i] = a[y * n + start + i];
		right[j][i] = b[(start + j) * n + x];
		barrier(CLK_LOCAL_MEM_FENCE);
		for (int k = 0; k < TILE; k++)
			sum += left[j][k] * right[k][i];
		barrier(CLK_LOCAL_MEM_FENCE);
	}
	c[y * n + x] = sum;
}

kernel void stencil(global float *restrict out, global const float *restrict in, global const float *restrict weights, int n)
{
	int x = get_global_id(0), y = get_global_id(1);
	if (x < 3 || y < 3 || x >= n - 3 || y >= n - 3)
		return;
	float sum = 0;
	for (int dy = -3; dy <= 3; dy++)
		for (int dx = -3; dx <= 3; dx++)
			sum += in[(y + dy) * n + x + dx] * weights[(dy + 3) * 7 + dx + 3];
	out[y * n + x] = sum;
}

typedef struct { uint word[4]; } State;

static void stir(State *s, uint input)
{
	s->word[0] += s->word[1] + input;
	s->word[3] = rotate(s->word[3] ^ s->word[0], 16u);
	s->word[2] += s->word[3];
	s->word[1] = rotate(s->word[1] ^ s->word[2], 12u);
}

kernel void hash(global uint *restrict out, global const uint *restrict in, global const uint *restrict key, int n)
{
	size_t i = get_global_id(1) * n + get_global_id(0);
	State s = { { in[i], 1, 2, 3 } };
	for (int round = 0; round < 64; round++)
		stir(&s, key[round & 15]);
	out[i] = s.word[0] ^ s.word[1] ^ s.word[2] ^ s.word[3];
}

kernel void reduce(global float *restrict sums, global const float *restrict in, global const float *restrict weights, int n)
{
	local float parts[TILE * TILE];
	int lane = get_local_id(1) * TILE + get_local_id(0), at = get_global_id(1) * n + get_global_id(0);
	parts[lane] = in[at] * weights[at];
	for (int width = TILE * TILE / 2; width; width /= 2) {
		barrier(CLK_LOCAL_MEM_FENCE);
		if (lane < width)
			parts[lane] += parts[lane + width];
	}
	if (!lane)
		sums[at] = parts[0];
}

kernel void light(global float *restrict out, global const float4 *restrict lamps, global const float *restrict heights, int n)
{
	int x = get_global_id(0), y = get_global_id(1);
	float3 here = (float3)(x, y, heights[y * n + x]), colour = 0;
	for (int i = 0; i < n / 8; i++) {
		float3 way = lamps[i].xyz - here;
		colour += lamps[i].wzy / (dot(way, way) + 1);
	}
	out[y * n + x] = colour.x + colour.y + colour.z;
}

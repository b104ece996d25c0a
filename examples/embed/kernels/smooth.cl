#include "window.h"

// Each output is the mean of the inputs within RADIUS of it. The ends repeat.
kernel void smooth(global const float *in, global float *out)
{
	int last = get_global_size(0) - 1, centre = get_global_id(0);
	float sum = 0;
	for (int i = centre - RADIUS; i <= centre + RADIUS; i++)
		sum += in[clamp(i, 0, last)];
	out[centre] = sum / WIDTH;
}

#include "shapes.h"

static int own(void) { return 7; }
constant Box *constant last = &boxes[1];

kernel void measure(global int *out) {
	out[0] = turned(boxes[1]).width * scale;
	out[1] = area(last->parent);
	out[2] = twice(own());
	out[3] = kind(1) * 10 + kind(1.0f);
}

// options: -Wall
int *escape(void) {
	int list[2] = {0};
	return list;                        // warning: address of a private variable
}

kernel void k(global int *out, global const int *in, global float *f, int n) {
	int unused;                         // warning: unused variable 'unused'
	int marked __attribute__((unused));
	int list[2] = {0}, *end = &list[2];
	global int *a = in;                 // warning: drops 'const'
	global int *b = f;                  // warning: different types
	global uint *c = out;               // warning: different sign
	char small = 300;                   // warning: changes 300 to 44
	uchar ones = -1;
	n == 1;                             // warning: not used
	out[0] = list[2];                   // warning: index 2 is outside
	out[1] = n / 0;                     // warning: division by zero
	out[2] = n & 1 == 0;                // warning: binds more tightly
	out[3] = (n & 1) == 0 || n < 1 & n > 2;
	out[3] = 0 < n < 9;                 // warning: do not chain
	if (n = 1)                          // warning: used as a condition
		out[4] = out == f;              // warning: unrelated types
	if ((n = 2) && sizeof(list) > 8)
		out[5] = *a + *b + *c + small + ones + *end;
	if (sizeof(list) > 8)
		out[6] = list[2] / 0;
spare:                                  // warning: unused label
	printf("%d\n", 1.5f);               // warning: %d
	int __attribute__((shiny)) x = 1;   // warning: unknown attribute
#pragma unroll                          // warning: no loop follows
	out[7] = x;
}
#pragma OPENCL EXTENSION cl_acme_magic : enable // warning: unknown extension

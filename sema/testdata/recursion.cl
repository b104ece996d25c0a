// options: -cl-std=CL2.0
// A block that is only enqueued is not called.
void again(global int *out, int n) {
	if (n)
		enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ again(out, n - 1); });
}

void loop(void) {
	void (^inner)(void) = ^{ loop(); }; // error: no recursion
	inner();
}

kernel void k(global int *out) {
	again(out, 3);
	loop();
}

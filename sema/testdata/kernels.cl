// options: -cl-std=CL1.2
typedef struct { global int *p; } Holder;
typedef struct { bool b[2]; } Flags;
kernel void a(size_t n) {}               // error: may differ between
kernel void b(Holder h) { *h.p = get_sub_group_size(); }
kernel void c(global int *global *p) {}  // error: pointer to a pointer
kernel void d(Flags f) {}                // error: size of bool
kernel void e(event_t e) {}              // error: cannot pass it
static kernel void f(void) {}            // error: cannot be static
__attribute__((reqd_work_group_size(1, 1, 1))) void g(void) {} // error: only a kernel
kernel __attribute__((reqd_work_group_size(0, 1, 1))) void h(void) {} // error: must be from 1
kernel void i(image2d_t picture, global Holder *fine) {
	{ local int nested; }                // error: outermost block
	global int stray;                    // error: did you mean a pointer?
	image2d_t copy = picture;            // error: only be a parameter
	static int kept;                     // error: must be declared constant
	atomic_int modern;                   // error: OpenCL C 2.0 or later
	int pipe = 1, generic = pipe;
}

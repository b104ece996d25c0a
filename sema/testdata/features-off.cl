// options: -cl-std=CL3.0 -cl-ext=-all
double a(void);                     // error: -cl-ext=+cl_khr_fp64
double2 b(void);                    // error: -cl-ext=+cl_khr_fp64
kernel void c(pipe int p) {}        // error: -cl-ext=+__opencl_c_pipes
kernel void d(image2d_t i) {}       // error: -cl-ext=+__opencl_c_images
void e(generic int *p);             // error: -cl-ext=+__opencl_c_generic_address_space
int counter;                        // error: -cl-ext=+__opencl_c_program_scope_global_variables
void f(global half *h) {
	half x;                         // error: -cl-ext=+cl_khr_fp16
	float y = *h;                   // error: vload_half
	*h = y;                         // error: vstore_half
	y = 0.5;                        // warning: taken as float
	vstore_half(vload_half(0, h + 1), 0, &h[2]);
	^{ }();                         // error: -cl-ext=+__opencl_c_device_enqueue
}

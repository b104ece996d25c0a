/* Checks that kernels are built only when they are needed, and that a host cannot tell. */
#include "host.h"

#include <stdatomic.h>

static const size_t one = 1;

static int driver_builds(void) { return logged("step=driver"); }

/* Runs a kernel that has its arguments, and reads a buffer. */
static int launch(cl_context c, cl_device_id d, cl_kernel k, cl_mem out) {
  int value = 0;
  cl_command_queue q = clCreateCommandQueue(c, d, 0, NULL);
  OK(clEnqueueTask(q, k, 0, NULL, NULL));
  OK(clEnqueueReadBuffer(q, out, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL) | clReleaseCommandQueue(q));
  return value;
}

static void deferred(void) {
  int before = driver_builds(), n = 5;
  cl_program p = built("kernel void sum(global int *out, int n, volatile local int *scratch) { *scratch = n; *out = *scratch + 1; }\n"
                       "kernel __attribute__((reqd_work_group_size(2, 3, 1))) void look(read_only image2d_t i, sampler_t s) {}",
                       "");
  cl_kernel all[2], sum = clCreateKernel(p, "sum", NULL);
  cl_int status;
  CHECK(!clCreateKernel(p, "missing", &status) && status == CL_INVALID_KERNEL_NAME);
  CHECK(clCreateKernelsInProgram(p, 1, all, NULL) == CL_INVALID_VALUE);
  OK(clCreateKernelsInProgram(p, 2, all, NULL));
  CHECK(!strcmp(TEXT(clGetKernelInfo, all[1], CL_KERNEL_FUNCTION_NAME), "look"));
  CHECK(NUMBER(cl_context, clGetKernelInfo, sum, CL_KERNEL_CONTEXT) == context);
  CHECK(NUMBER(cl_uint, clGetKernelInfo, sum, CL_KERNEL_NUM_ARGS) == 3);
  size_t required[3];
  OK(clGetKernelWorkGroupInfo(all[1], NULL, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required, required, NULL));
  CHECK(required[0] == 2 && required[1] == 3);

  cl_sampler sampler = clCreateSampler(context, 0, CL_ADDRESS_NONE, CL_FILTER_NEAREST, NULL);
  cl_mem image = clCreateImage(context, CL_MEM_READ_ONLY, &(cl_image_format){CL_RGBA, CL_FLOAT},
                               &(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 4}, NULL, NULL);
  cl_mem gone = clCreateBuffer(context, 0, 4, NULL, NULL), out = clCreateBuffer(context, 0, 4, NULL, NULL);
  OK(clSetKernelArg(all[1], 0, sizeof image, &image) | clSetKernelArg(all[1], 1, sizeof sampler, &sampler));
  CHECK(clSetKernelArg(sum, 1, 2, &n) == CL_INVALID_ARG_SIZE && clSetKernelArg(sum, 3, 4, &n) == CL_INVALID_ARG_INDEX);
  OK(clSetKernelArg(sum, 0, sizeof gone, &gone) | clSetKernelArg(sum, 1, sizeof n, &n));
  OK(clSetKernelArg(sum, 2, 2048, NULL) | clSetKernelArg(all[0], 0, sizeof(cl_mem), NULL));
  CHECK(NUMBER(cl_uint, clGetMemObjectInfo, gone, CL_MEM_REFERENCE_COUNT) == 1);
  OK(clReleaseMemObject(gone));
  n = 6;
  cl_kernel early = clCloneKernel(sum, NULL);
  CHECK(driver_builds() == before);

  /* The driver's kernel gets the size of the local memory, and never the buffer that is gone. */
  CHECK(NUMBER(cl_ulong, clGetKernelWorkGroupInfo, sum, device, CL_KERNEL_LOCAL_MEM_SIZE) >= 2048);
  OK(clSetKernelArg(sum, 0, sizeof out, &out) | clSetKernelArg(early, 0, sizeof out, &out));
  CHECK(launch(context, device, sum, out) == 6);
  OK(clSetKernelArg(sum, 1, sizeof n, &n));
  cl_kernel late = clCloneKernel(sum, NULL);
  CHECK(launch(context, device, early, out) == 6 && launch(context, device, late, out) == 7);
  CHECK(driver_builds() == before + 1);

  /* What is not plainly right is the driver's to judge, and an argument that is missing still shows. */
  cl_command_queue q = clCreateCommandQueue(context, device, 0, NULL);
  CHECK(clSetKernelArg(all[0], 2, 4, &n) == CL_INVALID_ARG_VALUE);
  CHECK(clEnqueueTask(q, all[0], 0, NULL, NULL) == CL_INVALID_KERNEL_ARGS);

  OK(clReleaseKernel(all[0]) | clReleaseKernel(all[1]) | clReleaseKernel(sum) | clReleaseKernel(early) | clReleaseKernel(late));
  CHECK(clReleaseKernel(late) == CL_INVALID_KERNEL);
  OK(clReleaseCommandQueue(q) | clReleaseSampler(sampler) | clReleaseMemObject(image) | clReleaseMemObject(out) | clReleaseProgram(p));
}

static void *want_nine(void *p) {
  CHECK(result(p) == 9);
  return NULL;
}

static void shared(void) {
  int before = driver_builds();
  cl_program p = built("kernel void j(void) {} kernel void k(global int *out) { *out = 9; }", "");
  pthread_t all[6];
  for (int i = 0; i < 6; i++) pthread_create(&all[i], NULL, want_nine, p);
  for (int i = 0; i < 6; i++) pthread_join(all[i], NULL);
  CHECK(driver_builds() == before + 1);
  OK(clReleaseProgram(p));
}

static void uniform(void) {
  static const char *const options[] = {"", "-cl-std=CL3.0 -cl-uniform-work-group-size"};
  cl_command_queue q = clCreateCommandQueue(context, device, 0, NULL);
  for (int i = 0; i < 2; i++) {
    cl_program p = built("kernel void k(void) {}", options[i]);
    cl_kernel k = clCreateKernel(p, "k", NULL);
    CHECK(clEnqueueNDRangeKernel(q, k, 1, NULL, &(size_t){6}, &(size_t){4}, 0, NULL, NULL) == CL_INVALID_WORK_GROUP_SIZE);
    OK(clReleaseKernel(k) | clReleaseProgram(p));
  }
  OK(clReleaseCommandQueue(q));
}

static void devices(void) {
  cl_device_id halves[2];
  const cl_device_partition_property counts[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
  if (clCreateSubDevices(device, counts, 2, halves, NULL)) return;
  cl_context c = clCreateContext(NULL, 2, halves, NULL, NULL, NULL);
  cl_program p = clCreateProgramWithSource(c, 1, &(const char *){"kernel void k(global int *out) { *out = N; }"}, NULL, NULL);
  /* PoCL has one build for all the parts of a device. */
  bool apart = NUMBER(cl_uint, clGetProgramInfo, p, CL_PROGRAM_NUM_DEVICES) == 2;
  OK(clBuildProgram(p, 1, &halves[0], "-DN=1", NULL, NULL));
  CHECK(!apart || NUMBER(cl_build_status, clGetProgramBuildInfo, p, halves[1], CL_PROGRAM_BUILD_STATUS) == CL_BUILD_NONE);
  OK(clBuildProgram(p, 1, &halves[1], "-DN=2", NULL, NULL));
  cl_kernel k = clCreateKernel(p, "k", NULL);
  cl_mem out = clCreateBuffer(c, 0, 4, NULL, NULL);
  OK(clSetKernelArg(k, 0, sizeof out, &out));
  CHECK(launch(c, halves[1], k, out) == 2 && launch(c, halves[0], k, out) == (apart ? 1 : 2));
  OK(clReleaseMemObject(out) | clReleaseKernel(k) | clReleaseProgram(p) | clReleaseContext(c));
  OK(clReleaseDevice(halves[0]) | clReleaseDevice(halves[1]));
}

/* Builds the module that a variable names, and checks that the program gives it back. */
static cl_program from_module(const char *variable, const char *options, cl_int status) {
  static char il[4096], back[4096];
  size_t size = fread(il, 1, sizeof il, fopen(getenv(variable), "rb")), back_size;
  cl_program p = clCreateProgramWithIL(context, il, size, NULL);
  CHECK(clBuildProgram(p, 0, NULL, options, NULL, NULL) == status);
  OK(clGetProgramInfo(p, CL_PROGRAM_IL, sizeof back, back, &back_size));
  CHECK(back_size == size && !memcmp(il, back, size));
  return p;
}

static void module(void) {
  if (!strstr(TEXT(clGetDeviceInfo, device, CL_DEVICE_IL_VERSION), "SPIR-V")) return;
  int before = driver_builds();
  cl_program p = from_module("MODULE", NULL, CL_SUCCESS);
  CHECK(driver_builds() == before && result(p) == 77);
  OK(clReleaseProgram(p));
}

static void native_pipes(void) {
  enum { SPIRV_CAPABILITIES = 0x12BB, PIPES = 17 };
  cl_uint capabilities[512] = {0}, listed = 0;
  if (clGetDeviceInfo(device, SPIRV_CAPABILITIES, sizeof capabilities, capabilities, NULL) == CL_SUCCESS) {
    for (int i = 0; i < 512; i++) listed += capabilities[i] == PIPES;
    CHECK(listed == 1);
  }
  cl_program p = from_module("PIPES", "-cl-std=CL2.0", CL_SUCCESS);
  cl_kernel write = clCreateKernel(p, "w", NULL), read = clCreateKernel(p, "r", NULL);
  cl_command_queue q = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem pipe = clCreatePipe(context, 0, 4, 8, NULL, NULL), out = clCreateBuffer(context, 0, 4, NULL, NULL);
  int value = 0;
  CHECK(clSetKernelArg(write, 0, sizeof out, &out) == CL_INVALID_MEM_OBJECT);
  OK(clSetKernelArg(write, 0, sizeof pipe, &pipe) | clSetKernelArg(read, 0, sizeof pipe, &pipe) | clSetKernelArg(read, 1, sizeof out, &out));
  OK(clEnqueueTask(q, write, 0, NULL, NULL));
  OK(clEnqueueTask(q, read, 0, NULL, NULL));
  OK(clEnqueueReadBuffer(q, out, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL));
  CHECK(value == 21);
  OK(clReleaseKernel(write) | clReleaseKernel(read) | clReleaseProgram(p));
  OK(clReleaseMemObject(pipe) | clReleaseMemObject(out) | clReleaseCommandQueue(q));

  p = from_module("NARROW_PIPES", NULL, CL_BUILD_PROGRAM_FAILURE);
  CHECK(strstr(BUILD_LOG(p), "64-bit addresses"));
  OK(clReleaseProgram(p));
}

#define FUNCTION(result, name, ...) result (*name)(__VA_ARGS__) = clGetExtensionFunctionAddressForPlatform(platform, #name)

/* Each function gets a kernel that has not been built. */
static void extensions(void) {
  cl_program p = built("kernel void k(global int *out) { *out = 31; }", "");
  cl_command_queue q = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem out = clCreateBuffer(context, 0, 4, NULL, NULL);
  cl_kernel k[4];
  for (int i = 0; i < 4; i++) OK(clSetKernelArg(k[i] = clCreateKernel(p, "k", NULL), 0, sizeof out, &out));
  int value = 0;
  if (has_extension("cl_khr_suggested_local_work_size")) {
    FUNCTION(cl_int, clGetKernelSuggestedLocalWorkSizeKHR, cl_command_queue, cl_kernel, cl_uint, const size_t *, const size_t *, size_t *);
    size_t local = 0;
    OK(clGetKernelSuggestedLocalWorkSizeKHR(q, k[0], 1, NULL, &one, &local));
    CHECK(local == 1);
  }
  if (has_extension("cl_khr_command_buffer ")) {
    FUNCTION(void *, clCreateCommandBufferKHR, cl_uint, cl_command_queue *, void *, cl_int *);
    FUNCTION(cl_int, clCommandNDRangeKernelKHR, void *, void *, void *, cl_kernel, cl_uint, void *, const size_t *, void *, cl_uint, void *, void *, void *);
    FUNCTION(cl_int, clFinalizeCommandBufferKHR, void *);
    FUNCTION(cl_int, clEnqueueCommandBufferKHR, cl_uint, void *, void *, cl_uint, void *, void *);
    FUNCTION(cl_int, clReleaseCommandBufferKHR, void *);
    void *buffer = clCreateCommandBufferKHR(1, &q, NULL, NULL);
    OK(clCommandNDRangeKernelKHR(buffer, NULL, NULL, k[1], 1, NULL, &one, NULL, 0, NULL, NULL, NULL));
    OK(clFinalizeCommandBufferKHR(buffer));
    OK(clEnqueueCommandBufferKHR(0, NULL, buffer, 0, NULL, NULL));
    OK(clEnqueueReadBuffer(q, out, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL));
    OK(clReleaseCommandBufferKHR(buffer));
    CHECK(value == 31);
  }
  if (has_extension("cl_intel_unified_shared_memory")) {
    FUNCTION(int *, clHostMemAllocINTEL, cl_context, void *, size_t, cl_uint, cl_int *);
    FUNCTION(cl_int, clSetKernelArgMemPointerINTEL, cl_kernel, cl_uint, const void *);
    FUNCTION(cl_int, clMemBlockingFreeINTEL, cl_context, void *);
    int *place = clHostMemAllocINTEL(context, NULL, 4, 0, NULL);
    OK(clSetKernelArgMemPointerINTEL(k[2], 0, place));
    launch(context, device, k[2], out);
    CHECK(*place == 31);
    OK(clMemBlockingFreeINTEL(context, place));
  }
  if (NUMBER(cl_bitfield, clGetDeviceInfo, device, CL_DEVICE_SVM_CAPABILITIES) & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) {
    int *place = clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, 4, 0);
    OK(clSetKernelArgSVMPointer(k[3], 0, place));
    launch(context, device, k[3], out);
    CHECK(*place == 31);
    clSVMFree(context, place);
  }
  for (int i = 0; i < 4; i++) OK(clReleaseKernel(k[i]));
  OK(clReleaseMemObject(out) | clReleaseCommandQueue(q) | clReleaseProgram(p));
}

static cl_command_queue callback_queue;
static atomic_int launched;

static void CL_CALLBACK launch_next(cl_event event, cl_int status, void *k) {
  (void)event;
  OK(status | clEnqueueTask(callback_queue, k, 0, NULL, NULL) | clFlush(callback_queue));
  launched = 1;
}

/* A first launch may come from one of the driver's own threads, and now brings a build with it. */
static void callback(void) {
  char source[80];
  snprintf(source, sizeof source, "kernel void k(global int *out) { *out = %d; }", getpid());
  cl_program p = built(source, "");
  cl_kernel k = clCreateKernel(p, "k", NULL);
  cl_mem out = clCreateBuffer(context, 0, 4, NULL, NULL);
  cl_event gate = clCreateUserEvent(context, NULL), filled;
  int value = 0;
  callback_queue = clCreateCommandQueue(context, device, 0, NULL);
  OK(clSetKernelArg(k, 0, sizeof out, &out));
  OK(clEnqueueFillBuffer(callback_queue, out, &value, 4, 0, 4, 1, &gate, &filled));
  OK(clSetEventCallback(filled, CL_COMPLETE, launch_next, k));
  OK(clSetUserEventStatus(gate, CL_COMPLETE) | clFlush(callback_queue));
  alarm(120);
  while (!launched) usleep(1000);
  OK(clEnqueueReadBuffer(callback_queue, out, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL));
  CHECK(value == getpid());
  OK(clReleaseEvent(gate) | clReleaseEvent(filled) | clReleaseMemObject(out) | clReleaseKernel(k) | clReleaseProgram(p));
  OK(clReleaseCommandQueue(callback_queue));
}

int main(int argc, char **argv) {
  static const struct group groups[] = {
      {"deferred", deferred, false}, {"shared", shared, false},         {"uniform", uniform, false},   {"devices", devices, false},
      {"module", module, false},     {"extensions", extensions, false}, {"callback", callback, false}, {"native-pipes", native_pipes, false},
      {0},
  };
  return argc < 2 || run_groups(argv + 1, groups);
}

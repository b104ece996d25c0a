/* Checks how the work is shared between oclcc and the driver's compiler. */
#include "host.h"

#include <sys/wait.h>

/* Only the driver compiles this. */
#define NOT_FOR_OCLCC "#ifdef __OCLCC__\n#error not for oclcc\n#endif\n"

static cl_program compiled(const char *source) {
  cl_program p = create(source);
  OK(clCompileProgram(p, 0, NULL, "-DN=3", 0, NULL, NULL, NULL, NULL));
  return p;
}

static cl_program linked(const char *options, cl_uint count, cl_program first, cl_program second) {
  cl_int status;
  cl_program p = clLinkProgram(context, 0, NULL, options, count, (cl_program[]){first, second}, NULL, NULL, &status);
  OK(status | clReleaseProgram(first) | (second ? clReleaseProgram(second) : 0));
  return p;
}

static void want(cl_program p, int value) {
  CHECK(result(p) == value);
  OK(clReleaseProgram(p));
}

static void options(void) {
  want(built("kernel void k(global int *out) { *out = A + B + sizeof(S); }", "-DA='1' -D B='\\n' -DS=\\\"abc\\\""), 49 + 10 + 4);
  /* No driver has this, so it has reached the driver if the build fails, or is not put off. */
  cl_program p = create("kernel void k(void) {}");
  int before = logged("step=driver");
  clBuildProgram(p, 0, NULL, "-cl-arm-no-such-option 3", NULL, NULL);
  CHECK(logged("step=driver") == before + 1);
  OK(clReleaseProgram(p));
}

/* Gives the program again, by way of its binary, of which the last bytes may be dropped. */
static cl_program reloaded(cl_program p, size_t dropped, cl_int *status) {
  size_t size = NUMBER(size_t, clGetProgramInfo, p, CL_PROGRAM_BINARY_SIZES) - dropped;
  const unsigned char *binary = malloc(size + dropped);
  OK(clGetProgramInfo(p, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL) | clReleaseProgram(p));
  return clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, status);
}

static const char user[] = "int f(void); kernel void k(global int *out) { *out = f() * N; }", helper[] = "int f(void) { return N + 1; }";

static void objects(void) {
  cl_int status;
  cl_program object = reloaded(compiled(user), 0, NULL);
  cl_program library = reloaded(linked("-create-library", 1, compiled(helper), NULL), 0, NULL);
  CHECK(NUMBER(cl_uint, clGetProgramBuildInfo, object, device, CL_PROGRAM_BINARY_TYPE) == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
  CHECK(NUMBER(cl_uint, clGetProgramBuildInfo, library, device, CL_PROGRAM_BINARY_TYPE) == CL_PROGRAM_BINARY_TYPE_LIBRARY);
  want(linked("", 2, object, library), 12);
  CHECK(!reloaded(compiled(user), 1, &status) && status == CL_INVALID_BINARY);

  cl_program alone = reloaded(compiled("kernel void k(global int *out) { *out = N; }"), 0, NULL);
  OK(clBuildProgram(alone, 0, NULL, NULL, NULL, NULL));
  want(alone, 3);
}

static void fallback(void) {
  cl_program p = create(NOT_FOR_OCLCC "kernel void k(global int *out) { *out = VALUE; }");
  CHECK(clBuildProgram(p, 0, NULL, "-DVALUE=8", NULL, NULL) == CL_BUILD_PROGRAM_FAILURE && !logged("compiler=driver"));
  setenv("OCLCC_FALLBACK", "1", 1);
  CHECK(clBuildProgram(p, 0, NULL, "", NULL, NULL) == CL_BUILD_PROGRAM_FAILURE);
  CHECK(strstr(BUILD_LOG(p), "<source>:2:2: error: not for oclcc") == text && strstr(text, "VALUE"));
  /* Intel's runtime never builds a program that has once failed. */
  cl_program failed = p;
  p = built(TEXT(clGetProgramInfo, failed, CL_PROGRAM_SOURCE), "-DVALUE=8");
  OK(clReleaseProgram(failed));
  CHECK(strstr(BUILD_LOG(p), "the driver's own compiler built") && logged("step=build compiler=driver") == 2);
  CHECK(NUMBER(cl_build_status, clGetProgramBuildInfo, p, device, CL_PROGRAM_BUILD_STATUS) == CL_BUILD_SUCCESS);
  want(p, 8);

  p = create("#ifdef __opencl_c_pipes\n#error has pipes\n#endif\nkernel void k(void) {}");
  CHECK(clBuildProgram(p, 0, NULL, "-cl-std=CL3.0", NULL, NULL) == CL_BUILD_PROGRAM_FAILURE);
  OK(clReleaseProgram(p));
}

static void mixed_link(void) {
  setenv("OCLCC_FALLBACK", "1", 1);
  cl_program p = linked("", 2, compiled(user), compiled(NOT_FOR_OCLCC "int f(void) { return 5; }"));
  CHECK(strstr(BUILD_LOG(p), "the driver's own compiler built"));
  want(p, 15);
}

static void plain_build(void) { want(built("kernel void k(global int *out) { *out = 4; }", ""), 4); }

/* The parent has only opened the loader, which leaves a child free to use most drivers. */
static void forks(void) {
  int status;
  OK(clGetPlatformIDs(1, &platform, NULL));
  if (!strcmp(TEXT(clGetPlatformInfo, platform, CL_PLATFORM_NAME), "rusticl")) return; /* its threads have started */
  if (fork() == 0) {
    alarm(120);
    on_device(plain_build);
    _exit(logged("compiler=oclcc"));
  }
  CHECK(wait(&status) > 0 && status == 0);
}

/* The groups below run over mask.c. */

static bool takes_modules(void) { return has_extension("cl_khr_il_program"); }

static void late_failure(void) {
  if (!takes_modules()) return;
  cl_program p = built("kernel void k(global int *out) { *out = 6; }", "");
  cl_kernel k = clCreateKernel(p, "k", NULL);
  cl_command_queue q = clCreateCommandQueue(context, device, 0, NULL);
  CHECK(clEnqueueTask(q, k, 0, NULL, NULL) == CL_INVALID_PROGRAM_EXECUTABLE && strstr(BUILD_LOG(p), "the mask refuses"));
  OK(clReleaseKernel(k) | clReleaseCommandQueue(q));
  setenv("OCLCC_FALLBACK", "1", 1);
  CHECK(result(p) == 6 && strstr(BUILD_LOG(p), "the driver's own compiler built"));
  OK(clReleaseProgram(p));
}

static void own_pipes(void) {
  cl_program p = built("kernel void k(global int *out, write_only pipe int w) {"
                       "  int x = 21; write_pipe(w, &x); } kernel void r(global int *out, read_only pipe int r) { read_pipe(r, out); }",
                       "-cl-std=CL2.0");
  cl_kernel write = clCreateKernel(p, "k", NULL), read = clCreateKernel(p, "r", NULL);
  cl_command_queue q = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem pipe = clCreatePipe(context, 0, 4, 8, NULL, NULL), out = clCreateBuffer(context, 0, 4, NULL, NULL);
  int value = 0;
  OK(clSetKernelArg(write, 0, sizeof out, &out) | clSetKernelArg(write, 1, sizeof pipe, &pipe));
  OK(clSetKernelArg(read, 0, sizeof out, &out) | clSetKernelArg(read, 1, sizeof pipe, &pipe));
  OK(clEnqueueTask(q, write, 0, NULL, NULL));
  OK(clEnqueueTask(q, read, 0, NULL, NULL));
  OK(clEnqueueReadBuffer(q, out, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL));
  CHECK(value == 21 && !getenv("MASK_SAW_MODULE"));
  CHECK(!getenv("MASK_SAW_PIPE") == !getenv("MASK_HAS_PIPES"));
  OK(clReleaseKernel(write) | clReleaseKernel(read) | clReleaseProgram(p));
  OK(clReleaseMemObject(pipe) | clReleaseMemObject(out) | clReleaseCommandQueue(q));
}

static void extensions_only(void) {
  if (!takes_modules()) return;
  cl_program p = built("kernel void k(global int *out) { *out = 2; }", "");
  CHECK(result(p) == 2 && !logged("form=source"));
  cl_kernel k = clCreateKernel(p, "k", NULL);
  __typeof__(clGetKernelSubGroupInfo) *ask = clGetExtensionFunctionAddressForPlatform(platform, "clGetKernelSubGroupInfoKHR");
  size_t local = 4;
  if (NUMBER(cl_uint, clGetDeviceInfo, device, CL_DEVICE_MAX_NUM_SUB_GROUPS))
    CHECK(NUMBER(size_t, ask, k, device, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, sizeof local, &local) >= 1);
  OK(clReleaseKernel(k) | clReleaseProgram(p));
}

int main(int argc, char **argv) {
  static const struct group groups[] = {
      {"options", options, false},       {"objects", objects, false},
      {"fallback", fallback, false},     {"mixed-link", mixed_link, false},
      {"fork", forks, true},             {"late-failure", late_failure, false},
      {"own-pipes", own_pipes, false},   {"extensions-only", extensions_only, false},
      {0},
  };
  return argc < 2 || run_groups(argv + 1, groups);
}

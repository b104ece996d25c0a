/* Checks the calls that the layer takes against the API specification. */
#include "host.h"

static void CL_CALLBACK note_status(cl_program p, void *status) {
  *(cl_build_status *)status = NUMBER(cl_build_status, clGetProgramBuildInfo, p, device, CL_PROGRAM_BUILD_STATUS);
}

static void build(void) {
  const char *source = "kernel void k(global int *out) { *out = VALUE + __OPENCL_C_VERSION__; }";
  cl_build_status seen = CL_BUILD_NONE;
  cl_int status;
  cl_program p = create(source);
  CHECK(NUMBER(cl_build_status, clGetProgramBuildInfo, p, device, CL_PROGRAM_BUILD_STATUS) == CL_BUILD_NONE);
  CHECK(clBuildProgram(p, 1, NULL, "", NULL, NULL) == CL_INVALID_VALUE);
  CHECK(clBuildProgram(p, 0, NULL, "--nonsense", NULL, NULL) == CL_INVALID_BUILD_OPTIONS);
  CHECK(clBuildProgram(p, 0, NULL, NULL, note_status, &seen) == CL_BUILD_PROGRAM_FAILURE && seen == CL_BUILD_ERROR);
  CHECK(strstr(TEXT(clGetProgramBuildInfo, p, device, CL_PROGRAM_BUILD_LOG), "<source>:1:41: error: use of undeclared identifier 'VALUE'"));
  CHECK(!clCreateKernel(p, "k", &status) && status == CL_INVALID_PROGRAM_EXECUTABLE);

  OK(clBuildProgram(p, 1, &device, "-D VALUE=3", note_status, &seen));
  CHECK(seen == CL_BUILD_SUCCESS && result(p) == 123);
  CHECK(!strcmp(TEXT(clGetProgramBuildInfo, p, device, CL_PROGRAM_BUILD_OPTIONS), "-D VALUE=3"));
  CHECK(!strcmp(TEXT(clGetProgramInfo, p, CL_PROGRAM_SOURCE), source));
  CHECK(!strcmp(TEXT(clGetProgramInfo, p, CL_PROGRAM_KERNEL_NAMES), "k"));
  CHECK(clGetProgramBuildInfo(p, device, CL_PROGRAM_BUILD_OPTIONS, 2, text, NULL) == CL_INVALID_VALUE);

  const char *options = "-DVALUE=5 -cl-std=CL2.0";
  OK(clBuildProgram(p, 0, NULL, options, NULL, NULL));
  size_t size = NUMBER(size_t, clGetProgramInfo, p, CL_PROGRAM_BINARY_SIZES);
  const unsigned char *binary = malloc(size);
  OK(clGetProgramInfo(p, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
  cl_program cached = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL);
  OK(clBuildProgram(cached, 0, NULL, options, NULL, NULL));
  CHECK(result(cached) == 205);
  OK(clReleaseProgram(p) | clReleaseProgram(cached));
}

/* Left to itself, PoCL 7 loads x again after the memory has been cleared. */
static void barriers(void) {
  cl_program p = built("kernel void k(global int *out) { local int s[8]; size_t id = get_local_id(0);"
                       "s[id] = id + 1; barrier(CLK_LOCAL_MEM_FENCE); int x = s[7 - id]; barrier(CLK_LOCAL_MEM_FENCE);"
                       "s[id] = 0; barrier(CLK_LOCAL_MEM_FENCE); if (id == 0) *out = x + s[1]; }",
                       "");
  CHECK(result_of_group(p, 8) == 8);
  OK(clReleaseProgram(p));
}

static void kernels(void) {
  cl_program p = built("typedef float2 Point; kernel __attribute__((reqd_work_group_size(4, 1, 1)))"
                       "void k(global const Point *restrict at, local unsigned *scratch, write_only pipe int out, char c) {}",
                       "-cl-std=CL2.0");
  cl_kernel k;
  OK(clCreateKernelsInProgram(p, 1, &k, NULL));
  CHECK(!strcmp(TEXT(clGetKernelArgInfo, k, 0, CL_KERNEL_ARG_NAME), "at"));
  CHECK(!strcmp(TEXT(clGetKernelArgInfo, k, 0, CL_KERNEL_ARG_TYPE_NAME), "Point*"));
  CHECK(!strcmp(TEXT(clGetKernelArgInfo, k, 1, CL_KERNEL_ARG_TYPE_NAME), "uint*"));
  CHECK(NUMBER(cl_ulong, clGetKernelArgInfo, k, 0, CL_KERNEL_ARG_TYPE_QUALIFIER) == (CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT));
  CHECK(NUMBER(cl_ulong, clGetKernelArgInfo, k, 2, CL_KERNEL_ARG_TYPE_QUALIFIER) == CL_KERNEL_ARG_TYPE_PIPE);
  CHECK(NUMBER(cl_uint, clGetKernelArgInfo, k, 2, CL_KERNEL_ARG_ACCESS_QUALIFIER) == CL_KERNEL_ARG_ACCESS_WRITE_ONLY);
  CHECK(NUMBER(cl_uint, clGetKernelArgInfo, k, 1, CL_KERNEL_ARG_ADDRESS_QUALIFIER) == CL_KERNEL_ARG_ADDRESS_LOCAL);
  CHECK(NUMBER(cl_uint, clGetKernelArgInfo, k, 3, CL_KERNEL_ARG_ADDRESS_QUALIFIER) == CL_KERNEL_ARG_ADDRESS_PRIVATE);
  CHECK(clGetKernelArgInfo(k, 4, CL_KERNEL_ARG_NAME, 0, NULL, NULL) == CL_INVALID_ARG_INDEX);
  CHECK(!strcmp(TEXT(clGetKernelInfo, k, CL_KERNEL_ATTRIBUTES), "reqd_work_group_size(4,1,1)"));
  CHECK(clBuildProgram(p, 0, NULL, "", NULL, NULL) == CL_INVALID_OPERATION);

  /* The program outlives the host's reference for as long as a kernel does, and no longer. */
  cl_kernel clone = clCloneKernel(k, NULL);
  OK(clRetainKernel(clone) | clReleaseKernel(clone) | clReleaseKernel(k) | clReleaseProgram(p));
  CHECK(NUMBER(cl_program, clGetKernelInfo, clone, CL_KERNEL_PROGRAM) == p);
  CHECK(NUMBER(size_t, clGetProgramInfo, p, CL_PROGRAM_NUM_KERNELS) == 1);
  OK(clReleaseKernel(clone));
}

static void linking(void) {
  const char *name = "lib/twice.h";
  cl_int status;
  cl_program header = create("int twice(int);");
  cl_program user = create("#include <lib/twice.h>\nkernel void k(global int *out) { int pipe = N; *out = twice(pipe); }");
  cl_program helper = create("int twice(int x) { int *p = &x; generic int *q = p; return N * *q; }");
  CHECK(clCompileProgram(user, 0, NULL, "-DN=21", 0, NULL, NULL, NULL, NULL) == CL_COMPILE_PROGRAM_FAILURE);
  OK(clCompileProgram(user, 0, NULL, "-DN=21", 1, &header, &name, NULL, NULL));
  CHECK(!clLinkProgram(context, 0, NULL, "", 1, &helper, NULL, NULL, &status) && status == CL_INVALID_OPERATION);
  OK(clCompileProgram(helper, 0, NULL, "-DN=2 -cl-std=CL2.0", 0, NULL, NULL, NULL, NULL));

  cl_program alone = clLinkProgram(context, 0, NULL, NULL, 1, &user, NULL, NULL, &status);
  CHECK(status == CL_LINK_PROGRAM_FAILURE && strstr(TEXT(clGetProgramBuildInfo, alone, device, CL_PROGRAM_BUILD_LOG), "'twice' is used but never"));
  cl_program library = clLinkProgram(context, 0, NULL, "-create-library", 1, &helper, NULL, NULL, NULL);
  CHECK(NUMBER(cl_uint, clGetProgramBuildInfo, library, device, CL_PROGRAM_BINARY_TYPE) == CL_PROGRAM_BINARY_TYPE_LIBRARY);
  cl_program whole = clLinkProgram(context, 0, NULL, NULL, 2, (cl_program[]){user, library}, NULL, NULL, NULL);
  OK(clReleaseProgram(header) | clReleaseProgram(user) | clReleaseProgram(helper) | clReleaseProgram(alone) | clReleaseProgram(library));
  CHECK(result(whole) == 42 && !*TEXT(clGetProgramInfo, whole, CL_PROGRAM_SOURCE));
  OK(clReleaseProgram(whole));
}

static cl_int pipe_error(cl_mem_flags flags, cl_uint packet, cl_uint count, const cl_pipe_properties *properties) {
  cl_int status;
  CHECK(!clCreatePipe(context, flags, packet, count, properties, &status));
  return status;
}

static void pipes(void) {
  CHECK(NUMBER(cl_bool, clGetDeviceInfo, device, CL_DEVICE_PIPE_SUPPORT));
  cl_uint largest = NUMBER(cl_uint, clGetDeviceInfo, device, CL_DEVICE_PIPE_MAX_PACKET_SIZE);
  CHECK(pipe_error(CL_MEM_READ_ONLY, 4, 4, NULL) == CL_INVALID_VALUE);
  CHECK(pipe_error(0, 4, 4, (cl_pipe_properties[]){1, 0}) == CL_INVALID_VALUE);
  CHECK(pipe_error(0, 0, 4, NULL) == CL_INVALID_PIPE_SIZE && pipe_error(0, 4, 0, NULL) == CL_INVALID_PIPE_SIZE);
  CHECK(pipe_error(0, largest + 1, 4, NULL) == CL_INVALID_PIPE_SIZE);
  CHECK(pipe_error(0, largest, ~0u, NULL) == CL_MEM_OBJECT_ALLOCATION_FAILURE);

  cl_mem pipe = clCreatePipe(context, 0, 4, 7, NULL, NULL), narrow = clCreatePipe(context, 0, 2, 7, NULL, NULL);
  cl_mem buffer = clCreateBuffer(context, 0, 4096, NULL, NULL);
  CHECK(NUMBER(cl_uint, clGetPipeInfo, pipe, CL_PIPE_PACKET_SIZE) == 4 && NUMBER(cl_uint, clGetPipeInfo, pipe, CL_PIPE_MAX_PACKETS) == 7);
  CHECK(NUMBER(cl_uint, clGetMemObjectInfo, pipe, CL_MEM_TYPE) == CL_MEM_OBJECT_PIPE);
  CHECK(NUMBER(cl_ulong, clGetMemObjectInfo, pipe, CL_MEM_FLAGS) == (CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS));
  CHECK(clGetPipeInfo(buffer, CL_PIPE_PACKET_SIZE, 0, NULL, NULL) == CL_INVALID_MEM_OBJECT);

  cl_program p = built("kernel void k(read_only pipe int in) {}", "-cl-std=CL2.0");
  cl_kernel k = clCreateKernel(p, "k", NULL);
  OK(clSetKernelArg(k, 0, sizeof pipe, &pipe));
  CHECK(clSetKernelArg(k, 0, sizeof buffer, &buffer) == CL_INVALID_MEM_OBJECT);
  CHECK(clSetKernelArg(k, 0, sizeof narrow, &narrow) == CL_INVALID_ARG_VALUE);
  OK(clReleaseKernel(k) | clReleaseProgram(p) | clReleaseMemObject(pipe) | clReleaseMemObject(narrow) | clReleaseMemObject(buffer));

  /* A buffer that gets a freed pipe's handle is no pipe. */
  for (int i = 0; i < 50; i++) {
    OK(clReleaseMemObject(clCreatePipe(context, 0, 4, 7, NULL, NULL)));
    buffer = clCreateBuffer(context, 0, 4096, NULL, NULL);
    CHECK(NUMBER(cl_uint, clGetMemObjectInfo, buffer, CL_MEM_TYPE) == CL_MEM_OBJECT_BUFFER);
    OK(clReleaseMemObject(buffer));
  }
}

/* What the host is told of sub-groups is what the kernel sees, in whichever form it was built. */
static void sub_groups(void) {
  cl_program p = built("kernel void k(global int *out) { *out = get_num_sub_groups(); }", "-cl-std=CL2.0");
  cl_kernel k = clCreateKernel(p, "k", NULL);
  size_t local = 32;
  size_t count = NUMBER(size_t, clGetKernelSubGroupInfo, k, device, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, sizeof local, &local);
  CHECK(count == (size_t)result_of_group(p, local));
  OK(clReleaseKernel(k) | clReleaseProgram(p));
}

static void *share(void *p) {
  for (int i = 0; i < 200; i++) {
    OK(clRetainProgram(p));
    cl_kernel k = clCreateKernel(p, "k", NULL);
    CHECK(!strcmp(TEXT(clGetKernelArgInfo, k, 0, CL_KERNEL_ARG_NAME), "out"));
    cl_program own = create("kernel void k(void) { missing(); }");
    CHECK(clBuildProgram(own, 0, NULL, "", NULL, NULL) == CL_BUILD_PROGRAM_FAILURE);
    OK(clReleaseProgram(own) | clReleaseProgram(p) | clReleaseKernel(k));
  }
  return NULL;
}

static void threads(void) {
  cl_program p = built("kernel void k(global int *out) { *out = 9; }", "");
  pthread_t all[8];
  for (int i = 0; i < 8; i++) pthread_create(&all[i], NULL, share, p);
  for (int i = 0; i < 8; i++) pthread_join(all[i], NULL);
  CHECK(NUMBER(cl_uint, clGetProgramInfo, p, CL_PROGRAM_REFERENCE_COUNT) == 1);
  OK(clBuildProgram(p, 0, NULL, "", NULL, NULL));
  CHECK(result(p) == 9);
  OK(clReleaseProgram(p));
}

static void handler(int signal) { (void)signal; }

/* Loads the layer with no driver, since drivers change handlers themselves. */
static void process(void) {
  struct sigaction before[NSIG], after;
  struct rlimit files;
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = 200;
  setrlimit(RLIMIT_NOFILE, &files);
  signal(SIGINT, handler);
  signal(SIGSEGV, handler);
  for (int s = 1; s < SIGSYS; s++) sigaction(s, NULL, &before[s]);
  void *layer = dlopen(getenv("OPENCL_LAYERS"), RTLD_NOW);
  CHECK(layer);
  cl_int (*info)(cl_uint, size_t, void *, size_t *) = dlsym(layer, "clGetLayerInfo");
  CHECK(NUMBER(cl_uint, info, CL_LAYER_API_VERSION) == CL_LAYER_API_VERSION_100);

  sigset_t mask;
  pthread_sigmask(SIG_BLOCK, NULL, &mask);
  for (int s = 1; s < SIGSYS; s++) {
    sigaction(s, NULL, &after);
    CHECK(s == SIGURG || (after.sa_handler == before[s].sa_handler && !(after.sa_flags & SA_ONSTACK)));
    CHECK(!sigismember(&mask, s));
  }
  getrlimit(RLIMIT_NOFILE, &files);
  CHECK(files.rlim_cur == 200);

  /* None of Go's threads may take a signal that the host waits for: this one would end the process. */
  int taken;
  sigaddset(&mask, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &mask, NULL);
  kill(getpid(), SIGTERM);
  CHECK(sigwait(&mask, &taken) == 0 && taken == SIGTERM);
}

int main(int argc, char **argv) {
  static const struct group groups[] = {
      {"process", process, true},
      {"build", build, false},
      {"barriers", barriers, false},
      {"kernels", kernels, false},
      {"link", linking, false},
      {"pipes", pipes, false},
      {"sub-groups", sub_groups, false},
      {"threads", threads, false},
      {0},
  };
  return argc < 2 || run_groups(argv + 1, groups);
}

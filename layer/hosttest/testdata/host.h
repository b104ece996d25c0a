/* What the hosts share. Each takes the names of the groups to run. */
#define _GNU_SOURCE
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define CHECK(holds) ((holds) ? (void)0 : (printf("line %d: %s\n", __LINE__, #holds), exit(1)))
#define OK(call) CHECK((call) == CL_SUCCESS)
#define NUMBER(type, get, ...) ({ type n_; OK(get(__VA_ARGS__, sizeof n_, &n_, NULL)); n_; })
#define TEXT(get, ...) (OK(get(__VA_ARGS__, sizeof text, text, NULL)), text)

static _Thread_local char text[1 << 16];
static cl_platform_id platform;
static cl_device_id device;
static cl_context context;

static inline cl_program create(const char *source) {
  cl_program p = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  CHECK(p);
  return p;
}

static inline cl_program built(const char *source, const char *options) {
  cl_program p = create(source);
  OK(clBuildProgram(p, 0, NULL, options, NULL, NULL));
  return p;
}

/* Runs the kernel k(global int *) as one work-group, and gives what it wrote. */
static inline int result_of_group(cl_program p, size_t size) {
  int value = 0;
  cl_kernel k = clCreateKernel(p, "k", NULL);
  cl_command_queue q = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  cl_mem out = clCreateBuffer(context, 0, sizeof value, NULL, NULL);
  OK(clSetKernelArg(k, 0, sizeof out, &out));
  OK(clEnqueueNDRangeKernel(q, k, 1, NULL, &size, &size, 0, NULL, NULL));
  OK(clEnqueueReadBuffer(q, out, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL));
  OK(clReleaseMemObject(out) | clReleaseCommandQueue(q) | clReleaseKernel(k));
  return value;
}

static inline int result(cl_program p) { return result_of_group(p, 1); }

static inline void on_device(void (*group)(void)) {
  OK(clGetPlatformIDs(1, &platform, NULL));
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  group();
  /* Whatever the layer had leaked would still hold the context. A driver may take a moment to let go. */
  for (int tries = 0; NUMBER(cl_uint, clGetContextInfo, context, CL_CONTEXT_REFERENCE_COUNT) != 1; tries++) {
    CHECK(tries < 1000);
    usleep(10000);
  }
  OK(clReleaseContext(context));
}

/* Counts the lines of OCLCC_LOG that hold some text. */
static inline int logged(const char *wanted) {
  int count = 0;
  FILE *log = fopen(getenv("OCLCC_LOG"), "r");
  while (log && fgets(text, sizeof text, log)) count += strstr(text, wanted) != NULL;
  if (log) fclose(log);
  return count;
}

static inline bool has_extension(const char *name) { return strstr(TEXT(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS), name); }

#define BUILD_LOG(p) TEXT(clGetProgramBuildInfo, p, device, CL_PROGRAM_BUILD_LOG)

struct group {
  const char *name;
  void (*run)(void);
  bool without_device;
};

static inline int run_groups(char **names, const struct group *groups) {
  for (; *names; names++) {
    const struct group *g = groups;
    while (g->name && strcmp(g->name, *names)) g++;
    CHECK(g->name);
    if (g->without_device) g->run();
    else on_device(g->run);
    printf("%s passed\n", *names);
    fflush(stdout);
  }
  return 0;
}

/* Runs the group of checks that its argument names, and exits with 1 at the first that fails. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#define IS(got, want) is((long)(got), (long)(want), #got, __LINE__)
#define OK(call) IS(call, CL_SUCCESS)

static void is(long got, long want, const char *what, int line) {
  if (got == want) return;
  printf("line %d: %s is %ld, not %ld\n", line, what, got, want);
  exit(1);
}

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_int status;

static cl_program programOf(const char *source) { return clCreateProgramWithSource(context, 1, &source, NULL, NULL); }

static cl_kernel kernelOf(const char *source) {
  cl_program program = programOf(source);
  OK(clBuildProgram(program, 0, NULL, "-cl-std=CL3.0", NULL, NULL));
  cl_kernel kernel = clCreateKernel(program, "k", NULL);
  OK(clReleaseProgram(program));
  return kernel;
}

static cl_mem bufferOf(int *values, size_t count) {
  return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, count * sizeof *values, values, NULL);
}

static cl_int launch(cl_kernel kernel, size_t items, cl_mem first, cl_mem second) {
  if (first) OK(clSetKernelArg(kernel, 0, sizeof first, &first));
  if (second) OK(clSetKernelArg(kernel, 1, sizeof second, &second));
  return clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
}

static cl_int readInto(int *values, cl_mem buffer, size_t count) {
  return clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, count * sizeof *values, values, 0, NULL, NULL);
}

static void pipes(void) {
  int sum = 0;
  cl_mem pipe = clCreatePipe(context, 0, sizeof sum, 8, NULL, NULL), out = bufferOf(&sum, 1);
  cl_kernel consumer = kernelOf("kernel void k(read_only pipe int p, global int *sum) { int n; if (!read_pipe(p, &n)) atomic_add(sum, n); }");
  IS(launch(consumer, 1, NULL, NULL), CL_INVALID_KERNEL_ARGS);
  IS(clSetKernelArg(consumer, 0, sizeof out, &out), CL_INVALID_MEM_OBJECT);
  OK(launch(kernelOf("kernel void k(write_only pipe int p) { int n = get_global_id(0); write_pipe(p, &n); }"), 8, pipe, NULL));
  OK(launch(consumer, 9, pipe, out));
  OK(readInto(&sum, out, 1));
  IS(sum, 28);
}

static void CL_CALLBACK noteEnd(cl_mem memory, void *count) { *(int *)count += memory != NULL; }

static void memory(void) {
  int values[64] = {0}, ended = 0;
  cl_mem whole = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof values, values, NULL);
  IS(clEnqueueCopyBuffer(queue, whole, whole, 0, 4, 8, 0, NULL, NULL), CL_MEM_COPY_OVERLAP);
  IS(clEnqueueReadBuffer(queue, whole, CL_TRUE, -4, 8, values, 0, NULL, NULL), CL_INVALID_VALUE);
  IS(clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){4, 4}, &status), NULL);
  IS(status, CL_MISALIGNED_SUB_BUFFER_OFFSET);
  cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){128, 8}, NULL);
  IS(clEnqueueMapBuffer(queue, part, CL_TRUE, CL_MAP_READ, 4, 4, 0, NULL, NULL, NULL), &values[33]);
  OK(clSetMemObjectDestructorCallback(whole, noteEnd, &ended));
  OK(clReleaseMemObject(whole));
  IS(clReleaseMemObject(whole), CL_INVALID_MEM_OBJECT);
  IS(ended, 0);

  int *shared = clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 2 * sizeof *shared, 0);
  cl_kernel kernel = kernelOf("kernel void k(global int *from, global int *to) { *to = from[1] + 1; }");
  values[33] = 6;
  OK(clSetKernelArgSVMPointer(kernel, 1, shared + 1));
  OK(launch(kernel, 1, part, NULL));
  OK(clFinish(queue));
  IS(shared[1], 7);
}

static void CL_CALLBACK noteStatus(cl_event event, cl_int now, void *to) { *(cl_int *)to = event ? now : 0; }

static void events(void) {
  int value = 1, other = 2;
  cl_int seen = 1;
  cl_mem buffer = bufferOf(&value, 1);
  cl_event gate = clCreateUserEvent(context, NULL), write;
  OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof other, &other, 1, &gate, &write));
  OK(clSetUserEventStatus(gate, -99));
  IS(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION);
  IS(clWaitForEvents(1, &write), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  OK(clSetEventCallback(write, CL_COMPLETE, noteStatus, &seen));
  IS(seen, -99);
  OK(readInto(&other, buffer, 1));
  IS(other, 1);
}

static void linking(void) {
  cl_program parts[] = {programOf("int answer(void) { return N; }"), programOf("int answer(void); kernel void k(void) { printf(\"kernel %d\", answer()); }")};
  IS(clCompileProgram(parts[0], 0, NULL, "", 0, NULL, NULL, NULL, NULL), CL_COMPILE_PROGRAM_FAILURE);
  for (int i = 0; i < 2; i++) OK(clCompileProgram(parts[i], 0, NULL, "-DN=42", 0, NULL, NULL, NULL, NULL));
  cl_program linked = clLinkProgram(context, 0, NULL, "", 2, parts, NULL, NULL, &status);
  OK(status);

  size_t size;
  OK(clGetProgramInfo(linked, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
  const unsigned char *binary = malloc(size);
  OK(clGetProgramInfo(linked, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
  cl_program loaded = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL);
  OK(clBuildProgram(loaded, 0, NULL, NULL, NULL, NULL));
  printf("before, ");
  OK(launch(clCreateKernel(loaded, "k", NULL), 1, NULL, NULL));
  OK(clFinish(queue));
  printf(", after");
}

static void fault(void) {
  int values[2] = {0};
  cl_mem buffer = bufferOf(values, 2);
  cl_kernel kernel = kernelOf("kernel void k(global int *out) {\n out[get_global_id(0)] = 1; }");
  OK(launch(kernel, 3, buffer, NULL));
  IS(readInto(values, buffer, 2), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  OK(launch(kernel, 3, buffer, NULL));
  IS(clFinish(queue), CL_OUT_OF_RESOURCES);
  OK(launch(kernel, 2, buffer, NULL));
  OK(clFinish(queue));
}

static void leave(int signal) { _exit(signal != SIGALRM || write(1, "interrupted", 11) < 0); }

static void interrupt(void) {
  OK(launch(kernelOf("kernel void k(global volatile int *p) { while (*p) {} }"), 1, bufferOf(&(int){1}, 1), NULL));
  signal(SIGALRM, leave);
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 20000}, NULL);
  clFinish(queue);
}

int main(int count, char **arguments) {
  static const struct {
    const char *name;
    void (*run)(void);
  } groups[] = {{"pipes", pipes}, {"memory", memory}, {"events", events}, {"link", linking}, {"fault", fault}, {"interrupt", interrupt}};
  cl_platform_id platform;
  OK(clGetPlatformIDs(1, &platform, NULL));
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, NULL));
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  for (size_t i = 0; count == 2 && i < sizeof groups / sizeof *groups; i++) {
    if (strcmp(arguments[1], groups[i].name) != 0) continue;
    groups[i].run();
    return 0;
  }
  return 2;
}

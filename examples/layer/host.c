/* A plain OpenCL 2.0 host that knows nothing of oclcc. A producer squares numbers from shared
 * virtual memory into a pipe, and a consumer that waits on its event reads them back.
 *
 *   cc -o host host.c -lOpenCL
 *   OPENCL_LAYERS=/path/to/liboclcc_layer.so ./host
 */
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 256, GROUP = 128 };

static const char *source = "kernel void produce(global const float *in, write_only pipe float out) {\n"
                            "  float square = in[get_global_id(0)] * in[get_global_id(0)];\n"
                            "  reserve_id_t room = work_group_reserve_write_pipe(out, get_local_size(0));\n"
                            "  if (is_valid_reserve_id(room)) {\n"
                            "    write_pipe(out, room, get_local_id(0), &square);\n"
                            "    work_group_commit_write_pipe(out, room);\n"
                            "  }\n"
                            "}\n"
                            "kernel void consume(read_only pipe float in, global float *out) {\n"
                            "  read_pipe(in, &out[get_global_id(0)]);\n"
                            "}\n";

static void check(cl_int status, const char *step) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "could not %s: OpenCL error %d\n", step, status);
  exit(1);
}

static cl_device_id first_device(void) {
  cl_platform_id platforms[8];
  cl_uint count = 0;
  cl_device_id device;
  check(clGetPlatformIDs(8, platforms, &count), "find a platform");
  for (cl_uint i = 0; i < count && i < 8; i++)
    if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_GPU, 1, &device, NULL) == CL_SUCCESS) return device;
  check(clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_ALL, 1, &device, NULL), "find a device");
  return device;
}

static cl_program build(cl_context context, cl_device_id device) {
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  check(status, "create the program");
  if ((status = clBuildProgram(program, 1, &device, "-cl-std=CL2.0", NULL, NULL)) != CL_SUCCESS) {
    static char log[65536];
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
    fputs(log, stderr);
  }
  check(status, "build the program");
  return program;
}

static int ascending(const void *a, const void *b) {
  float x = *(const float *)a, y = *(const float *)b;
  return (x > y) - (x < y);
}

int main(void) {
  const size_t bytes = COUNT * sizeof(float), global = COUNT, local = GROUP;
  cl_int status;
  cl_device_id device = first_device();
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "create a context");
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
  check(status, "create a queue");
  cl_program program = build(context, device);
  cl_kernel produce = clCreateKernel(program, "produce", &status);
  check(status, "create the producer");
  cl_kernel consume = clCreateKernel(program, "consume", &status);
  check(status, "create the consumer");
  cl_mem pipe = clCreatePipe(context, 0, sizeof(float), COUNT, NULL, &status);
  check(status, "create the pipe");
  float *in = clSVMAlloc(context, CL_MEM_READ_WRITE, bytes, 0), *out = clSVMAlloc(context, CL_MEM_READ_WRITE, bytes, 0);
  check(in && out ? CL_SUCCESS : CL_OUT_OF_RESOURCES, "allocate shared memory");

  check(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, in, bytes, 0, NULL, NULL), "map the input");
  for (int i = 0; i < COUNT; i++) in[i] = (float)(i + 1);
  check(clEnqueueSVMUnmap(queue, in, 0, NULL, NULL), "unmap the input");

  cl_event produced;
  check(clSetKernelArgSVMPointer(produce, 0, in), "pass the input");
  check(clSetKernelArg(produce, 1, sizeof pipe, &pipe), "pass the pipe to the producer");
  check(clSetKernelArg(consume, 0, sizeof pipe, &pipe), "pass the pipe to the consumer");
  check(clSetKernelArgSVMPointer(consume, 1, out), "pass the output");
  check(clEnqueueNDRangeKernel(queue, produce, 1, NULL, &global, &local, 0, NULL, &produced), "run the producer");
  check(clEnqueueNDRangeKernel(queue, consume, 1, NULL, &global, &local, 1, &produced, NULL), "run the consumer");

  /* Work-items take packets in any order. */
  int right = 0;
  check(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, out, bytes, 0, NULL, NULL), "map the output");
  qsort(out, COUNT, sizeof *out, ascending);
  for (int i = 0; i < COUNT; i++) right += out[i] == (float)((i + 1) * (i + 1));
  check(clEnqueueSVMUnmap(queue, out, 0, NULL, NULL), "unmap the output");
  check(clFinish(queue), "finish");
  printf("%d of %d squares came through the pipe\n", right, COUNT);

  clSVMFree(context, in);
  clSVMFree(context, out);
  clReleaseEvent(produced);
  clReleaseMemObject(pipe);
  clReleaseKernel(produce);
  clReleaseKernel(consume);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return right != COUNT;
}

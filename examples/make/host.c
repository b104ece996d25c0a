/* Runs the saxpy kernel of a SPIR-V module on the first device that takes SPIR-V. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

#include "saxpy.h"

enum { COUNT = 8, MAX_IDS = 16 };

static void check(cl_int status, const char *step)
{
    if (status != CL_SUCCESS) {
        fprintf(stderr, "host: %s failed with OpenCL error %d\n", step, status);
        exit(1);
    }
}

static void *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    long end = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *data = end > 0 ? malloc(end) : NULL;
    if (!data || fseek(file, 0, SEEK_SET) != 0 || fread(data, end, 1, file) != 1) {
        fprintf(stderr, "host: cannot read %s\n", path);
        exit(1);
    }
    fclose(file);
    *size = end;
    return data;
}

static cl_device_id find_device(void)
{
    cl_platform_id platforms[MAX_IDS];
    cl_uint platform_count = 0;
    clGetPlatformIDs(MAX_IDS, platforms, &platform_count);
    for (cl_uint p = 0; p < platform_count && p < MAX_IDS; p++) {
        cl_device_id devices[MAX_IDS];
        cl_uint device_count = 0;
        clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_IDS, devices, &device_count);
        for (cl_uint d = 0; d < device_count && d < MAX_IDS; d++) {
            size_t length = 0;
            clGetDeviceInfo(devices[d], CL_DEVICE_IL_VERSION, 0, NULL, &length);
            if (length > 1)
                return devices[d];
        }
    }
    fputs("host: no OpenCL device takes SPIR-V\n", stderr);
    exit(1);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: host MODULE.spv\n", stderr);
        return 2;
    }
    size_t size;
    void *module = read_file(argv[1], &size);

    cl_int status;
    cl_device_id device = find_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "making a context");
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
    check(status, "making a queue");
    cl_program program = clCreateProgramWithIL(context, module, size, &status);
    check(status, "loading the module");
    free(module);
    check(clBuildProgram(program, 1, &device, NULL, NULL, NULL), "building the module");
    cl_kernel kernel = clCreateKernel(program, "saxpy", &status);
    check(status, "finding the kernel");

    float a = 2, x[COUNT], y[COUNT];
    for (int i = 0; i < COUNT; i++) {
        x[i] = i;
        y[i] = 100;
    }
    cl_mem x_buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof x, x, &status);
    check(status, "making x");
    cl_mem y_buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof y, y, &status);
    check(status, "making y");
    check(clSetKernelArg(kernel, 0, sizeof a, &a), "setting a");
    check(clSetKernelArg(kernel, 1, sizeof x_buffer, &x_buffer), "setting x");
    check(clSetKernelArg(kernel, 2, sizeof y_buffer, &y_buffer), "setting y");

    size_t global = COUNT, local = GROUP_SIZE;
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL), "launching");
    check(clEnqueueReadBuffer(queue, y_buffer, CL_TRUE, 0, sizeof y, y, 0, NULL, NULL), "reading y");
    for (int i = 0; i < COUNT; i++)
        printf("%g%c", y[i], i + 1 < COUNT ? ' ' : '\n');

    clReleaseMemObject(x_buffer);
    clReleaseMemObject(y_buffer);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return 0;
}

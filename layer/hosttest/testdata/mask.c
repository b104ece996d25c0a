/* A layer that lies beneath oclcc's, and makes the driver look like another. MASK says which:
     refuses-modules  one whose builds of SPIR-V fail
     no-modules       one that takes no SPIR-V
     opencl-2.0       one that has modules and sub-group queries only as extensions
   It tells the host what it has seen through the environment. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <stdlib.h>
#include <string.h>

static cl_icd_dispatch next, table;

static int is(const char *mask) { return !strcmp(getenv("MASK"), mask); }

static cl_int reply(const char *text, size_t size, void *value, size_t *needed) {
  if (value && size <= strlen(text)) return CL_INVALID_VALUE;
  if (value) strcpy(value, text);
  if (needed) *needed = strlen(text) + 1;
  return CL_SUCCESS;
}

static cl_int deviceInfo(cl_device_id d, cl_device_info name, size_t size, void *value, size_t *needed) {
  cl_bool pipes = CL_FALSE;
  next.clGetDeviceInfo(d, CL_DEVICE_PIPE_SUPPORT, sizeof pipes, &pipes, NULL);
  if (pipes) setenv("MASK_HAS_PIPES", "1", 0);
  if (name == CL_DEVICE_IL_VERSION && is("no-modules")) return reply("", size, value, needed);
  if (name == CL_DEVICE_VERSION && is("opencl-2.0")) return reply("OpenCL 2.0 mask", size, value, needed);
  return next.clGetDeviceInfo(d, name, size, value, needed);
}

static cl_mem createPipe(cl_context c, cl_mem_flags flags, cl_uint size, cl_uint count, const cl_pipe_properties *list, cl_int *status) {
  setenv("MASK_SAW_PIPE", "1", 0);
  return next.clCreatePipe(c, flags, size, count, list, status);
}

static cl_program createWithIL(cl_context c, const void *il, size_t size, cl_int *status) {
  setenv("MASK_SAW_MODULE", "1", 0);
  if (is("refuses-modules")) return next.clCreateProgramWithSource(c, 1, &(const char *){"#error the mask refuses"}, NULL, status);
  return next.clCreateProgramWithIL(c, il, size, status);
}

static void missing(void) { abort(); }

cl_int clGetLayerInfo(cl_layer_info name, size_t size, void *value, size_t *needed) {
  if (name != CL_LAYER_API_VERSION || size < sizeof(cl_uint)) return CL_INVALID_VALUE;
  *(cl_uint *)value = CL_LAYER_API_VERSION_100;
  if (needed) *needed = sizeof(cl_uint);
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *target, cl_uint *our_entries, const cl_icd_dispatch **ours) {
  *our_entries = entries < sizeof next / sizeof(void *) ? entries : sizeof next / sizeof(void *);
  memcpy(&next, target, *our_entries * sizeof(void *));
  table = next;
  table.clGetDeviceInfo = deviceInfo;
  table.clCreatePipe = createPipe;
  table.clCreateProgramWithIL = createWithIL;
  if (is("opencl-2.0")) {
    table.clCreateProgramWithIL = (void *)missing;
    table.clGetKernelSubGroupInfo = (void *)missing;
    table.clGetKernelSubGroupInfoKHR = next.clGetKernelSubGroupInfo;
  }
  *ours = &table;
  return CL_SUCCESS;
}

cl_int clInitLayerWithProperties(cl_uint entries, const cl_icd_dispatch *target, cl_uint *our_entries, const cl_icd_dispatch **ours,
                                 const cl_properties *properties) {
  (void)properties;
  return clInitLayer(entries, target, our_entries, ours);
}

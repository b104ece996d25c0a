//go:build linux

/* Extensions' functions, which a host gets from the driver by name and calls past the loader. Those that take a kernel
   must not see a stand-in, so the host gets the layer's own in their place. */
#include <stdatomic.h>
#include <string.h>

#include "dispatch.h"

static void *functionOfContext(cl_context c, const char *name) {
  size_t size;
  cl_platform_id platform;
  if (next.calls.clGetContextInfo(c, CL_CONTEXT_DEVICES, 0, NULL, &size) || !size) return NULL;
  cl_device_id devices[size / sizeof(cl_device_id)];
  if (next.calls.clGetContextInfo(c, CL_CONTEXT_DEVICES, size, devices, NULL) ||
      next.calls.clGetDeviceInfo(devices[0], CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL))
    return NULL;
  return next.calls.clGetExtensionFunctionAddressForPlatform(platform, name);
}

/* Each platform has its own function of a name. k may be a stand-in. */
static void *functionOfKernel(cl_kernel k, const char *name) {
  cl_context c;
  return ours.calls.clGetKernelInfo(k, CL_KERNEL_CONTEXT, sizeof c, &c, NULL) ? NULL : functionOfContext(c, name);
}

/* X(name, parameters, arguments), for the functions that need the driver's kernel k for the queue q. */
#define QUEUE_FUNCTIONS(X)                                                                                             \
  X(GetKernelSuggestedLocalWorkSizeKHR, SUGGESTED_SIZE_QUERY, (q, k, dimensions, offset, given, answer))               \
  X(GetKernelSuggestedLocalWorkSizeINTEL, SUGGESTED_SIZE_QUERY, (q, k, dimensions, offset, given, answer))             \
  X(GetKernelMaxConcurrentWorkGroupCountINTEL, SUGGESTED_SIZE_QUERY, (q, k, dimensions, offset, given, answer))        \
  X(EnqueueNDCountKernelINTEL, LAUNCH, (q, k, dimensions, offset, global, local, n, after, event))

#define DEFINE_QUEUE_FUNCTION(name, parameters, arguments)                                                             \
  static cl_int CL_API_CALL take##name parameters {                                                                    \
    cl_int status = resolve(&k, q);                                                                                    \
    if (status) return status;                                                                                         \
    __typeof__(take##name) *function = functionOfKernel(k, "cl" #name);                                                \
    return function ? function arguments : CL_INVALID_KERNEL;                                                          \
  }
QUEUE_FUNCTIONS(DEFINE_QUEUE_FUNCTION)

/* X(name, type), for the functions that set an argument to an address. */
#define ADDRESS_FUNCTIONS(X) X(SetKernelArgMemPointerINTEL, const void *) X(SetKernelArgDevicePointerEXT, cl_ulong)

#define DEFINE_ADDRESS_FUNCTION(name, type)                                                                            \
  static cl_int give##name(cl_kernel k, cl_uint i, cl_ulong address) {                                                 \
    cl_int(CL_API_CALL *function)(cl_kernel, cl_uint, type) = functionOfKernel(k, "cl" #name);                         \
    return function ? function(k, i, (type)address) : CL_INVALID_KERNEL;                                               \
  }                                                                                                                    \
  static cl_int CL_API_CALL take##name(cl_kernel k, cl_uint i, type address) {                                         \
    return setAddressThrough(give##name, k, i, (cl_ulong)address);                                                     \
  }
ADDRESS_FUNCTIONS(DEFINE_ADDRESS_FUNCTION)

/* The types of cl_khr_command_buffer have changed between headers, but not their sizes. */
static cl_int CL_API_CALL takeCommandNDRangeKernelKHR(void *buffer, cl_command_queue q, const void *properties,
                                                      cl_kernel k, RANGE, cl_uint n, const cl_uint *after,
                                                      cl_uint *point, void **command) {
  enum { COMMAND_BUFFER_QUEUES = 0x1294 };
  cl_int(CL_API_CALL *info)(void *, cl_uint, QUERY) = functionOfKernel(k, "clGetCommandBufferInfoKHR");
  __typeof__(takeCommandNDRangeKernelKHR) *record = functionOfKernel(k, "clCommandNDRangeKernelKHR");
  if (!info || !record) return CL_INVALID_KERNEL;
  /* With no queue named, the buffer has one alone. If it has not, the driver says so below. */
  cl_command_queue target = q;
  if (!q) info(buffer, COMMAND_BUFFER_QUEUES, sizeof target, &target, NULL);
  cl_int status = resolve(&k, target);
  return status ? status : record(buffer, q, properties, k, dimensions, offset, global, local, n, after, point, command);
}

cl_program nextCreateProgramWithILKHR(cl_context c, const void *il, size_t n, cl_int *status) {
  struct signal_state was = leaveGo();
  __typeof__(nextCreateProgramWithILKHR) *create = functionOfContext(c, "clCreateProgramWithILKHR");
  cl_program program = create ? create(c, il, n, status) : next.calls.clCreateProgramWithIL(c, il, n, status);
  restoreSignals(&was);
  return program;
}

static cl_program CL_API_CALL takeCreateProgramWithILKHR(cl_context c, const void *il, size_t n, cl_int *status) {
  __typeof__(takeCreateProgramWithILKHR) *create =
      forked ? functionOfContext(c, "clCreateProgramWithILKHR") : ours.calls.clCreateProgramWithIL;
  return create(c, il, n, status);
}

static _Atomic(const char *) unfollowed;

const char *unfollowedFunction(void) { return unfollowed; }

static bool mayTakeKernelOrProgram(const char *name) {
  static const char *const words[] = {"Kernel", "Program", "GlobalVariable", "FunctionPointer", "HostPipe"};
  for (size_t i = 0; i < sizeof words / sizeof *words; i++)
    if (strstr(name, words[i])) return !strstr(name, "clCreateProgram");
  return false;
}

/* Gives what the host gets for the driver's function. */
static void *inPlaceOf(void *function, const char *name) {
  if (!function) return NULL;
#define REPLACE(function_name, ...)                                                                                    \
  if (!strcmp(name, "cl" #function_name)) return take##function_name;
  QUEUE_FUNCTIONS(REPLACE)
  ADDRESS_FUNCTIONS(REPLACE)
  REPLACE(CommandNDRangeKernelKHR)
  REPLACE(CreateProgramWithILKHR)
  if (!strcmp(name, "clGetKernelSubGroupInfoKHR")) return ours.calls.clGetKernelSubGroupInfoKHR;
  if (!unfollowed && mayTakeKernelOrProgram(name)) unfollowed = strdup(name);
  return function;
}

static void *CL_API_CALL takeAddress(const char *name) {
  return inPlaceOf(next.calls.clGetExtensionFunctionAddress(name), name);
}

static void *CL_API_CALL takeAddressForPlatform(cl_platform_id platform, const char *name) {
  return inPlaceOf(next.calls.clGetExtensionFunctionAddressForPlatform(platform, name), name);
}

void takeExtensionCalls(void) {
  ours.calls.clGetExtensionFunctionAddress = takeAddress;
  ours.calls.clGetExtensionFunctionAddressForPlatform = takeAddressForPlatform;
}

/* The calls that the layer takes, and the way from Go to the next layer or the driver. */
#ifndef OCLCC_LAYER_H
#define OCLCC_LAYER_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <stdbool.h>
#include <stdlib.h>

typedef void(CL_CALLBACK *program_callback)(cl_program, void *);

/* The last parameters of every clGet...Info. */
#define QUERY size_t size, void *value, size_t *needed
#define ANSWER size, value, needed
#define SUB_GROUP_QUERY                                                                                                \
  (cl_kernel k, cl_device_id d, cl_kernel_sub_group_info name, size_t input_size, const void *input, QUERY)

/* X(result, name, parameters, arguments). Go exports goNAME for each. */
#define TAKEN_CALLS(X)                                                                                                 \
  X(cl_int, GetDeviceInfo, (cl_device_id d, cl_device_info name, QUERY), (d, name, ANSWER))                            \
  X(cl_mem, CreatePipe,                                                                                                \
    (cl_context c, cl_mem_flags flags, cl_uint packet, cl_uint count, const cl_pipe_properties *list, cl_int *status), \
    (c, flags, packet, count, list, status))                                                                           \
  X(cl_int, GetPipeInfo, (cl_mem m, cl_pipe_info name, QUERY), (m, name, ANSWER))                                      \
  X(cl_int, GetMemObjectInfo, (cl_mem m, cl_mem_info name, QUERY), (m, name, ANSWER))                                  \
  X(cl_program, CreateProgramWithSource,                                                                               \
    (cl_context c, cl_uint n, const char **texts, const size_t *sizes, cl_int *status), (c, n, texts, sizes, status))  \
  X(cl_program, CreateProgramWithIL, (cl_context c, const void *il, size_t n, cl_int *status), (c, il, n, status))     \
  X(cl_program, CreateProgramWithBinary,                                                                               \
    (cl_context c, cl_uint n, const cl_device_id *devices, const size_t *sizes, const unsigned char **binaries,        \
     cl_int *statuses, cl_int *status),                                                                                \
    (c, n, devices, sizes, binaries, statuses, status))                                                                \
  X(cl_int, RetainProgram, (cl_program p), (p))                                                                        \
  X(cl_int, ReleaseProgram, (cl_program p), (p))                                                                       \
  X(cl_int, BuildProgram,                                                                                              \
    (cl_program p, cl_uint n, const cl_device_id *devices, const char *options, program_callback done, void *data),    \
    (p, n, devices, options, done, data))                                                                              \
  X(cl_int, CompileProgram,                                                                                            \
    (cl_program p, cl_uint n, const cl_device_id *devices, const char *options, cl_uint count,                         \
     const cl_program *headers, const char **names, program_callback done, void *data),                                \
    (p, n, devices, options, count, headers, names, done, data))                                                       \
  X(cl_program, LinkProgram,                                                                                           \
    (cl_context c, cl_uint n, const cl_device_id *devices, const char *options, cl_uint count,                         \
     const cl_program *inputs, program_callback done, void *data, cl_int *status),                                     \
    (c, n, devices, options, count, inputs, done, data, status))                                                       \
  X(cl_int, GetProgramInfo, (cl_program p, cl_program_info name, QUERY), (p, name, ANSWER))                            \
  X(cl_int, GetProgramBuildInfo, (cl_program p, cl_device_id d, cl_program_build_info name, QUERY),                    \
    (p, d, name, ANSWER))                                                                                              \
  X(cl_kernel, CreateKernel, (cl_program p, const char *name, cl_int *status), (p, name, status))                      \
  X(cl_int, CreateKernelsInProgram, (cl_program p, cl_uint n, cl_kernel * kernels, cl_uint * made),                    \
    (p, n, kernels, made))

/* These go to Go only when k is a stand-in. */
#define KERNEL_CALLS(X)                                                                                                \
  X(cl_kernel, CloneKernel, (cl_kernel k, cl_int * status), (k, status))                                               \
  X(cl_int, RetainKernel, (cl_kernel k), (k))                                                                          \
  X(cl_int, ReleaseKernel, (cl_kernel k), (k))                                                                         \
  X(cl_int, GetKernelInfo, (cl_kernel k, cl_kernel_info name, QUERY), (k, name, ANSWER))                               \
  X(cl_int, GetKernelArgInfo, (cl_kernel k, cl_uint i, cl_kernel_arg_info name, QUERY), (k, i, name, ANSWER))          \
  X(cl_int, GetKernelWorkGroupInfo, (cl_kernel k, cl_device_id d, cl_kernel_work_group_info name, QUERY),              \
    (k, d, name, ANSWER))

/* These go to Go for any kernel. */
#define SUB_GROUP_CALLS(X)                                                                                             \
  X(cl_int, GetKernelSubGroupInfo, SUB_GROUP_QUERY, (k, d, name, input_size, input, ANSWER))                           \
  X(cl_int, GetKernelSubGroupInfoKHR, SUB_GROUP_QUERY, (k, d, name, input_size, input, ANSWER))

/* These go to Go only when k is a stand-in that is not ready. */
#define SETTING_CALLS(X)                                                                                               \
  X(cl_int, SetKernelArg, (cl_kernel k, cl_uint i, size_t size, const void *value), (k, i, size, value))               \
  X(cl_int, SetKernelExecInfo, (cl_kernel k, cl_kernel_exec_info name, size_t size, const void *value),                \
    (k, name, size, value))

/* The layer makes these calls, but does not take them. */
#define OTHER_CALLS(X)                                                                                                 \
  X(cl_int, GetPlatformInfo, (cl_platform_id p, cl_platform_info name, QUERY), (p, name, ANSWER))                      \
  X(cl_int, GetContextInfo, (cl_context c, cl_context_info name, QUERY), (c, name, ANSWER))                            \
  X(cl_int, GetCommandQueueInfo, (cl_command_queue q, cl_command_queue_info name, QUERY), (q, name, ANSWER))           \
  X(cl_int, GetSamplerInfo, (cl_sampler s, cl_sampler_info name, QUERY), (s, name, ANSWER))                            \
  X(cl_mem, CreateBuffer, (cl_context c, cl_mem_flags flags, size_t size, void *host, cl_int *status),                 \
    (c, flags, size, host, status))                                                                                    \
  X(cl_int, ReleaseMemObject, (cl_mem m), (m))                                                                         \
  X(cl_command_queue, CreateCommandQueue,                                                                              \
    (cl_context c, cl_device_id d, cl_command_queue_properties flags, cl_int * status), (c, d, flags, status))         \
  X(cl_int, Finish, (cl_command_queue q), (q))                                                                         \
  X(cl_int, ReleaseCommandQueue, (cl_command_queue q), (q))

#define ALL_CALLS(X) TAKEN_CALLS(X) KERNEL_CALLS(X) SUB_GROUP_CALLS(X) SETTING_CALLS(X) OTHER_CALLS(X)
#define DECLARE_NEXT(result, name, parameters, arguments) result next##name parameters;
ALL_CALLS(DECLARE_NEXT)

cl_program nextCreateProgramWithILKHR(cl_context c, const void *il, size_t n, cl_int *status);
cl_int writeAtStart(cl_command_queue queue, cl_mem buffer, size_t size, const void *data);
cl_int forgetPipeWhenFreed(cl_mem pipe);
void callBack(program_callback done, cl_program program, void *data);

/* Makes the handle that the host holds for a kernel. */
cl_kernel newStandIn(void);
void freeStandIn(cl_kernel stand_in);
/* From then on the stand-in's launches go straight to the driver's kernel, and its arguments too unless checked. */
void makeReady(cl_kernel stand_in, cl_kernel real, bool checked);
/* Reports whether an argument holds a handle from the context's driver, and so one that the loader can be asked about. */
bool hasSameDriver(cl_context c, const void *argument);

/* One of the calls that set an argument to an address. */
typedef cl_int (*address_setter)(cl_kernel k, cl_uint i, cl_ulong address);
cl_int setAddress(address_setter set, cl_kernel k, cl_uint i, cl_ulong address);

/* Names a function that the host has looked up, and that would be given a stand-in unseen. It is NULL if there is none. */
const char *unfollowedFunction(void);

#endif

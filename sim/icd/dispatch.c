//go:build linux

/* The table of calls, and the entry points by which the loader finds it. */
#include <string.h>

#include "../../layer/host.h"
#include "_cgo_export.h"
#include "parameters.h"

#include <CL/cl_icd.h>

typedef void(CL_CALLBACK *error_callback)(const char *, const void *, size_t, void *);
typedef void(CL_CALLBACK *context_callback)(cl_context, void *);
typedef void(CL_CALLBACK *memory_callback)(cl_mem, void *);
typedef void(CL_CALLBACK *program_callback)(cl_program, void *);
typedef void(CL_CALLBACK *event_callback)(cl_event, cl_int, void *);
typedef void(CL_CALLBACK *free_callback)(cl_command_queue, cl_uint, void **, void *);
typedef void(CL_CALLBACK *native_kernel)(void *);

/* Go's declarations cannot say const. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wincompatible-pointer-types"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wdiscarded-qualifiers"
#endif
#define CALL(result, name, ...)                                                                                        \
  static result CL_API_CALL take##name(DECLARE(__VA_ARGS__)) {                                                         \
    __attribute__((cleanup(restoreSignals))) const struct signal_state was = enterGo();                                \
    return go##name(PASS(__VA_ARGS__));                                                                                \
  }
#define ABSENT(error, name, ...) static cl_int CL_API_CALL take##name(DECLARE(__VA_ARGS__)) { return error; }
#include "calls.h"
#undef CALL
#undef ABSENT
#pragma GCC diagnostic pop

static void *CL_API_CALL findFunction(const char *name) {
  static const struct {
    const char *name;
    void *function;
  } functions[] = {
      {"clIcdGetPlatformIDsKHR", takeGetPlatformIDs},
      {"clGetPlatformInfo", takeGetPlatformInfo},
      {"clCreateProgramWithILKHR", takeCreateProgramWithIL},
      {"clGetKernelSubGroupInfoKHR", takeGetKernelSubGroupInfo},
  };
  restoreHost(goReady);
  for (size_t i = 0; name && i < sizeof functions / sizeof *functions; i++)
    if (strcmp(name, functions[i].name) == 0) return functions[i].function;
  return NULL;
}

static void *CL_API_CALL findPlatformsFunction(cl_platform_id platform, const char *name) {
  return platform == &the_platform ? findFunction(name) : NULL;
}

static const cl_icd_dispatch table = {
#define CALL(result, name, ...) .cl##name = take##name,
#define ABSENT CALL
#include "calls.h"
    .clGetKernelSubGroupInfoKHR = takeGetKernelSubGroupInfo,
    .clGetExtensionFunctionAddress = findFunction,
    .clGetExtensionFunctionAddressForPlatform = findPlatformsFunction,
};

struct _cl_platform_id the_platform = {&table};
struct _cl_device_id the_device = {&table};

void *newHandle(void) {
  const void **handle = malloc(sizeof *handle);
  if (!handle) abort();
  *handle = &table;
  return handle;
}

CL_API_ENTRY void *CL_API_CALL clGetExtensionFunctionAddress(const char *name) { return findFunction(name); }

CL_API_ENTRY cl_int CL_API_CALL clIcdGetPlatformIDsKHR(cl_uint room, cl_platform_id *platforms, cl_uint *count) {
  restoreHost(goReady);
  return takeGetPlatformIDs(room, platforms, count);
}

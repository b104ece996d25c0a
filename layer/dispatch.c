//go:build linux

/* The layer's entry points, and its table of calls. */
#define _GNU_SOURCE
#include "dispatch.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

union table next, ours;
bool forked;

#define DEFINE_NEXT(result, name, parameters, arguments)                                                               \
  result next##name parameters {                                                                                       \
    struct signal_state was = leaveGo();                                                                               \
    result answer = next.calls.cl##name arguments;                                                                     \
    restoreSignals(&was);                                                                                              \
    return answer;                                                                                                     \
  }
ALL_CALLS(DEFINE_NEXT)

#define DEFINE_TAKEN(result, name, parameters, arguments)                                                              \
  extern result go##name parameters;                                                                                   \
  static result CL_API_CALL take##name parameters {                                                                    \
    if (forked) return next.calls.cl##name arguments;                                                                  \
    RETURN_FROM_GO(result, go##name arguments);                                                                        \
  }
TAKEN_CALLS(DEFINE_TAKEN)

extern void goReady(void);
extern void goForgetDevices(void);
extern void goForgetPipe(cl_mem pipe);

cl_int writeAtStart(cl_command_queue queue, cl_mem buffer, size_t size, const void *data) {
  return next.calls.clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, size, data, 0, NULL, NULL);
}

static void CL_CALLBACK forgetPipe(cl_mem pipe, void *unused) {
  if (forked) return;
  struct signal_state was = enterGo();
  goForgetPipe(pipe);
  restoreSignals(&was);
}

cl_int forgetPipeWhenFreed(cl_mem pipe) { return next.calls.clSetMemObjectDestructorCallback(pipe, forgetPipe, NULL); }

void callBack(program_callback done, cl_program program, void *data) {
  struct signal_state was = leaveGo();
  if (done) done(program, data);
  restoreSignals(&was);
}

static void noteFork(void) { forked = true; }

static void start(void) {
  goReady();
  pthread_atfork(NULL, NULL, noteFork);
}

CL_API_ENTRY cl_int CL_API_CALL clGetLayerInfo(cl_layer_info name, size_t size, void *value, size_t *needed) {
  static const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  static const char title[] = "oclcc";
  restoreHost(start);
  if (name != CL_LAYER_API_VERSION && name != CL_LAYER_NAME) return CL_INVALID_VALUE;
  const void *answer = name == CL_LAYER_NAME ? (const void *)title : &version;
  size_t length = name == CL_LAYER_NAME ? sizeof title : sizeof version;
  if (value && size < length) return CL_INVALID_VALUE;
  if (value) memcpy(value, answer, length);
  if (needed) *needed = length;
  return CL_SUCCESS;
}

/* The layer has one way down, that of the loader that started it last. While another is open, that one must stay. */
static void keepIfShared(const cl_icd_dispatch *target) {
  Dl_info earlier, later;
  if (dladdr(next.calls.clBuildProgram, &earlier) && dladdr(target->clBuildProgram, &later) &&
      earlier.dli_fbase != later.dli_fbase)
    dlopen(later.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

/* A Go library is never unloaded, so a loader that is closed and opened again starts the layer a second time. */
static cl_int startLayer(cl_uint entries, const cl_icd_dispatch *target, cl_uint *our_entries,
                         const cl_icd_dispatch **table) {
  restoreHost(start);
  if (!target || !our_entries || !table || entries < SLOTS_OF_3_0) return CL_INVALID_VALUE;
  if (target->clBuildProgram == takeBuildProgram) return CL_INVALID_VALUE; /* it would be its own next */
  if (next.slots[0] && !forked) {
    keepIfShared(target);
    struct signal_state was = enterGo();
    goForgetDevices();
    restoreSignals(&was);
  }
  *our_entries = entries < KNOWN_SLOTS ? entries : KNOWN_SLOTS;
  memcpy(&next, target, *our_entries * sizeof(void *));
  ours = next;
#define INSTALL(result, name, parameters, arguments) ours.calls.cl##name = take##name;
  TAKEN_CALLS(INSTALL)
  takeKernelCalls();
  takeExtensionCalls();
  *table = &ours.calls;
  return CL_SUCCESS;
}

CL_API_ENTRY cl_int CL_API_CALL clInitLayer(cl_uint entries, const cl_icd_dispatch *target, cl_uint *our_entries,
                                            const cl_icd_dispatch **table) {
  return startLayer(entries, target, our_entries, table);
}

/* Khronos's loader looks for this one alone. No property is defined yet. */
CL_API_ENTRY cl_int CL_API_CALL clInitLayerWithProperties(cl_uint entries, const cl_icd_dispatch *target,
                                                          cl_uint *our_entries, const cl_icd_dispatch **table,
                                                          const cl_properties *properties) {
  return startLayer(entries, target, our_entries, table);
}

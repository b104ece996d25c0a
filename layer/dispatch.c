//go:build linux

/* The layer's entry points, and its table of calls. */
#include <stdatomic.h>
#include <string.h>

#include "host.h"
#include "layer.h"

static const cl_icd_dispatch *next;
static cl_icd_dispatch table;
static atomic_bool checking_arguments;

#define DEFINE_NEXT(result, name, parameters, arguments)                                                               \
  result next##name parameters {                                                                                       \
    struct signal_state was = leaveGo();                                                                               \
    result answer = next->cl##name arguments;                                                                          \
    restoreSignals(&was);                                                                                              \
    return answer;                                                                                                     \
  }
TAKEN_CALLS(DEFINE_NEXT)
OTHER_CALLS(DEFINE_NEXT)

#define DEFINE_TAKEN(result, name, parameters, arguments)                                                              \
  extern result go##name parameters;                                                                                   \
  static result CL_API_CALL take##name parameters {                                                                    \
    struct signal_state was = enterGo();                                                                               \
    result answer = go##name arguments;                                                                                \
    restoreSignals(&was);                                                                                              \
    return answer;                                                                                                     \
  }
TAKEN_CALLS(DEFINE_TAKEN)

extern void goReady(void);
extern void goForgetPipe(cl_mem pipe);

static cl_int CL_API_CALL setKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
  return (checking_arguments ? takeSetKernelArg : next->clSetKernelArg)(kernel, index, size, value);
}

void startCheckingArguments(void) { checking_arguments = 1; }

cl_int writeAtStart(cl_command_queue queue, cl_mem buffer, size_t size, const void *data) {
  return next->clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, size, data, 0, NULL, NULL);
}

static void CL_CALLBACK forgetPipe(cl_mem pipe, void *unused) {
  (void)unused;
  struct signal_state was = enterGo();
  goForgetPipe(pipe);
  restoreSignals(&was);
}

cl_int forgetPipeWhenFreed(cl_mem pipe) { return next->clSetMemObjectDestructorCallback(pipe, forgetPipe, NULL); }

void callBack(program_callback done, cl_program program, void *data) {
  struct signal_state was = leaveGo();
  if (done) done(program, data);
  restoreSignals(&was);
}

CL_API_ENTRY cl_int CL_API_CALL clGetLayerInfo(cl_layer_info name, size_t size, void *value, size_t *needed) {
  static const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  static const char title[] = "oclcc";
  restoreHost(goReady);
  if (name != CL_LAYER_API_VERSION && name != CL_LAYER_NAME) return CL_INVALID_VALUE;
  const void *answer = name == CL_LAYER_NAME ? (const void *)title : &version;
  size_t length = name == CL_LAYER_NAME ? sizeof title : sizeof version;
  if (value && size < length) return CL_INVALID_VALUE;
  if (value) memcpy(value, answer, length);
  if (needed) *needed = length;
  return CL_SUCCESS;
}

CL_API_ENTRY cl_int CL_API_CALL clInitLayer(cl_uint entries, const cl_icd_dispatch *target, cl_uint *our_entries,
                                            const cl_icd_dispatch **ours) {
  const size_t known = sizeof table / sizeof(void *);
  restoreHost(goReady);
  /* A second start, as when the path is listed twice, would make the layer its own next. */
  if (!target || !our_entries || !ours || entries < known || next) return CL_INVALID_VALUE;
  next = target;
  table = *target;
#define INSTALL(result, name, parameters, arguments) table.cl##name = take##name;
  TAKEN_CALLS(INSTALL)
  table.clSetKernelArg = setKernelArg;
  table.clGetKernelSubGroupInfoKHR = takeGetKernelSubGroupInfo;
  *our_entries = known;
  *ours = &table;
  return CL_SUCCESS;
}

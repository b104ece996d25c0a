//go:build linux

/* The handles of kernels that the driver may not have built yet. Once one is ready, its launches never enter Go. */
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "dispatch.h"

struct stand_in {
  /* Every handle starts with its table of calls, and under cl_khr_icd 2.0 a word for the loader. */
  const union table *table;
  void *loader_data;
  /* The driver's kernel, for launches and for arguments. Each is NULL while Go must see those calls. */
  _Atomic(cl_kernel) to_launch, to_set;
  bool is_live;
  struct stand_in *next_unused;
};

/* Stand-ins are used again and never freed, so a host that releases one too often gets an error, as from some drivers. */
static struct stand_in *unused;
static pthread_mutex_t unused_mutex = PTHREAD_MUTEX_INITIALIZER;

cl_kernel newStandIn(void) {
  pthread_mutex_lock(&unused_mutex);
  struct stand_in *s = unused;
  if (s) unused = s->next_unused;
  pthread_mutex_unlock(&unused_mutex);
  if (!s && !(s = calloc(1, sizeof *s))) abort(); /* as Go would */
  s->table = &ours;
  s->is_live = true;
  return (cl_kernel)s;
}

void freeStandIn(cl_kernel stand_in) {
  struct stand_in *s = (struct stand_in *)stand_in;
  s->is_live = false;
  s->to_launch = s->to_set = NULL;
  pthread_mutex_lock(&unused_mutex);
  s->next_unused = unused;
  unused = s;
  pthread_mutex_unlock(&unused_mutex);
}

void makeReady(cl_kernel stand_in, cl_kernel real, bool checked) {
  struct stand_in *s = (struct stand_in *)stand_in;
  s->to_launch = real;
  if (!checked) s->to_set = real;
}

bool hasSameDriver(cl_context c, const void *argument) {
  const void *const *handle;
  memcpy(&handle, argument, sizeof handle);
  return *handle == *(const void *const *)c;
}

static struct stand_in *standIn(cl_kernel k) {
  struct stand_in *s = (struct stand_in *)k;
  return s && s->table == &ours ? s : NULL;
}

/* Reports whether Go must take the call. If not, k becomes what the driver is to get. */
static bool isForGo(cl_kernel *k, bool sets) {
  struct stand_in *s = standIn(*k);
  if (!s) return false;
  cl_kernel real = forked ? s->to_launch : sets ? s->to_set : NULL;
  if (!real && !forked && s->is_live) return true;
  *k = real;
  return false;
}

#define DEFINE_IF(goes, result, name, parameters, arguments)                                                           \
  extern result go##name parameters;                                                                                   \
  static result CL_API_CALL take##name parameters {                                                                    \
    if (goes) RETURN_FROM_GO(result, go##name arguments);                                                              \
    return next.calls.cl##name arguments;                                                                              \
  }
#define DEFINE_KERNEL_CALL(...) DEFINE_IF(isForGo(&k, false), __VA_ARGS__)
#define DEFINE_SUB_GROUP_CALL(...) DEFINE_IF(isForGo(&k, false) || !forked, __VA_ARGS__)
#define DEFINE_SETTING_CALL(...) DEFINE_IF(isForGo(&k, true), __VA_ARGS__)
KERNEL_CALLS(DEFINE_KERNEL_CALL)
SUB_GROUP_CALLS(DEFINE_SUB_GROUP_CALL)
SETTING_CALLS(DEFINE_SETTING_CALL)

extern cl_int goResolve(cl_kernel *k, cl_command_queue q);
extern cl_int goSetAddress(address_setter set, cl_kernel k, cl_uint i, cl_ulong address);

cl_int resolve(cl_kernel *k, cl_command_queue q) {
  struct stand_in *s = standIn(*k);
  if (s && !s->to_launch && !forked && s->is_live) RETURN_FROM_GO(cl_int, goResolve(k, q));
  if (s) *k = s->to_launch;
  return CL_SUCCESS;
}

cl_int setAddressThrough(address_setter set, cl_kernel k, cl_uint i, cl_ulong address) {
  if (isForGo(&k, true)) RETURN_FROM_GO(cl_int, goSetAddress(set, k, i, address));
  return set(k, i, address);
}

cl_int setAddress(address_setter set, cl_kernel k, cl_uint i, cl_ulong address) {
  struct signal_state was = leaveGo();
  cl_int status = set(k, i, address);
  restoreSignals(&was);
  return status;
}

static cl_int setSVMPointer(cl_kernel k, cl_uint i, cl_ulong address) {
  return next.calls.clSetKernelArgSVMPointer(k, i, (const void *)(uintptr_t)address);
}

static cl_int CL_API_CALL takeSetKernelArgSVMPointer(cl_kernel k, cl_uint i, const void *pointer) {
  return setAddressThrough(setSVMPointer, k, i, (uintptr_t)pointer);
}

static cl_int CL_API_CALL takeEnqueueNDRangeKernel LAUNCH {
  cl_int status = resolve(&k, q);
  return status ? status : next.calls.clEnqueueNDRangeKernel(q, k, dimensions, offset, global, local, n, after, event);
}

static cl_int CL_API_CALL takeEnqueueTask(cl_command_queue q, cl_kernel k, cl_uint n, const cl_event *after,
                                          cl_event *event) {
  cl_int status = resolve(&k, q);
  return status ? status : next.calls.clEnqueueTask(q, k, n, after, event);
}

static cl_int CL_API_CALL takeSuggestedSize SUGGESTED_SIZE_QUERY {
  __typeof__(takeSuggestedSize) *ask = next.slots[SUGGESTED_SIZE_SLOT];
  cl_int status = resolve(&k, q);
  return status ? status : ask(q, k, dimensions, offset, given, answer);
}

void takeKernelCalls(void) {
#define INSTALL(result, name, parameters, arguments) ours.calls.cl##name = take##name;
  KERNEL_CALLS(INSTALL)
  SUB_GROUP_CALLS(INSTALL)
  SETTING_CALLS(INSTALL)
  ours.calls.clSetKernelArgSVMPointer = takeSetKernelArgSVMPointer;
  ours.calls.clEnqueueNDRangeKernel = takeEnqueueNDRangeKernel;
  ours.calls.clEnqueueTask = takeEnqueueTask;
  ours.slots[SUGGESTED_SIZE_SLOT] = takeSuggestedSize;
}

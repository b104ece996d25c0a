/* What the layer's C files share. */
#ifndef OCLCC_DISPATCH_H
#define OCLCC_DISPATCH_H

#include <stddef.h>

#include "host.h"
#include "layer.h"

/* OpenCL 3.1 adds one call to the table. The loader may be older or newer than the headers, so it goes by its place. */
enum {
  SLOTS_OF_3_0 = offsetof(cl_icd_dispatch, clSetContextDestructorCallback) / sizeof(void *) + 1,
  SUGGESTED_SIZE_SLOT = SLOTS_OF_3_0,
  KNOWN_SLOTS
};

union table {
  cl_icd_dispatch calls;
  void *slots[KNOWN_SLOTS];
};

#pragma GCC visibility push(hidden)

/* next leads to the next layer or the driver, and ours to this layer. */
extern union table next, ours;

/* A child of fork has none of Go's threads, so there the driver does everything. */
extern bool forked;

/* Returns from a call that the host has made, with the result of one to Go. */
#define RETURN_FROM_GO(result, call)                                                                                   \
  do {                                                                                                                 \
    struct signal_state was = enterGo();                                                                               \
    result answer = call;                                                                                              \
    restoreSignals(&was);                                                                                              \
    return answer;                                                                                                     \
  } while (0)

#define RANGE cl_uint dimensions, const size_t *offset, const size_t *global, const size_t *local
#define SUGGESTED_SIZE_QUERY                                                                                           \
  (cl_command_queue q, cl_kernel k, cl_uint dimensions, const size_t *offset, const size_t *given, size_t *answer)
#define LAUNCH (cl_command_queue q, cl_kernel k, RANGE, cl_uint n, const cl_event *after, cl_event *event)

/* Replaces a stand-in with the driver's kernel for a queue, which has all the arguments. */
cl_int resolve(cl_kernel *k, cl_command_queue q);
/* Has set give an argument to the driver's kernels, now or once they exist. */
cl_int setAddressThrough(address_setter set, cl_kernel k, cl_uint i, cl_ulong address);

void takeKernelCalls(void);
void takeExtensionCalls(void);

#pragma GCC visibility pop

#endif

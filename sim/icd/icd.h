/* What Go needs of C: the handles, and the ways back into the host. */
#ifndef OCLCC_ICD_H
#define OCLCC_ICD_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <semaphore.h>
#include <stdlib.h>

/* The loader finds a driver's table of calls at the start of each handle. */
struct _cl_platform_id { const void *table; };
struct _cl_device_id { const void *table; };
struct _cl_context { const void *table; };
struct _cl_command_queue { const void *table; };
struct _cl_mem { const void *table; };
struct _cl_sampler { const void *table; };
struct _cl_program { const void *table; };
struct _cl_kernel { const void *table; };
struct _cl_event { const void *table; };

extern struct _cl_platform_id the_platform;
extern struct _cl_device_id the_device;
void *newHandle(void);

/* Each calls one of the host's functions, with the host's signals let in. */
void callWithHandle(void *function, void *handle, void *data);
void callWithStatus(void *function, cl_event event, cl_int status, void *data);
void callToFree(void *function, cl_command_queue queue, cl_uint count, void **pointers, void *data);

/* A thread waits in C, so that the host can be interrupted while a kernel runs. sleepUntilPosted frees the semaphore. */
sem_t *newSemaphore(void);
void sleepUntilPosted(sem_t *semaphore);

/* Writes to the host's stdout, so that its output and a kernel's stay in order. */
void printForKernel(const void *text, size_t size);

#endif

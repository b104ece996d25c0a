//go:build linux

#include <stdio.h>

#include "../../layer/host.h"
#include "icd.h"

#define IN_HOST __attribute__((cleanup(restoreSignals))) const struct signal_state was = leaveGo()

void callWithHandle(void *function, void *handle, void *data) {
  IN_HOST;
  ((void(CL_CALLBACK *)(void *, void *))function)(handle, data);
}

void callWithStatus(void *function, cl_event event, cl_int status, void *data) {
  IN_HOST;
  ((void(CL_CALLBACK *)(cl_event, cl_int, void *))function)(event, status, data);
}

void callToFree(void *function, cl_command_queue queue, cl_uint count, void **pointers, void *data) {
  IN_HOST;
  ((void(CL_CALLBACK *)(cl_command_queue, cl_uint, void **, void *))function)(queue, count, pointers, data);
}

sem_t *newSemaphore(void) {
  sem_t *semaphore = malloc(sizeof *semaphore);
  if (!semaphore) abort();
  sem_init(semaphore, 0, 0);
  return semaphore;
}

void sleepUntilPosted(sem_t *semaphore) {
  IN_HOST;
  while (sem_wait(semaphore) != 0) continue;
  sem_destroy(semaphore);
  free(semaphore);
}

void printForKernel(const void *text, size_t size) {
  fwrite(text, 1, size, stdout);
  fflush(stdout);
}

/* The calls of the benchmarks in bench_linux_test.go, made from C. It is loaded into
   the benchmark's process, so that both sides use the same driver objects, and
   declares what it calls, so that it builds without OpenCL's headers. */
#include <stddef.h>
#include <stdint.h>

typedef void *object;
int32_t clSetKernelArg(object kernel, uint32_t index, size_t size, const void *value);
int32_t clEnqueueNDRangeKernel(object queue, object kernel, uint32_t dimensions, const size_t *offset,
                               const size_t *global, const size_t *local, uint32_t waits, const object *wait,
                               object *event);
int32_t clEnqueueReadBuffer(object queue, object buffer, uint32_t blocking, size_t offset, size_t size, void *data,
                            uint32_t waits, const object *wait, object *event);
int32_t clEnqueueWriteBuffer(object queue, object buffer, uint32_t blocking, size_t offset, size_t size,
                             const void *data, uint32_t waits, const object *wait, object *event);
int32_t clWaitForEvents(uint32_t count, const object *events);
int32_t clReleaseEvent(object event);

int32_t launch(object queue, object kernel, object buffer, size_t count) {
  const size_t global = 1;
  const int32_t addend = 1;
  int32_t status = 0;
  for (size_t i = 0; i < count && !status; i++) {
    object event;
    status = clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
    if (!status) status = clSetKernelArg(kernel, 1, sizeof addend, &addend);
    if (!status) status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, NULL, 0, NULL, &event);
    if (!status) status = clReleaseEvent(event);
  }
  return status;
}

static int32_t outcome(const object *event) {
  if (!event) return 0;
  int32_t status = clWaitForEvents(1, event);
  return status ? status : clReleaseEvent(*event);
}

/* Package cl always checks a transfer's event, which a C program may leave out. */
int32_t write_then_read(object queue, object buffer, void *data, size_t size, size_t check_events) {
  object storage, *event = check_events ? &storage : NULL;
  int32_t status = clEnqueueWriteBuffer(queue, buffer, 1, 0, size, data, 0, NULL, event);
  if (!status) status = outcome(event);
  if (!status) status = clEnqueueReadBuffer(queue, buffer, 1, 0, size, data, 0, NULL, event);
  return status ? status : outcome(event);
}

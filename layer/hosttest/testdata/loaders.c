/* Checks the ways in which loaders start the layer. It is linked with none. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <dlfcn.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(holds) ((holds) ? (void)0 : (printf("line %d: %s\n", __LINE__, #holds), exit(1)))
#define FUNCTION(library, name) ((__typeof__(name) *)dlsym(library, #name))

static void drivers(void) {}

/* A loader's table may end with OpenCL 3.0, have the one call of 3.1, or be longer still. */
static void tables(void) {
  enum { OF_3_0 = offsetof(cl_icd_dispatch, clSetContextDestructorCallback) / sizeof(void *) + 1 };
  void *layer = dlopen(getenv("OPENCL_LAYERS"), RTLD_NOW), *target[OF_3_0 + 2];
  cl_int (*start)(cl_uint, void *, cl_uint *, void ***, void *) = dlsym(layer, "clInitLayerWithProperties");
  CHECK(start);
  for (int i = 0; i < OF_3_0 + 2; i++) target[i] = drivers;
  for (cl_uint entries = OF_3_0, taken; entries <= OF_3_0 + 2; entries++) {
    void **table;
    CHECK(start(entries, target, &taken, &table, NULL) == CL_SUCCESS);
    CHECK(taken == (entries > OF_3_0 ? OF_3_0 + 1 : OF_3_0) && table[0] == drivers);
    CHECK(((cl_icd_dispatch *)table)->clBuildProgram != (void *)drivers);
    /* The call of 3.1 takes a kernel. */
    CHECK(taken == OF_3_0 || table[OF_3_0] != drivers);
    CHECK(start(taken, table, &taken, &table, NULL) == CL_INVALID_VALUE);
  }
}

static void reopen(void) {
  for (int i = 0; i < 2; i++) {
    void *loader = dlopen("libOpenCL.so.1", RTLD_NOW);
    cl_platform_id platform;
    cl_device_id device;
    cl_uint packet = 0;
    CHECK(!FUNCTION(loader, clGetPlatformIDs)(1, &platform, NULL));
    CHECK(!FUNCTION(loader, clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    FUNCTION(loader, clGetDeviceInfo)(device, CL_DEVICE_PIPE_MAX_PACKET_SIZE, sizeof packet, &packet, NULL);
    CHECK(packet == 16384);
    dlclose(loader);
  }
}

int main(int argc, char **argv) {
  CHECK(argc == 2);
  (strcmp(argv[1], "tables") ? reopen : tables)();
  printf("%s passed\n", argv[1]);
  return 0;
}

/* Self-checking kernels. The documentation of package conformance describes how they are run. */
#ifndef CHECK_H
#define CHECK_H

/* zero and one hold those values, but no compiler can know it. */
#define TEST_PARAMETERS global int *report, int zero, int one
#define TEST(name, ...) kernel void name(TEST_PARAMETERS, ##__VA_ARGS__)

/* Element 0 says that a check ran, and each other element that the check on its line failed. */
#define CHECK(...) (report[(__VA_ARGS__) ? 0 : __LINE__] = 1)

/* Compares every lane of two vectors. */
#define CHECK_ALL(...) CHECK(all(__VA_ARGS__))

#endif

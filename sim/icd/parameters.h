/* DECLARE(types) gives each of up to 14 types a parameter's name, and PASS(types) lists those names. */

#define DECLARE(...) NUMBERED(DECLARE_, __VA_ARGS__)(__VA_ARGS__)
#define PASS(...) NUMBERED(PASS_, __VA_ARGS__)

#define NUMBERED(prefix, ...) JOIN_FIFTEENTH(prefix, __VA_ARGS__, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define JOIN_FIFTEENTH(prefix, a, b, c, d, e, f, g, h, i, j, k, l, m, n, count, ...) prefix##count

#define DECLARE_1(type) type a1
#define DECLARE_2(type, ...) type a2, DECLARE_1(__VA_ARGS__)
#define DECLARE_3(type, ...) type a3, DECLARE_2(__VA_ARGS__)
#define DECLARE_4(type, ...) type a4, DECLARE_3(__VA_ARGS__)
#define DECLARE_5(type, ...) type a5, DECLARE_4(__VA_ARGS__)
#define DECLARE_6(type, ...) type a6, DECLARE_5(__VA_ARGS__)
#define DECLARE_7(type, ...) type a7, DECLARE_6(__VA_ARGS__)
#define DECLARE_8(type, ...) type a8, DECLARE_7(__VA_ARGS__)
#define DECLARE_9(type, ...) type a9, DECLARE_8(__VA_ARGS__)
#define DECLARE_10(type, ...) type a10, DECLARE_9(__VA_ARGS__)
#define DECLARE_11(type, ...) type a11, DECLARE_10(__VA_ARGS__)
#define DECLARE_12(type, ...) type a12, DECLARE_11(__VA_ARGS__)
#define DECLARE_13(type, ...) type a13, DECLARE_12(__VA_ARGS__)
#define DECLARE_14(type, ...) type a14, DECLARE_13(__VA_ARGS__)

#define PASS_1 a1
#define PASS_2 a2, PASS_1
#define PASS_3 a3, PASS_2
#define PASS_4 a4, PASS_3
#define PASS_5 a5, PASS_4
#define PASS_6 a6, PASS_5
#define PASS_7 a7, PASS_6
#define PASS_8 a8, PASS_7
#define PASS_9 a9, PASS_8
#define PASS_10 a10, PASS_9
#define PASS_11 a11, PASS_10
#define PASS_12 a12, PASS_11
#define PASS_13 a13, PASS_12
#define PASS_14 a14, PASS_13

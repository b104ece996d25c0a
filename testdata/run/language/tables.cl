#include "../check.h"

/* Each table is long enough to be kept as bytes, and some then meet a value that turns them back into lists. */
#define X16(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, \
	__VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define X80(...) X16(__VA_ARGS__), X16(__VA_ARGS__), X16(__VA_ARGS__), X16(__VA_ARGS__), X16(__VA_ARGS__)
#define COUNT(a) (sizeof(a) / sizeof((a)[0]))

typedef struct { char c; long l; float3 v; short s[3]; bool b; } Mixed;
typedef struct __attribute__((packed)) { uchar c; int i; } Packed;

constant char bytes[] = {X80(-1), 127, 0, 0};
constant ushort unfilled[200] = {X80(7), -1};
constant float floats[] = {X80(0.1f), -0.0f, INFINITY, 3};
constant int rows[][3] = {X80({1, 2}), 3, 4, 5, 6};
constant Mixed mixed[] = {X80({-2, -3, (float3)(1, 2, 3), {4, 5}, 9}), {1}};
constant Packed packed[] = {X80({1, -2})};
constant int overwritten[][2] = {X80({1, 2}), [3] = {5}, [4][1] = 6, 7, [79] = {}};
constant int gap[] = {X80(1), [9000] = 2};
constant int range[][2] = {X80({1, 2}), {[0 ... 1] = 8}, [90 ... 91] = {3, 4}};
constant int empty_last[][2] = {X80({1, 2}), {}};
constant char texts[][4] = {X80({1, 2}), "ab", {"cd"}, {3}};
constant int2 splats[] = {X80((int2)(1, 2)), (int2)(3), {4, 5}, 6};
constant Mixed copy = mixed[79];
constant int picked[] = {bytes[79], unfilled[199], rows[81][0], mixed[3].s[1], mixed[3].v.z, copy.l};

TEST(whole)
{
	CHECK(COUNT(bytes) == 83 && bytes[zero] == -1 && bytes[79 + one] == 127 && bytes[81 + one] == 0);
	CHECK(unfilled[78 + one] == 7 && unfilled[79 + one] == 65535 && unfilled[198 + one] == 0);
	CHECK(floats[one] == 0.1f && signbit(floats[79 + one]) && isinf(floats[80 + one]) && floats[81 + one] == 3);
	CHECK(COUNT(rows) == 82 && rows[one][1] == 2 && rows[one][2] == 0 && rows[79 + one][2] == 5 && rows[80 + one][0] == 6 && rows[80 + one][1] == 0);
	CHECK(mixed[one].c == -2 && mixed[one].l == -3 && mixed[one].v.z == 3 && mixed[one].s[1] == 5 && mixed[one].s[2] == 0 && mixed[one].b == 1);
	CHECK(COUNT(mixed) == 81 && mixed[79 + one].c == 1 && mixed[79 + one].l == 0 && packed[78 + one].i == -2);
	CHECK(copy.s[zero] == 4 && picked[zero] == -1 && picked[one] == 0 && picked[2] == 6 && picked[3] == 5 && picked[4] == 3 && picked[5] == -3);
}

TEST(turned_into_lists)
{
	CHECK(overwritten[2 + one][0] == 5 && overwritten[2 + one][1] == 0 && overwritten[3 + one][0] == 1 && overwritten[3 + one][1] == 6);
	CHECK(overwritten[4 + one][0] == 7 && overwritten[4 + one][1] == 2 && overwritten[78 + one][0] == 0);
	CHECK(COUNT(gap) == 9001 && gap[78 + one] == 1 && gap[79 + one] == 0);
	CHECK(range[one][1] == 2 && range[79 + one][1] == 8 && range[90 + one][0] == 3 && COUNT(range) == 92 && COUNT(empty_last) == 81);
	CHECK(texts[one][1] == 2 && texts[79 + one][1] == 'b' && texts[80 + one][0] == 'c' && texts[81 + one][0] == 3);
	CHECK(splats[one].y == 2 && splats[79 + one].y == 3 && splats[80 + one].y == 5 && splats[81 + one].y == 6);
}

TEST(in_private_memory)
{
	int fixed[100] = {X80(3)}, late[][2] = {X80({1, 2}), {3, one}, {4}};
	fixed[one]++;
	CHECK(fixed[zero] == 3 && fixed[1] == 4 && fixed[98 + one] == 0 && ((short[]){X80(1), 2})[79 + one] == 2);
	CHECK(COUNT(late) == 82 && late[one][1] == 2 && late[79 + one][0] == 3 && late[79 + one][1] == 1 && late[80 + one][1] == 0);
}

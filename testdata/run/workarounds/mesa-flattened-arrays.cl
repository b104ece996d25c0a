// forms: spirv baseline
// options: -cl-std=CL1.2
#include "../check.h"

static int fourth(const int *p) { return p[3]; }
static int4 four(const int *p) { return vload4(0, p); }

TEST(in_private_memory) {
	int m[2][2] = { { one, 2 }, { 3, 4 } }, cube[2][1][2] = { one, 2, 3, 4 }, *p = &m[0][0];
	CHECK(p[3] == 4 && fourth(cube[0][0]) == 4);
	p[2] = 7;
	CHECK(m[1][0] == 7);
}

TEST(as_vectors) {
	int m[2][2] = { { one, 2 }, { 3, 4 } }, rows[2][2];
	vstore4(four(m[0]), 0, rows[0]);
	CHECK(rows[1][0] == 3 && rows[1][1] == 4);
}

TEST(in_a_struct) {
	struct { char tag; int m[2][2]; } s = { 0, { { one, 2 }, { 3, 4 } } };
	CHECK(fourth(s.m[0]) == 4);
}

TEST(in_local_memory) {
	local int m[2][2];
	local int *p = m[0];
	p[3] = 1;
	m[1][1] = 4 * one;
	CHECK(p[3] == 4);
}

// Rules of C that are easy to get wrong between the checker and an output.
// wrong on rusticl: a constant holds an address
#include "../check.h"

typedef union { uchar bytes[12]; uint word; float3 v; struct { short a; long b; } s; } Mixed;
typedef struct { int list[3]; float2 at; } Record;
typedef struct __attribute__((packed)) { char tag; int4 v; Record inner; } Tight;

constant Mixed mixed[3] = {{{1, 2}}, {.word = 0x01020304}, {.s = {.b = -2, .a = 7}}};
constant Record records[2] = {[1].list[2] = 9, [0] = {{1, 2, 3}, (float2)(0.5f)}, [1].at = {4, 5}};
constant int *constant third = &records[1].list[0] + 2;
constant int *constant unnamed = (constant int[]){4, 5, 6} + 1;
constant int4 folded = (int4)(1, 2, 3, 4).wzyx << 1;

Record make(int n) { return (Record){{n, n + 1, n + 2}}; }
int next(int *counter) { return (*counter)++; }

TEST(operands_are_evaluated_once) {
	int n = zero, list[4] = {1, 2, 3, 4};
	int4 v[2] = {(int4)(1), (int4)(2)};
	list[next(&n)] += 10;
	v[next(&n)].zx *= (int2)(3, 5);
	v[0][next(&n)]--;
	CHECK(n == 3 && list[0] == 11 && (next(&n) ?: 9) == 3 && n == 4);
	CHECK_ALL(v[1] == (int4)(10, 2, 6, 2) && v[0] == (int4)(1, 1, 0, 1));
	int *p = list;
	*p++ += 1, *++p -= 1;
	CHECK(list[0] == 12 && list[2] == 2 && p - list == 2 && 1[p] == 4 && p[-one] == 2);
}

TEST(assignments_give_the_converted_value) {
	char c;
	uchar u = 200;
	bool b;
	int n = one;
	float4 f = 0;
	CHECK((c = 300 * one) == 44 && (u += 100) == 44 && (b = 0.5f * one) == 1 && (n *= 2.6f) == 2 && (u >>= 33) == 22);
	CHECK((f.yz = (float2)(one, 2)).y == 2 && (f.w = n = 7.9f) == 7 && (f += 1).x == 1);
	int3 three = one;
	three.hi = (int2)(5, 6);
	three.odd = (int2)(8, 9);
	CHECK_ALL(three == (int3)(1, 8, 5));
	CHECK((uint)-one / 2 == 0x7fffffff && (long)(uint)-one == 0xffffffffL && (ulong)(char)-one == ~0UL);
}

TEST(constant_objects_keep_their_layout) {
	CHECK(mixed[zero].word == 0x0201 && mixed[one].bytes[3] == 1 && mixed[2 * one].s.b == -2 && mixed[2 * one].bytes[0] == 7);
	CHECK(*third == 9 && records[one].at.y == 5 && records[zero].at.y == 0.5f && unnamed[one] == 6 && folded[one] == 6);
	Mixed m = mixed[2 * one], copy = {.word = one};
	m.bytes[5] = 77; // padding of m.s
	copy = m;
	CHECK(copy.bytes[5] == 77 && copy.s.a == 7);
}

TEST(parts_of_values_and_of_packed_records, global char *bytes) {
	global Tight *t = (global Tight *)(bytes + one);
	t->v = (int4)(1, 2, 3, 4);
	t->inner = make(one);
	t->v.yw += t->inner.list[2 * one];
	CHECK_ALL(t->v == (int4)(1, 5, 3, 7));
	CHECK(bytes[2 + 4] == 5 && make(4).list[one] == 5 && *(one ? make(6) : t->inner).list == 6);
	Record a, b;
	CHECK((a = b = t->inner).list[one] == 2 && (zero, a).list[0] == 1);
}

TEST(jumps_skip_and_repeat_initialisers) {
	int total = 0;
	for (int i = 0; i < 3; i++) {
		int *p = &(int){i};
		total += ++*p + ({ if (i == one) continue; 10; });
	}
	CHECK(total == 24);
	switch ((long)one << 32) {
		int skipped = 5;
	case 0: total = 0; break;
	case 1L << 32: skipped = 2; total = skipped;
	default: total++;
	}
	CHECK(total == 3);
	if (0) {
	inside:
		total += 4;
	}
	if (total == 3)
		goto inside;
	switch ((uchar)-one) { case -1: total = 0; break; case 250 ... 255: total++; }
	CHECK(total == 8);
}

// options: -cl-std=CL1.2
// wrong on rusticl as source: its translator to SPIR-V aborts on a flexible array member
#include "../check.h"

#define OFFSET(object, member) ((char *)&(object).member - (char *)&(object))

typedef struct { char tag; int value; } Padded;
typedef union { Padded padded; uchar bytes[8]; } Overlay;
typedef struct __attribute__((packed)) { char tag; float4 wide; short after; } Tight;
typedef struct { char tag; int apart __attribute__((aligned(32))); } Spread;
typedef struct { char before; union { float4 v; char c; }; int3 three; char after; } Anonymous;
typedef struct {} Empty;
typedef struct { int n; Empty nothing; short tail[]; } Flexible;
typedef struct Link { struct Link *next, *others[2]; int value; } Link;
typedef struct { int items[300]; } Big;

Overlay relay(Overlay o) { return o; }
Padded exchange(const Padded *p) { return (Padded){ p->value, p->tag }; }
int spoil(Big copy, Big *original) { original->items[1] = -1; return copy.items[1]++; }
Big filled(int n) { Big b = { { [1] = n, [299] = -n } }; return b; }

TEST(layout, global uint *counting)
{
	Overlay o = { .bytes = { 1, 2, 3, 4, 5, 6, 7, 8 * one } }, copy = relay(o);
	CHECK(copy.bytes[one] == 2 && copy.bytes[3] == 4 && copy.padded.value == 0x08070605);

	Tight tight[2] = { { 1, (float4)(2), 3 }, { 4, (float4)(5, 6, 7, 8), 9 } };
	tight[one].wide.z += tight[zero].wide.x;
	CHECK(sizeof tight == 38 && tight[one].wide.z == 9 && tight[one].after == 9);
	CHECK(((global Tight *)counting)[one].after == 9);

	Spread spread[2];
	CHECK(OFFSET(spread[one], apart) == 32 && (size_t)&spread[one] % 32 == 0 && (char *)&spread[one] - (char *)spread == 64);
	Anonymous a = { 1, { (float4)(one) }, (int3)(2), 3 };
	CHECK(OFFSET(a, c) == 16 && OFFSET(a, after) == 48 && a.v.w == 1 && a.three.z == 2 && a.after == 3);
	CHECK(((global Flexible *)counting)->tail[2 * one] == 2);

	Link last = { .value = 7 }, first = { &last, { 0, &first }, one };
	CHECK(first.next->value == 7 && first.others[one]->others[one]->value == 1 && !last.next && !last.others[one]);
}

TEST(copies)
{
	Padded p = { 1, 2 * one };
	p = exchange(&p);
	CHECK(p.tag == 2 && p.value == 1 && (zero ? p : exchange(&p)).value == 2);
	Big big = filled(5 * one), other;
	CHECK(spoil(big, &big) == 5 && big.items[1] == -1);
	CHECK((other = big).items[299 * one] == -5 && filled(one).items[2 * one] == 0);
	for (int round = 0; round < 2 * one; round++) {
		int table[8] = { 1, 2, 3, 4, 5, 6 }, sparse[100] = { [50] = round };
		char text[6] = "ab";
		CHECK(table[5 * one] == 6 && table[7 * one] == 0 && sparse[one] == 0 && sparse[50] == round && text[4 * one] == 0);
		table[5] = table[7] = sparse[1] = text[4] = 9;
	}
}

typedef struct { uchar bytes[4]; uint word; } Argument;

kernel void bump(global int *out, Argument a) { *out = ++a.bytes[0]; }

// range: 8 8
/* Each work-item has its own copy of an argument, and a kernel can be called. */
TEST(arguments, char small, Argument mine, Tight tight, Spread spread, Overlay overlay, global int *out)
{
	int id = get_local_id(0);
	mine.bytes[id % 4] += 10;
	barrier(CLK_LOCAL_MEM_FENCE);
	CHECK(mine.bytes[0] + mine.bytes[1] + mine.bytes[2] + mine.bytes[3] == 20 && mine.word == 0x08070605);
	CHECK(small == 1 && tight.after == 0x1312 && as_uint(tight.wide.x) == 0x05040302 && spread.apart == 0x24232221);
	CHECK(overlay.bytes[one] == 2);
	bump(out + id, mine);
	CHECK(out[id] == mine.bytes[0] + 1);
}

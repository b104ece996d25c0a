// Generic pointers whose space is known only at run time.
// options: -cl-std=CL3.0
// forms: baseline source
#include "../check.h"

typedef struct __attribute__((packed)) { char tag; int value; short list[3]; float4 lanes; } Item;
typedef struct { int *at[3]; } Table;

void *pick(int which, void *a, void *b, void *c) { return which == 0 ? a : which == 1 ? b : c; }
void swap(int **a, int **b) { int *t = *a; *a = *b; *b = t; }
int *aligned_up(int *p) { return (int *)(((uintptr_t)p + 7) & ~(uintptr_t)7); }

TEST(chosen_at_run_time, global int *g, global Item *global_item) {
	local int l[4] __attribute__((aligned(8)));
	local Item local_item;
	int p[4] __attribute__((aligned(8)));
	Item private_item;
	Table table = {{g, l, p}};

	for (int i = 0; i < 3 * one; i++) {
		int *at = table.at[i], n = 0;
		at[n++] = 10 * i;
		at[n] = 1;
		at[n++] += 4.5f;
		vstore2((int2)(7, 8), 1, at);
		CHECK(at[2]++ == 7 && --at[3] == 7 && n == 2);
		CHECK((to_global(at) != 0) == (i == 0) && (to_local(at) != 0) == (i == 1) && (to_private(at) != 0) == (i == 2));
		CHECK((at == g) + 2 * (at == l) + 4 * (at == p) == 1 << i && &at[3] - at == 3);
		CHECK(aligned_up(at + 1) == at + 2 && *aligned_up(at + 1) == 8);

		Item *item = pick(i, global_item, &local_item, &private_item);
		*item = (Item){'a', i, {1, 2, 3}, (float4)(0)};
		item->lanes.yw = (float2)(1, 2);
		item->list[i] = -item->value;
		short *list = item->list;
		CHECK(&list[i] == &item->list[i] && (i == 1 || (*item).tag == 'a')); // Mesa garbles a packed struct in local memory
	}
	CHECK_ALL(vload4(0, g) == (int4)(0, 5, 8, 7));
	CHECK_ALL(vload4(0, l) == (int4)(10, 5, 8, 7));
	CHECK_ALL(vload4(0, p) == (int4)(20, 5, 8, 7));
	CHECK(global_item->list[0] == 0 && local_item.list[1] == -1 && private_item.list[2] == -2);
	CHECK_ALL(local_item.lanes == (float4)(0, 1, 0, 2));

	int *a = l, *b = p;
	swap(&a, &b);
	CHECK(*a == 20 && *b == 10 && *(private int *)a == 20 && *(local int *)b == 10);

	local int *null = one ? 0 : l;
	a = null;
	CHECK(!a && a == 0 && (local int *)a == 0);

	atomic_int *counter = pick(one, g, l, 0);
	int *expected = pick(2 * one, g, l, p);
	CHECK(!atomic_compare_exchange_strong(counter, expected, 1) && p[0] == 10);
	CHECK(atomic_compare_exchange_strong(counter, expected, 1) && atomic_load(counter) == 1);

	CHECK(__builtin_memcpy(b, expected + 2, 2 * sizeof(int)) == b && l[0] == 8 && l[1] == 7);
}

void set(int *p, int value) { *p = value; }

TEST(local_scalars, global int *g) {
	local int scalar;
	local struct { int a, b; } pair;
	scalar = pair.b = 1;
	*(zero ? (int *)g : (int *)&scalar) = 5;
	set(zero ? (int *)g : (int *)&pair.b, 6);
	CHECK(scalar == 5 && pair.b == 6);
}

TEST(through_integers, global int *g) {
	local int l[2];
	int p[2] = {0, 0};
	uintptr_t addresses[] = {(uintptr_t)g, (uintptr_t)&l[0], (uintptr_t)&p[0]};
	for (int i = 0; i < 3 * one; i++) {
		int *back = (int *)(addresses[i] + sizeof(int));
		*back = 7 + i;
		CHECK((to_global(back) != 0) == (i == 0) && (to_local(back) != 0) == (i == 1) && (to_private(back) != 0) == (i == 2));
	}
	CHECK(g[1] == 7 && ((local int *)addresses[1])[1] == 8 && ((private int *)addresses[2])[1] == 9);
	CHECK((uintptr_t)&l[1] - addresses[1] == 4 && (uintptr_t)&p[1] % 4 == 0);
}

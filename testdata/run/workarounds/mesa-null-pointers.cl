// forms: spirv baseline
// options: -cl-std=CL1.2 -DSPACE=private
// options: -cl-std=CL1.2 -DSPACE=local -DHOME=local
// options: -cl-std=CL2.0
// options: -cl-std=CL2.0 -DHOME=local
#include "../check.h"

#ifndef SPACE
#define SPACE
#endif
#ifndef HOME
#define HOME
#endif

typedef SPACE int *Pointer;
typedef struct { Pointer next[2]; int value; Pointer last; } Node;
typedef struct { char tag; Node nodes[3]; union { Pointer pointer; ulong bits; } either; } Tree;

static bool is_null(Pointer p) { return !p; }
static int or_else(const Node *node, int i, int otherwise) { return node->next[i] ? *node->next[i] : otherwise; }
static Node blank(int value) { return (Node){ .value = value }; }
static void clear(void *object, int bytes) { while (bytes--) ((char *)object)[bytes] = 0; }

TEST(left_out) {
	HOME int first[2];
	first[0] = 5, first[one] = 6;
	Node node = { .value = 7 };
	CHECK(!node.next[one] && !node.last && is_null(node.next[zero]));
	CHECK(node.next[zero] != first && or_else(&node, one, -1) == -1);
	node.next[one] = first;
	CHECK(node.next[one] == first && or_else(&node, one, -1) == 5 && node.next[one][one] == 6);
	node.next[one] = 0;
	CHECK(node.next[one] == node.next[zero]);
}

TEST(nested_and_copied) {
	Tree tree = { 1 }, copy;
	copy = tree;
	Pointer many[300] = { 0 };
	CHECK(!copy.nodes[one].next[one] && !copy.either.pointer && !many[200 + one]);
	CHECK(!blank(one).last && !blank(one).next[one]);
}

TEST(cleared_by_hand) {
	HOME int x;
	Node node = { { &x, &x }, 1, &x };
	clear(&node, one * sizeof node);
	CHECK(!node.next[one] && !node.last);
	Tree tree;
	tree.either.bits = zero;
	CHECK(!tree.either.pointer);
}

constant Node table[3] = { { { 0, 0 }, 1, 0 }, { .value = 2 } }, nothing = { 0 };

TEST(in_constants) {
	Node copy = table[one];
	CHECK(!table[zero].next[one] && !table[one].last && !table[one + 1].next[zero] && !nothing.next[one]);
	CHECK(copy.last == table[zero].last && copy.last == nothing.last);
}

TEST(in_local_memory) {
	local Node shared[2];
	for (int i = 0; i < sizeof shared / sizeof(int); i++)
		((local int *)shared)[i] = zero;
	barrier(CLK_LOCAL_MEM_FENCE);
	CHECK(!shared[one].next[one]);
}

TEST(as_integers) {
	HOME int x[2];
	x[0] = 3, x[one] = 4;
	Pointer none = one ? 0 : x;
	CHECK((size_t)none == 0 && (size_t)x != 0 && (size_t)x % sizeof(int) == 0 && !(Pointer)(size_t)zero);
	CHECK(*(Pointer)((size_t)(Pointer)x + one * sizeof(int)) == 4);
}

TEST(linked_list) {
	struct Link { SPACE struct Link *next; int value; };
	HOME struct Link links[4];
	for (int i = 0; i < 3 + one; i++) {
		links[i] = (struct Link){ .value = i + 1 };
		if (i > 0)
			links[i].next = &links[i - 1];
	}
	int sum = 0, steps = 0;
	for (SPACE struct Link *link = &links[2 + one]; link && steps < 9; link = link->next, steps++)
		sum += link->value;
	CHECK(sum == 10 && steps == 4);
}

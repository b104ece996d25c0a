// Generic pointers whose space can be worked out when compiling.
// options: -cl-std=CL3.0
// forms: baseline source
#include "../check.h"

typedef struct { const int *first; int count; } Span;
typedef struct Node { struct Node *next; int value; } Node;
typedef int Row[2];

int sum(const int *p, int n) { int s = 0; while (n--) s += *p++; return s; }
void copy(int *to, const int *from, int n) { for (int i = 0; i < n; i++) to[i] = from[i]; }
int *second(int *p) { return p + 1; }
int or_else(const int *p, int fallback) { return p ? *p : fallback; }
int total(Span s) { return sum(s.first, s.count); }
void advance(int **p) { ++*p; }
int corner(Row *rows) { return rows[1][1]; }
int as_int_at(const void *p) { return *(const int *)p; }

TEST(inferred, global int *g) {
	local int l[4];
	int p[4];
	copy(l, g + 1, 4);
	copy(p, l, 4);
	CHECK(sum(g, 4) == 6 && sum(l, 4) == 10 && sum(p, 3) == 6);
	*second(second(l)) = 30;
	*second(p) = 20;
	CHECK(l[2] == 30 && p[1] == 20 && *second(g) == 1);
	CHECK(or_else(0, 7) == 7 && or_else(l, 7) == 1 && or_else(one ? 0 : p, 8) == 8);
	CHECK(total((Span){l + one, 2}) == 32);
	CHECK(corner((local Row *)l) == 4 && corner((private Row *)p) == 4);
	CHECK(as_int_at(p + one) == 20 && as_int_at(g + 9) == 9);

	int *cursor = l;
	advance(&cursor);
	CHECK(*cursor == 2 && cursor - l == 1 && cursor > l);

	Node tail = {0, 2}, head = {&tail, 1};
	int digits = 0;
	for (Node *n = &head; n; n = n->next)
		digits = digits * 10 + n->value;
	CHECK(digits == 12);

	int *never = 0, *late = never;
	if (one)
		late = p;
	CHECK(late != never && late[1] == 20);

	CHECK(to_local(cursor) == l + 1 && !to_global(cursor) && !to_private(cursor++) && *cursor == 30);
	float whole, *to_whole = &whole;
	CHECK(modf(2.5f * one, to_whole) == 0.5f && whole == 2);
	CHECK_ALL(vload2(0, second(l)) == (int2)(2, 30));
}

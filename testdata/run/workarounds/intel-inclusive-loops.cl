// forms: spirv
#include "../check.h"

/* Intel's runtime runs most of these loops too often, if it can see where their counters start. */
#define ROUND sum += i * i ^ 3
#define LOOP(name, ...) \
	__attribute__((noinline)) int name##_sum(int n, int zero, global uint *counting) { int sum = 0; __VA_ARGS__ return sum; } \
	TEST(name, global uint *counting) { CHECK(name##_sum(42 * one, zero, counting) == 25672); }

typedef struct { int at, last; } range;

int next(int i) { return i + 1; }
void advance(int *i) { ++*i; }
bool more(range *r) { return r->at <= r->last; }
range up_to(int last) { return (range){ 0, last }; }
int sum_from(int first, int n) { int sum = 0; for (int i = first; i <= n; i++) ROUND; return sum; }
bool within(int i, int last) { return i <= last; }

LOOP(plain, for (int i = 0; i <= n; i++) ROUND;)
LOOP(reversed, for (int i = 0; n >= i; i += 1) ROUND;)
LOOP(negated, for (int i = 0; !(n < i); i = i + 1) ROUND;)
LOOP(unsigned_int, for (uint i = 0; i <= (uint)n; i++) ROUND;)
LOOP(wide, for (long i = 0; i <= ((long)zero << 32) + n; i++) ROUND;)
LOOP(wide_unsigned, for (ulong i = 0; i <= ((ulong)zero << 32) + n; i++) ROUND;)
LOOP(narrow, for (short i = 0; i <= (short)n; i++) ROUND;)
LOOP(narrow_unsigned, for (uchar i = 0; i <= (uchar)n; i++) ROUND;)
LOOP(narrow_counter, for (ushort i = 0; i <= n; i++) ROUND;)
LOOP(mixed, for (int i = 0; i <= (size_t)n; i++) ROUND;)
LOOP(breaking, for (int i = 0;; i++) { if (i > n) break; ROUND; })
LOOP(testing_last, int i = 0; do ROUND; while (++i <= n);)
LOOP(from_one, for (int j = 1; j <= n + 1; j++) { int i = j - 1; ROUND; })
LOOP(ahead, for (int i = 0; i * 1 + 1 <= n + 1; i++) ROUND;)
LOOP(flag, int i = 0; for (bool on = true; on; on = ++i <= n) ROUND;)
LOOP(jumping, int i = 0; again: ROUND; if (++i <= n) goto again;)
LOOP(member, struct { int i; } s = { 0 }; for (; s.i <= n; s.i++) { int i = s.i; ROUND; })
LOOP(helper, for (int i = 0; within(i, n); i++) ROUND;)
LOOP(pointer, for (global uint *p = counting; p <= counting + n; p++) { int i = *p; ROUND; })
LOOP(difference, for (int i = 0; (long)i - n <= 0; i++) ROUND;)
LOOP(from_below, int i = -1; while (++i <= n) ROUND;)
LOOP(two_exits, for (int i = 0; i < 1000 + zero; i++) { if (i > n) break; ROUND; })
LOOP(both, for (int i = 0; i < 1000 + zero && i <= n; i++) ROUND;)
LOOP(copied, for (int next = 0;;) { int i = next++; if (i > n) break; ROUND; })
LOOP(lane, for (int2 p = 0; p.x <= n; p.x++) { int i = p.x; ROUND; })
LOOP(element, int at[2] = { 0 }; for (; at[1] <= n; at[1]++) { int i = at[1]; ROUND; })
LOOP(stepped_by_a_helper, for (int i = 0; i <= n; i = next(i)) ROUND;)
LOOP(stepped_in_place, for (int i = 0; i <= n; advance(&i)) ROUND;)
LOOP(iterator, for (range r = up_to(n); more(&r); advance(&r.at)) { int i = r.at; ROUND; })
LOOP(negated_start, int r = 0; for (int i = -r; i <= n; i++) ROUND;)
LOOP(start_from_a_caller, sum = sum_from(0, n);)
LOOP(start_that_folds, int block = 0; sum = sum_from(block * n, n);)
LOOP(one_more, for (int i = 0; i < (long)n + 1; i++) ROUND;)
LOOP(guarded, int i = 0; if (n >= 0) do ROUND; while (i++ < n);)
LOOP(guarded_break, if (n >= 0) for (int i = 0;; i++) { ROUND; if (i >= n) break; })
LOOP(switched, for (int i = 0;; i++) { switch (i > n) { case 0: ROUND; continue; } break; })
LOOP(done_flag, bool done = n < 0; for (int i = 0; !done; i++) { ROUND; if (i + 1 > n) done = true; })
LOOP(least, for (int i = 0; min(i, n) == i; i++) ROUND;)
LOOP(around_an_unrolled_loop, for (int i = 0; i <= n; i++) for (int j = 0; j < 1; j++) ROUND;)

TEST(narrow_counter_beside_a_sum, global uint *out)
{
	uint sum = 0;
	short i = 0;
	do sum -= 4; while (i++, i <= (short)(38 * one));
	out[get_global_id(0)] = sum;
	CHECK(out[zero] == -156u);
}

TEST(counts_after_the_test, global ulong *cells)
{
	global ulong *own = cells + 4 * get_global_id(0);
	uint which = own[0] & 3;
	short i = 0;
	while (i++ < one) {
		own[3] += 1;
		own[0] = i < 0;
	}
	own[0] = i + own[which];
	CHECK(one);
}

TEST(counted_once, global ulong *cells) { CHECK(cells[3] == 0x700000007); }

// forms: spirv
#include "../check.h"

/* Intel's runtime runs most of these loops too often, if it can see where their counters start. */
#define ROUND sum += i * i ^ 3
#define LOOP(name, ...) \
	__attribute__((noinline)) int name(int n, int zero, global uint *counting) { int sum = 0; __VA_ARGS__ return sum; }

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
LOOP(flag, int i = 0; for (bool more = true; more; more = ++i <= n) ROUND;)
LOOP(jumping, int i = 0; again: ROUND; if (++i <= n) goto again;)
LOOP(member, struct { int i; } s = { 0 }; for (; s.i <= n; s.i++) { int i = s.i; ROUND; })
LOOP(helper, for (int i = 0; within(i, n); i++) ROUND;)
LOOP(pointer, for (global uint *p = counting; p <= counting + n; p++) { int i = *p; ROUND; })
LOOP(difference, for (int i = 0; (long)i - n <= 0; i++) ROUND;)
LOOP(from_below, int i = -1; while (++i <= n) ROUND;)
LOOP(two_exits, for (int i = 0; i < 1000 + zero; i++) { if (i > n) break; ROUND; })
LOOP(both, for (int i = 0; i < 1000 + zero && i <= n; i++) ROUND;)
LOOP(copied, for (int next = 0;;) { int i = next++; if (i > n) break; ROUND; })

TEST(inclusive_bounds, global uint *counting)
{
	CHECK(plain(42 * one, zero, counting) == 25672);
	CHECK(reversed(42 * one, zero, counting) == 25672);
	CHECK(negated(42 * one, zero, counting) == 25672);
	CHECK(unsigned_int(42 * one, zero, counting) == 25672);
	CHECK(wide(42 * one, zero, counting) == 25672);
	CHECK(wide_unsigned(42 * one, zero, counting) == 25672);
	CHECK(narrow(42 * one, zero, counting) == 25672);
	CHECK(narrow_unsigned(42 * one, zero, counting) == 25672);
	CHECK(narrow_counter(42 * one, zero, counting) == 25672);
	CHECK(mixed(42 * one, zero, counting) == 25672);
	CHECK(breaking(42 * one, zero, counting) == 25672);
	CHECK(testing_last(42 * one, zero, counting) == 25672);
	CHECK(from_one(42 * one, zero, counting) == 25672);
	CHECK(ahead(42 * one, zero, counting) == 25672);
	CHECK(flag(42 * one, zero, counting) == 25672);
	CHECK(jumping(42 * one, zero, counting) == 25672);
	CHECK(member(42 * one, zero, counting) == 25672);
	CHECK(helper(42 * one, zero, counting) == 25672);
	CHECK(pointer(42 * one, zero, counting) == 25672);
	CHECK(difference(42 * one, zero, counting) == 25672);
	CHECK(from_below(42 * one, zero, counting) == 25672);
	CHECK(two_exits(42 * one, zero, counting) == 25672);
	CHECK(both(42 * one, zero, counting) == 25672);
	CHECK(copied(42 * one, zero, counting) == 25672);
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

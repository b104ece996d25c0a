// needs: simulator
// forms: spirv
#include "../check.h"

/* So many variables cross so many jumps that their phis would outgrow the code, and they are kept in memory.
   Drivers put the phis back, and then take many seconds. */
#define TENS(F, t) F(t##0) F(t##1) F(t##2) F(t##3) F(t##4) F(t##5) F(t##6) F(t##7) F(t##8) F(t##9)
#define HUNDRED(F, h) TENS(F, h##0) TENS(F, h##1) TENS(F, h##2) TENS(F, h##3) TENS(F, h##4) \
	TENS(F, h##5) TENS(F, h##6) TENS(F, h##7) TENS(F, h##8) TENS(F, h##9)

#define DECLARE(i) int v##i = 1;
#define SET_OR_LEAVE(i) v##i += i; if (stop == i) goto out;
#define ADD(i) + v##i

__attribute__((noinline)) int until(int stop, global int *data)
{
	HUNDRED(DECLARE, 1)
	int2 pair = 0;
	global int *p = data;
#pragma nounroll
	for (int round = 0; round < 2; round++, p++) {
		pair = round && stop > 0 ? pair.yx : (int2)(*p + 5, 7);
		HUNDRED(SET_OR_LEAVE, 1)
	}
out:
	return 0 HUNDRED(ADD, 1) + 1000000 * (pair.x + (p - data));
}

TEST(gotos, global int *data)
{
	CHECK(until(99 + one, data) == 100 + 100 + 5000000);
	CHECK(until(101 + one, data) == 100 + 303 + 5000000);
	CHECK(until(one, data) == 100 + 2 * 14950 + 9000000);
}

// Inline assembly without instructions, which every form takes.
#include "../check.h"

TEST(empty_assembly) {
	int kept = one, copy, steps = 0;
	__asm__ volatile("");
	asm("" ::: "memory");
	asm volatile("" : "+r"(kept) : "r"(steps++));
	asm("" : "=r"(copy) : "0"(kept + 1));
	CHECK(kept == 1 && copy == 2 && steps == 1);
}

// forms: spirv
#include "../check.h"

typedef struct { char tag; int value __attribute__((aligned(16))); } Spread;

TEST(after_a_char, char first, Spread spread) { CHECK(spread.value == 0x14131211); }

// forms: spirv
#include "../check.h"

typedef struct { char tag; int value __attribute__((aligned(32))); } Spread;
typedef struct __attribute__((packed)) { char tag; uint4 wide; } Tight;

TEST(aligned, char first, Spread spread) { CHECK(first == 1 && spread.value == 0x24232221); }
TEST(packed, Tight tight) { CHECK(tight.wide.x == 0x05040302); }

// forms: spirv
#include "../check.h"

TEST(most_negative) { CHECK(abs(INT_MIN + zero) > (uint)INT_MAX); }

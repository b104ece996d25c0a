// forms: spirv
#include "../check.h"

TEST(status) { CHECK(printf("%s\n", "") == 0); }

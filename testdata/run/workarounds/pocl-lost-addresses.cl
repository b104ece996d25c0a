// forms: spirv
#include "../check.h"

global int first = 3, second = 4;
global int *global both[] = { &first, &second };

TEST(table) { CHECK(both[zero] == &first && both[one] == &second); }

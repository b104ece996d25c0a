// forms: spirv
#include "../check.h"

TEST(negated, global int *out) { out[0] = !zero; CHECK(out[zero] == 1); }

// needs: __opencl_c_program_scope_global_variables
// forms: spirv
#include "../check.h"

global int first = 3, second = 4;
global int *global both[] = { &first, &second };

TEST(table) { CHECK(both[zero] == &first && both[one] == &second); }

typedef struct __attribute__((packed)) { char tag; int *where; } Packed;

global int numbers[4] = { 5, 6, 7, 8 };
global struct { float pad; Packed inner[2]; union { long bits; global int *where; } either; } nested = {
	1.5f, { { 'a', &first }, { 'b', numbers + 2 } }, { .where = &numbers[3] },
};
global int *constant fixed[] = { &second, numbers };
global int *constant lone = &first;
global int *constant *constant indirect[] = { &lone, fixed + 1 };

// range: 64 8
TEST(other_holders)
{
	static global int *mine[2] = { 0, numbers + 1 };
	CHECK(*nested.inner[one].where == 7 && nested.inner[one].tag == 'b' && *nested.either.where == 8 && nested.pad == 1.5f);
	CHECK(*fixed[one] == 5 && lone == &first && **indirect[one] == 5 && *indirect[zero] == &first);
	CHECK(*mine[one] == 6 && !mine[zero]);
}

// range: 1 1
TEST(change_an_address) { CHECK((both[zero] = numbers) == numbers); }

TEST(it_stays_changed) { CHECK(both[zero] == numbers && both[one] == &second); }

// Declarations that drivers refuse as they stand.
// options: -cl-std=CL3.0 -w
// forms: source own
#include "../check.h"

typedef struct { char tag; int rest[0]; } Header;
typedef struct { char a; long none[0]; char b; short also[3][0]; } Gaps;
typedef struct __attribute__((packed)) { int none[0]; char a; int b; } Tight;
typedef struct { int none[0]; } Nothing;

constant int no_numbers[0] = {};
constant Gaps gaps[2] = {{1, {}, 2}, {.b = 7}};

TEST(arrays_without_elements, global uint *words) {
	global Header *header = (global Header *)words;
	CHECK(header->rest[2 * one] == 3 && (global uint *)header[one].rest == words + 2);
	CHECK(gaps[zero].b == 2 && gaps[one].b == 7 && &gaps[one].b - &gaps[zero].a == 24);
	CHECK(((global Gaps *)words)[one].b == 6 && ((global Tight *)words)[one].b == 0x20000);

	local int no_locals[0];
	int none[0] = {}, rows[4][0];
	Nothing nothing = {}, again = nothing;
	Gaps own = {}, set = {.b = one};
	CHECK(own.b == 0 && set.b == 1 && sizeof none + sizeof again + sizeof no_numbers + sizeof no_locals == 0);
	int steps = 0, (*row)[0] = rows;
	row++, row += ++steps;
	CHECK(row + ++steps == rows && rows[++steps] == rows[0] && steps == 3 && none != 0);
}

typedef struct { char tag; global int *unused; int count; } Holder;

kernel void inner(global int *global *rows, Holder holder) { *rows[1] = holder.count; }

TEST(parameters_with_pointers, global int *global *rows, global int *cells, Holder holder, local int *local *scratch) {
	CHECK(holder.tag == 1 && holder.count == 0x14131211);
	rows[1] = cells + 5;
	holder.count = 9;
	inner(rows, holder);
	local int shared;
	*scratch = &shared;
	**scratch = cells[5];
	CHECK(shared == 9);
}

TEST(constant_arrays_beside_other_values) {
	struct { int first, rest[9]; } mixed = {one, {1, 2, 3, 4, 5, 6, 7, 8, 9}};
	float rows[2][8] = {{one}, {1, 2, 3, 4, 5, 6, 7, 8}};
	int *literal = (int[]){1, 2, 3, 4, 5, 6, 7, 8, 9};
	CHECK(mixed.rest[7 * one] == 8 && rows[one][6 * one] == 7 && literal[8 * one] == 9);
}

#define TEN(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
constant Gaps many_gaps[] = {TEN(TEN({3, {}, 4}))};

TEST(table_with_gaps) { CHECK(many_gaps[99 * one].a == 3 && many_gaps[99 * one].b == 4); }

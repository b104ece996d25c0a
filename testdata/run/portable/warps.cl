// The sub-groups that oclcc supplies, whatever their size, against what each work-item works out from local memory.
// options: -cl-std=CL3.0
// forms: source warps
#include "../check.h"

#define ID ((int)get_local_linear_id())
#define LANE ((int)get_sub_group_local_id())
#define SIZE ((int)get_sub_group_size())
#define FIRST (ID - LANE)

// Work-items make their calls on one of three paths.
int path_of(int id) { return (id * id * 7 + id / 5) % 3; }
long value_of(int id) { return (id * 2654435761u >> 7) % 23 - 9L; }

#define ADD(a, b) ((a) + (b))
#define XOR(a, b) ((a) ^ (b))

// Combines the values of the lanes from `from` up to `to`, of those on the path, or of all for path -1.
#define EXPECTED(T, combine, identity, path, from, to) ({ \
	T sum = identity; \
	for (int i = from; i < min(to, SIZE); i++) \
		if (path < 0 || path_of(FIRST + i) == path) sum = combine(sum, (T)value_of(FIRST + i)); \
	sum; })

#define SCANS(T, prefix, name, combine, identity, path) \
	(prefix##reduce_##name((T)value_of(ID)) == EXPECTED(T, combine, identity, path, 0, SIZE)) & \
	(prefix##scan_inclusive_##name((T)value_of(ID)) == EXPECTED(T, combine, identity, path, 0, LANE + 1)) & \
	(prefix##scan_exclusive_##name((T)value_of(ID)) == EXPECTED(T, combine, identity, path, 0, LANE))

void check_queries(global int *report) {
	int most = get_max_sub_group_size(), items = get_local_size(0) * get_local_size(1) * get_local_size(2);
	CHECK(get_sub_group_id() == ID / most && LANE == ID % most && SIZE == min(most, items - FIRST));
	CHECK(get_num_sub_groups() == (items + most - 1) / most && get_enqueued_num_sub_groups() == get_num_sub_groups());
	CHECK(get_sub_group_eq_mask().x == 1u << LANE && get_sub_group_lt_mask().x == (1u << LANE) - 1);
	CHECK_ALL((get_sub_group_le_mask() ^ get_sub_group_gt_mask()) == (uint4)(~0u >> (32 - most), 0, 0, 0));
	CHECK_ALL(get_sub_group_ge_mask() == (get_sub_group_gt_mask() | get_sub_group_eq_mask()));
}

void check_together(global int *report, local int *shared) {
	int last = SIZE - 1;
	CHECK(SCANS(int, sub_group_, add, ADD, 0, -1));
	CHECK(SCANS(long, sub_group_, min, min, LONG_MAX, -1));
	CHECK(SCANS(uchar, sub_group_, max, max, 0, -1));
	CHECK(SCANS(float, sub_group_, max, fmax, -INFINITY, -1));
	CHECK(SCANS(short, sub_group_non_uniform_, xor, XOR, 0, -1));
	CHECK((sub_group_any(LANE == last) != 0) & (sub_group_all(LANE != last) == 0) & (sub_group_all(5) != 0));
	CHECK_ALL(sub_group_broadcast((long3)(ID, -ID, 1L << 40), last) == (long3)(FIRST + last, -FIRST - last, 1L << 40));
	CHECK(sub_group_shuffle((float)ID, last - LANE) == FIRST + last - LANE);
	CHECK(sub_group_shuffle_xor((char)LANE, 3) == (LANE ^ 3) || (LANE ^ 3) > last);
	CHECK(sub_group_shuffle_up(-(long)ID, 2) == 2 - ID || LANE < 2);
	CHECK(sub_group_shuffle_down(ID, 3) == ID + 3 || LANE + 3 > last);
	int next = (LANE + 5) % get_max_sub_group_size();
	CHECK(sub_group_rotate(LANE, 5) == next || next > last);

	shared[ID] = 3 * ID;
	sub_group_barrier(CLK_LOCAL_MEM_FENCE);
	CHECK(shared[FIRST + last - LANE] == 3 * (FIRST + last - LANE));
}

void check_apart(global int *report, int path) {
	uint here = 0;
	for (int i = 0; i < SIZE; i++)
		here |= (uint)(path_of(FIRST + i) == path) << i;
	uint4 ballot = sub_group_ballot(1);
	CHECK(ballot.x == here && sub_group_inverse_ballot(ballot) && sub_group_ballot_bit_extract(ballot, LANE));
	CHECK(sub_group_ballot_bit_count(ballot) == popcount(here) && sub_group_ballot_find_msb(ballot) == 31 - clz(here));
	CHECK(sub_group_ballot_inclusive_scan(ballot) == 1 + sub_group_ballot_exclusive_scan(ballot));
	CHECK((sub_group_elect() != 0) == (LANE == ctz(here)));
	CHECK(sub_group_broadcast_first(ID) == FIRST + sub_group_ballot_find_lsb(ballot));
	CHECK((sub_group_non_uniform_all_equal(path) != 0) & ((sub_group_non_uniform_all_equal((long)ID << 32) != 0) == (popcount(here) == 1)));
	CHECK((sub_group_non_uniform_all(path_of(ID) == path) != 0) & (sub_group_non_uniform_any(path_of(ID) != path) == 0));
	CHECK(SCANS(long, sub_group_non_uniform_, add, ADD, 0, path));
	CHECK(SCANS(char, sub_group_non_uniform_, min, min, CHAR_MAX, path));
	CHECK(sub_group_clustered_reduce_add((int)value_of(ID), 4) == EXPECTED(int, ADD, 0, path, LANE & ~3, (LANE & ~3) + 4));
}

void check_group(global int *report) {
	long before = 0, all = 0;
	for (int i = 0; i < get_local_size(0) * get_local_size(1) * get_local_size(2); i++)
		all += value_of(i), before += i < ID ? value_of(i) : 0;
	CHECK(work_group_reduce_add((float)value_of(ID)) == all);
	CHECK(work_group_scan_exclusive_add(value_of(ID)) == before);
	CHECK(work_group_scan_inclusive_add((int)value_of(ID)) == before + value_of(ID));
	CHECK(work_group_any(ID == 2) & !work_group_all(ID != 1) & work_group_all(ID + 1));
}

// The same calls on different paths must stay apart.
#define CHECK_EVERYTHING \
	local int shared[256]; \
	check_queries(report); \
	check_together(report, shared); \
	if (path_of(ID) == 0) check_apart(report, 0); \
	else if (path_of(ID) == 1) check_apart(report, 1); \
	else check_apart(report, 2); \
	check_group(report)

// range: 512 256
TEST(whole_warps) { CHECK_EVERYTHING; }

// range: 14x5x3 7x5x3
TEST(last_is_partial) { CHECK_EVERYTHING; }

// range: 3x1 3x1
TEST(fewer_than_a_warp) { CHECK_EVERYTHING; }

// range: 4x4x4 4x4x4
TEST(stepping_by_the_size) {
	local int seen[100];
	int i = get_sub_group_local_id();
again:
	if (get_sub_group_id() == 0) seen[i] = i;
	if ((i += get_sub_group_size()) < 100) goto again;
	barrier(CLK_LOCAL_MEM_FENCE);
	CHECK(seen[ID + 36] == ID + 36);
}

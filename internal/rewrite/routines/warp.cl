// Sub-group queries, votes, ballots and shuffles, for the sub-groups that oclcc supplies.

#define IS_COLLECTIVE (!HAS_non && !HAS_first && (HAS_broadcast || HAS_all || HAS_any))
#if IS_COLLECTIVE
#define LANES (WHOLE_WARPS ? ALL_LANES : GROUP_LANES)
#else
#define LANES oclcc_active_lanes()
#endif
#define AS_BALLOT(lanes) ((uint4)(lanes, 0, 0, 0))

//: get_max_sub_group_size
static uint NAME(void) { return WARP; }

//: get_sub_group_size
static uint NAME(void) { return WARP == 1 ? 1 : min(WARP, GROUP_SIZE - (LOCAL_INDEX & -WARP)); }

//: get_sub_group_id
static uint NAME(void) { return LOCAL_INDEX / WARP; }

//: get_sub_group_local_id
static uint NAME(void) { return LOCAL_INDEX % WARP; }

//: get_num_sub_groups
static uint NAME(void) { return (GROUP_SIZE + WARP - 1) / WARP; }

//: get_enqueued_num_sub_groups
static uint NAME(void) { return (get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2) + WARP - 1) / WARP; }

//: get_sub_group_*_mask
#if HAS_eq
#define MASK (1u << LANE)
#elif HAS_lt
#define MASK LANES_BELOW
#elif HAS_le
#define MASK FIRST_LANES(LANE + 1)
#elif HAS_gt
#define MASK (ALL_LANES & ~FIRST_LANES(LANE + 1))
#else
#define MASK (ALL_LANES & ~LANES_BELOW)
#endif
static uint4 NAME(void) { return AS_BALLOT(MASK); }

//: sub_group_barrier
#if ARGUMENTS == 2
static void NAME(uint flags, int scope)
{
	if (scope != memory_scope_sub_group)
		atomic_work_item_fence(flags, memory_order_release, scope);
	sub_group_barrier(flags);
	if (scope != memory_scope_sub_group)
		atomic_work_item_fence(flags, memory_order_acquire, scope);
}
#else
static void NAME(void) { oclcc_meet(WHOLE_WARPS ? ALL_LANES : GROUP_LANES); }
#endif

//: sub_group_elect
static int NAME(void) { return (LANES & LANES_BELOW) == 0; }

//: sub_group_any sub_group_non_uniform_any
static int NAME(int predicate) { return oclcc_ballot(LANES, predicate) != 0; }

//: sub_group_all sub_group_non_uniform_all
static int NAME(int predicate) { return oclcc_ballot(LANES, !predicate) == 0; }

//: sub_group_non_uniform_all_equal
static int NAME(T value)
{
	uint lanes = LANES;
	T first = MOVE(oclcc_shuffle, lanes, value, LOWEST(lanes));
	return oclcc_ballot(lanes, value != first) == 0;
}

//: sub_group_ballot
static uint4 NAME(int predicate) { return AS_BALLOT(oclcc_ballot(LANES, predicate)); }

//: sub_group_inverse_ballot
static int NAME(uint4 ballot) { return ballot.x >> LANE & 1; }

//: sub_group_ballot_bit_extract
static int NAME(uint4 ballot, uint index)
{
	uint2 pair = index & 64 ? ballot.hi : ballot.lo;
	return (index & 32 ? pair.y : pair.x) >> index & 1;
}

//: sub_group_ballot_*
static uint NAME(uint4 ballot)
{
	uint lanes = ballot.x & ALL_LANES;
#if HAS_lsb
	return LOWEST(lanes);
#elif HAS_msb
	return HIGHEST(lanes);
#elif HAS_inclusive
	return popcount(lanes & FIRST_LANES(LANE + 1));
#elif HAS_exclusive
	return popcount(lanes & LANES_BELOW);
#else
	return popcount(lanes);
#endif
}

//: sub_group_broadcast_first
static T NAME(T value)
{
	uint lanes = LANES;
	return MOVE(oclcc_shuffle, lanes, value, LOWEST(lanes));
}

//: sub_group_broadcast sub_group_non_uniform_broadcast sub_group_shuffle*
#if HAS_xor
#define FROM (LANE ^ index)
#elif HAS_up
#define FROM (LANE - index)
#elif HAS_down
#define FROM (LANE + index)
#else
#define FROM index
#endif
static T NAME(T value, uint index)
{
#if WIDTH > 1
	for (int i = 0; i < WIDTH; i++)
		((private ELEMENT *)&value)[i] = BUILTIN(((private ELEMENT *)&value)[i], index);
	return value;
#else
	uint lanes = LANES, from = FROM;
	return MOVE(oclcc_shuffle, lanes, value, from);
#endif
}

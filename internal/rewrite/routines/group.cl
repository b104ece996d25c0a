// Work-group functions, and the reductions and scans of the sub-groups that oclcc supplies.

#if HAS_logical || HAS_all || HAS_any
#define OPERAND(x) ((x) != 0)
#else
#define OPERAND(x) (x)
#endif

#if IS_FLOAT
#define GREATEST ((T)INFINITY)
#define LEAST (-GREATEST)
#elif IS_SIGNED
#define GREATEST ((T)(LONG_MAX >> (64 - BITS)))
#define LEAST (-GREATEST - 1)
#else
#define GREATEST ((T)ULONG_MAX)
#define LEAST ((T)0)
#endif

// WRAPPING is a type in which sums and products cannot overflow.
#if IS_FLOAT
#define WRAPPING T
#define MINIMUM fmin
#define MAXIMUM fmax
#else
#define WRAPPING typeof((UNSIGNED_T)0 + 0u)
#define MINIMUM min
#define MAXIMUM max
#endif

#if HAS_add
#define COMBINE(a, b) ((WRAPPING)(a) + (WRAPPING)(b))
#define IDENTITY 0
#elif HAS_mul
#define COMBINE(a, b) ((WRAPPING)(a) * (WRAPPING)(b))
#define IDENTITY 1
#elif HAS_min
#define COMBINE(a, b) MINIMUM(a, b)
#define IDENTITY GREATEST
#elif HAS_max
#define COMBINE(a, b) MAXIMUM(a, b)
#define IDENTITY LEAST
#elif HAS_and || HAS_all
#define COMBINE(a, b) ((a) & (b))
#define IDENTITY OPERAND((T)-1)
#elif HAS_or || HAS_any
#define COMBINE(a, b) ((a) | (b))
#define IDENTITY 0
#else
#define COMBINE(a, b) ((a) ^ (b))
#define IDENTITY 0
#endif

// Being volatile keeps accesses in order when the array last held another type. Each routine waits for the array's
// last users before it writes, and not after it reads: that barrier then passes while the operand is being loaded.
#define SLOTS ((volatile local T *)oclcc_scratch)
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)

#if !HAS_broadcast && !HAS_all && !HAS_any && (HAS_sub || SUB_GROUP_SIZE != 1)
// Combines x across each run of `span` lanes in a whole warp.
static T PASTE(NAME, _across)(T x, uint span)
{
	for (uint d = span / 2; d != 0; d /= 2) {
		T other = MOVE(oclcc_shuffle_xor, ALL_LANES, x, d);
		x = COMBINE(x, other);
	}
	return x;
}

// Combines x with that of each lower lane in a whole warp.
static T PASTE(NAME, _below)(T x)
{
	for (uint d = 1; d < WARP; d *= 2) {
		T other = MOVE(oclcc_shuffle_up, ALL_LANES, x, d);
		if (LANE >= d)
			x = COMBINE(other, x);
	}
	return x;
}

// Combines x with that of each lower lane among the members, which are any of the lanes. In each round a lane takes
// the sum of the one that it points to, and then points where that one did.
static T PASTE(NAME, _among)(T x, uint lanes, uint members)
{
	int before = HIGHEST(members & LANES_BELOW);
	for (uint d = 1; d < WARP; d *= 2) {
		T other = MOVE(oclcc_shuffle, lanes, x, before);
		int further = oclcc_shuffle(lanes, before, before);
		if (before >= 0)
			x = COMBINE(other, x), before = further;
	}
	return x;
}

// Gives the result for the caller, from what each member has combined with those below.
static T PASTE(NAME, _result)(T scanned, uint lanes, uint members)
{
#if HAS_inclusive
	return scanned;
#elif HAS_exclusive
	int before = HIGHEST(members & LANES_BELOW);
	T other = MOVE(oclcc_shuffle, lanes, scanned, before);
	return before < 0 ? (T)IDENTITY : other;
#else
	return MOVE(oclcc_shuffle, lanes, scanned, HIGHEST(members));
#endif
}
#define ACROSS PASTE(NAME, _across)
#define BELOW PASTE(NAME, _below)
#define AMONG PASTE(NAME, _among)
#define RESULT_OF PASTE(NAME, _result)
#endif

//: sub_group_*reduce_* sub_group_*scan_??clusive_*
#if HAS_clustered
static T NAME(T value, uint cluster)
{
	uint span = min(cluster, WARP);
#else
static T NAME(T value)
{
	uint span = WARP;
#endif
	T x = OPERAND(value);
#if HAS_non || HAS_clustered
	uint lanes = oclcc_active_lanes();
	if (lanes != ALL_LANES) {
#else
	if (!WHOLE_WARPS) {
		uint lanes = GROUP_LANES;
#endif
		uint members = lanes & FIRST_LANES(span) << (LANE & -span);
		return RESULT_OF(AMONG(x, lanes, members), lanes, members);
	}
#if HAS_reduce
	return ACROSS(x, span);
#else
	return RESULT_OF(BELOW(x), ALL_LANES, ALL_LANES);
#endif
}

//: work_group_broadcast
#if ARGUMENTS == 2
static T NAME(T value, size_t x, local SCRATCH_T *oclcc_scratch)
{
	bool chosen = LOCAL_INDEX == x;
#elif ARGUMENTS == 3
static T NAME(T value, size_t x, size_t y, local SCRATCH_T *oclcc_scratch)
{
	bool chosen = get_local_id(0) == x && get_local_id(1) == y && get_local_id(2) == 0;
#else
static T NAME(T value, size_t x, size_t y, size_t z, local SCRATCH_T *oclcc_scratch)
{
	bool chosen = get_local_id(0) == x && get_local_id(1) == y && get_local_id(2) == z;
#endif
	BARRIER();
	if (chosen)
		SLOTS[0] = value;
	BARRIER();
	return SLOTS[0];
}

//: work_group_all work_group_any
static int NAME(int predicate, local SCRATCH_T *oclcc_scratch)
{
	BARRIER();
	if (LOCAL_INDEX == 0)
		SLOTS[0] = IDENTITY;
	BARRIER();
	uint deciding = oclcc_ballot(GROUP_LANES, OPERAND(predicate) != IDENTITY);
	if (LANE == LOWEST(deciding))
		atomic_xchg(SLOTS, !IDENTITY);
	BARRIER();
	return SLOTS[0];
}

//: work_group_*
#if HAS_inclusive
#define IS_INCLUSIVE 1
#else
#define IS_INCLUSIVE 0
#endif
// How many of the first `count` things a work-item's result takes in, when its own is number `mine`.
#if HAS_reduce
#define WANTED(mine, count) (count)
#else
#define WANTED(mine, count) (mine)
#endif

#if SUB_GROUP_SIZE != 1
// Each warp leaves its total in the array, and then combines those that it needs.
static T PASTE(NAME, _by_warps)(T value, volatile local T *slots)
{
	uint warp = LOCAL_INDEX / WARP, wanted = WANTED(warp, (GROUP_SIZE + WARP - 1) / WARP);
	T before = IDENTITY, own;
	BARRIER();
	if (WHOLE_WARPS) {
#if HAS_reduce
		own = ACROSS(value, WARP);
#else
		own = BELOW(value);
#endif
		if (LANE == WARP - 1)
			slots[warp] = own;
		BARRIER();
		before = ACROSS(LANE < wanted ? slots[LANE] : (T)IDENTITY, WARP);
#if !HAS_reduce
		own = RESULT_OF(own, ALL_LANES, ALL_LANES);
#endif
	} else {
		uint lanes = GROUP_LANES;
		own = AMONG(value, lanes, lanes);
		if (LANE == HIGHEST(lanes))
			slots[warp] = own;
		own = RESULT_OF(own, lanes, lanes);
		BARRIER();
		for (uint i = 0; i < wanted; i++)
			before = COMBINE(before, slots[i]);
	}
#if HAS_reduce
	return before;
#else
	return COMBINE(before, own);
#endif
}
#endif

#if SUB_GROUP_SIZE <= 1
// The group may be of any size, so it goes through the array in batches. A batch is cut into rows: the first
// work-item of each row scans it, and then every work-item adds up the rows that it needs.
#define ROW 16
static T PASTE(NAME, _by_rows)(T value, volatile local T *slots, uint size)
{
	uint id = LOCAL_INDEX, wanted = WANTED(id + IS_INCLUSIVE, size);
	T result = IDENTITY;
	for (uint first = 0; first < size; first += SCRATCH_SLOTS) {
		uint count = min(size - first, (uint)SCRATCH_SLOTS), mine = id - first;
		BARRIER();
		if (mine < count)
			slots[mine] = value;
		BARRIER();
		if (mine < count && mine % ROW == 0) {
			for (uint i = mine + 1; i < min(mine + ROW, count); i++)
				slots[i] = COMBINE(slots[i - 1], slots[i]);
		}
		BARRIER();
		uint end = min(sub_sat(wanted, first), count);
		for (uint row = 0; row < end; row += ROW)
			result = COMBINE(result, slots[min(row + ROW, end) - 1]);
	}
	return result;
}
#endif

#define BY_SUB_GROUPS (OWN_SUB_GROUPS && (HAS_add || HAS_min || HAS_max))
#if BY_SUB_GROUPS
#if HAS_add
#define IN_SUB_GROUP(kind) sub_group_##kind##_add
#elif HAS_min
#define IN_SUB_GROUP(kind) sub_group_##kind##_min
#else
#define IN_SUB_GROUP(kind) sub_group_##kind##_max
#endif

// The same as for warps, with the driver's sub-groups. They must be whole, so that all round a sum alike.
static T PASTE(NAME, _by_sub_groups)(T value, volatile local T *slots)
{
	uint mine = get_sub_group_id(), wanted = min(WANTED(mine, get_num_sub_groups()), (uint)SCRATCH_SLOTS);
	T before = IDENTITY, total = IN_SUB_GROUP(reduce)(value);
	BARRIER();
	if (get_sub_group_local_id() == 0 && mine < SCRATCH_SLOTS)
		slots[mine] = total;
	BARRIER();
	for (uint i = get_sub_group_local_id(); i < wanted; i += get_max_sub_group_size())
		before = COMBINE(before, slots[i]);
	before = IN_SUB_GROUP(reduce)(before);
#if HAS_reduce
	return before;
#elif HAS_inclusive
	return COMBINE(before, IN_SUB_GROUP(scan_inclusive)(value));
#else
	return COMBINE(before, IN_SUB_GROUP(scan_exclusive)(value));
#endif
}
#endif

static T NAME(T value, local SCRATCH_T *oclcc_scratch)
{
#if BY_SUB_GROUPS
	uint count = get_num_sub_groups();
	bool suits = count <= SCRATCH_SLOTS && count * get_max_sub_group_size() == GROUP_SIZE;
#if !HAS_reduce
	// In more than one dimension a sub-group need not be a run of work-items.
	suits = suits && get_local_size(0) == GROUP_SIZE;
#endif
	// Both run, since PoCL's time to build doubles with each barrier under a condition.
	T quick = PASTE(NAME, _by_sub_groups)(value, SLOTS), slow = PASTE(NAME, _by_rows)(value, SLOTS, suits ? 0 : GROUP_SIZE);
	return suits ? quick : slow;
#elif SUB_GROUP_SIZE == 0
	return WARP > 1 ? PASTE(NAME, _by_warps)(OPERAND(value), SLOTS) : PASTE(NAME, _by_rows)(OPERAND(value), SLOTS, GROUP_SIZE);
#elif SUB_GROUP_SIZE == 1
	return PASTE(NAME, _by_rows)(OPERAND(value), SLOTS, GROUP_SIZE);
#else
	return PASTE(NAME, _by_warps)(OPERAND(value), SLOTS);
#endif
}

// Work-group and sub-group functions. A sub-group is one work-item.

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
#define LEAST 0
#endif

// WRAPPING is a type in which sums and products cannot overflow.
#if IS_FLOAT
#define WRAPPING T
#define MINIMUM fmin
#define MAXIMUM fmax
#else
#define WRAPPING UNSIGNED_T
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

// Being volatile keeps accesses in order when the array last held another type.
#define SLOTS ((volatile local T *)oclcc_scratch)

//: work_group_broadcast
#if ARGUMENTS == 2
static T NAME(T value, size_t x, local ulong *oclcc_scratch)
{
	bool chosen = get_local_linear_id() == x;
#elif ARGUMENTS == 3
static T NAME(T value, size_t x, size_t y, local ulong *oclcc_scratch)
{
	bool chosen = get_local_id(0) == x && get_local_id(1) == y && get_local_id(2) == 0;
#else
static T NAME(T value, size_t x, size_t y, size_t z, local ulong *oclcc_scratch)
{
	bool chosen = get_local_id(0) == x && get_local_id(1) == y && get_local_id(2) == z;
#endif
	if (chosen)
		SLOTS[0] = value;
	barrier(CLK_LOCAL_MEM_FENCE);
	T result = SLOTS[0];
	barrier(CLK_LOCAL_MEM_FENCE);
	return result;
}

//: work_group_all work_group_any
static int NAME(int predicate, local ulong *oclcc_scratch)
{
	if (get_local_linear_id() == 0)
		SLOTS[0] = IDENTITY;
	barrier(CLK_LOCAL_MEM_FENCE);
	if (OPERAND(predicate) != IDENTITY)
		atomic_xchg(SLOTS, !IDENTITY);
	barrier(CLK_LOCAL_MEM_FENCE);
	int result = SLOTS[0];
	barrier(CLK_LOCAL_MEM_FENCE);
	return result;
}

//: work_group_*
// The group may be of any size, so it goes through the array in batches. A batch is cut into rows: the first
// work-item of each row scans it, and then every work-item adds up the rows that it needs.
#define ROW 16
static T NAME(T value, local ulong *oclcc_scratch)
{
	volatile local T *slots = SLOTS;
	uint id = get_local_linear_id(), size = get_local_size(0) * get_local_size(1) * get_local_size(2);
#if HAS_exclusive
	uint wanted = id;
#elif HAS_inclusive
	uint wanted = id + 1;
#else
	uint wanted = size;
#endif
	T result = IDENTITY;
	for (uint first = 0; first < size; first += SCRATCH_SLOTS) {
		uint count = min(size - first, (uint)SCRATCH_SLOTS), mine = id - first;
		if (mine < count)
			slots[mine] = OPERAND(value);
		barrier(CLK_LOCAL_MEM_FENCE);
		if (mine < count && mine % ROW == 0) {
			for (uint i = mine + 1; i < min(mine + ROW, count); i++)
				slots[i] = COMBINE(slots[i - 1], slots[i]);
		}
		barrier(CLK_LOCAL_MEM_FENCE);
		uint end = min(sub_sat(wanted, first), count);
		for (uint row = 0; row < end; row += ROW)
			result = COMBINE(result, slots[min(row + ROW, end) - 1]);
		barrier(CLK_LOCAL_MEM_FENCE);
	}
	return result;
}

//: sub_group_ballot
static uint4 NAME(int predicate) { return (uint4)(predicate != 0, 0, 0, 0); }

//: sub_group_ballot_bit_extract
static int NAME(uint4 ballot, uint index)
{
	uint words[4] = {ballot.x, ballot.y, ballot.z, ballot.w};
	return words[index / 32 % 4] >> index & 1;
}

//: sub_group_ballot_* sub_group_inverse_ballot
static RESULT NAME(uint4 ballot) { return ballot.x & 1; }

//: sub_group_non_uniform_all_equal
static int NAME(void) { return 1; }

//: sub_group_*scan_exclusive_*
static T NAME(void) { return IDENTITY; }

//: sub_group_*
static T NAME(T value) { return OPERAND(value); }

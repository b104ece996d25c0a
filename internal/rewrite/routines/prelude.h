// What every routine may use. README.md lists the macros that come before it.

#define PASTE_(a, b) a##b
#define PASTE(a, b) PASTE_(a, b)

// Orders a work-item's accesses to global memory for the whole device.
#if PORTABLE
void oclcc_device_fence(void);
#elif DEVICE_FENCES
#define oclcc_device_fence() atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device)
#else
#define oclcc_device_fence() mem_fence(CLK_GLOBAL_MEM_FENCE)
#endif

// The sub-groups that oclcc supplies are warps: WARP work-items with consecutive local ids, or fewer in a group's last.
// A set of lanes has a bit for each, and every lane in it must make the call. The printer's primitives.cl has the rest.
#if SUB_GROUP_SIZE == 1
#define oclcc_active_lanes() 1u
#define oclcc_ballot(lanes, predicate) ((uint)((predicate) != 0))
#define oclcc_shuffle(lanes, value, from) (value)
#define oclcc_shuffle_xor(lanes, value, mask) (value)
#define oclcc_shuffle_up(lanes, value, delta) (value)
#define oclcc_meet(lanes) ((void)0)
#else
uint oclcc_warp_size(void);
uint oclcc_active_lanes(void);
uint oclcc_ballot(uint lanes, int predicate);
uint oclcc_shuffle(uint lanes, uint value, uint from);
uint oclcc_shuffle_xor(uint lanes, uint value, uint mask);
uint oclcc_shuffle_up(uint lanes, uint value, uint delta);
void oclcc_meet(uint lanes);
#endif

#define GROUP_SIZE ((uint)get_local_size(0) * (uint)get_local_size(1) * (uint)get_local_size(2))
#define LOCAL_INDEX ((uint)get_local_linear_id())

#if SUB_GROUP_SIZE == 0
#define WARP oclcc_warp_size()
#else
#define WARP ((uint)SUB_GROUP_SIZE)
#endif
#define FIRST_LANES(count) (~0u >> (32 - (count)))
#define ALL_LANES FIRST_LANES(WARP)

// GROUP_LANES are those of the caller's sub-group. Drivers make the best code for a set that they know, and for
// branches that a whole work-group takes, so the fast paths ask for WHOLE_WARPS.
#if SUB_GROUP_SIZE == 1
#define LANE 0u
#define WHOLE_WARPS 1
#define GROUP_LANES 1u
#else
#define LANE get_sub_group_local_id()
#define WHOLE_WARPS (GROUP_SIZE % WARP == 0)
#define GROUP_LANES FIRST_LANES(get_sub_group_size())
#endif
#define LANES_BELOW ((1u << LANE) - 1)
#define LOWEST(lanes) (31 - (int)clz((lanes) & -(lanes)))
#define HIGHEST(lanes) (31 - (int)clz(lanes))

// Applies a shuffle to a value of the scalar type T.
#if BITS == 64
#define MOVE(shuffle, lanes, v, from) PASTE(as_, T)((uint2)(shuffle(lanes, as_uint2(v).x, from), shuffle(lanes, as_uint2(v).y, from)))
#else
#define MOVE(shuffle, lanes, v, from) PASTE(as_, T)((UNSIGNED_T)shuffle(lanes, (uint)PASTE(as_, UNSIGNED_T)(v), from))
#endif


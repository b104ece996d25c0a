// On these GPUs source can hold PTX.
#if defined(__NV_CL_C_VERSION) || defined(cl_nv_pragma_unroll) || defined(__NVPTX__)
#define OCLCC_PTX
#endif

//: oclcc_device_fence
// On GPUs mem_fence orders memory only for the work-group.
static void oclcc_device_fence(void)
{
#if defined(OCLCC_PTX)
	__asm__ volatile("membar.gl;" ::: "memory");
#elif defined(__AMDGCN__)
	__builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");
#else
	mem_fence(CLK_GLOBAL_MEM_FENCE);
#endif
}

//: oclcc_warp_size
// Being a constant, it keeps the code for the other size from the compiler's later stages.
#ifdef OCLCC_PTX
#define oclcc_warp_size() $WARPu
#else
#define oclcc_warp_size() 1u
#endif

//: oclcc_active_lanes
static inline __attribute__((always_inline)) uint oclcc_active_lanes(void)
{
	uint lanes = 1;
#ifdef OCLCC_PTX
	__asm__ volatile("activemask.b32 %0;" : "=r"(lanes));
#endif
	return lanes;
}

//: oclcc_ballot
static uint oclcc_ballot(uint lanes, int predicate)
{
	uint votes = predicate != 0;
#ifdef OCLCC_PTX
	__asm__ volatile("{ .reg .pred vote; setp.ne.s32 vote, %1, 0; vote.sync.ballot.b32 %0, vote, %2; }" : "=r"(votes) : "r"(predicate), "r"(lanes));
#endif
	return votes;
}

//: oclcc_shuffle
static uint oclcc_shuffle(uint lanes, uint value, uint from)
{
#ifdef OCLCC_PTX
	__asm__ volatile("shfl.sync.idx.b32 %0, %1, %2, 31, %3;" : "=r"(value) : "r"(value), "r"(from), "r"(lanes));
#endif
	return value;
}

//: oclcc_shuffle_xor
static uint oclcc_shuffle_xor(uint lanes, uint value, uint mask)
{
#ifdef OCLCC_PTX
	__asm__ volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, %3;" : "=r"(value) : "r"(value), "r"(mask), "r"(lanes));
#endif
	return value;
}

//: oclcc_shuffle_up
static uint oclcc_shuffle_up(uint lanes, uint value, uint delta)
{
#ifdef OCLCC_PTX
	__asm__ volatile("shfl.sync.up.b32 %0, %1, %2, 0, %3;" : "=r"(value) : "r"(value), "r"(delta), "r"(lanes));
#endif
	return value;
}

//: oclcc_meet
// Waits for the lanes, and orders their accesses to memory.
static void oclcc_meet(uint lanes)
{
#ifdef OCLCC_PTX
	__asm__ volatile("bar.warp.sync %0;" :: "r"(lanes) : "memory");
#endif
}

//: oclcc_memory_order
static memory_order oclcc_memory_order(int order)
{
	return order == 0 ? memory_order_relaxed : order == 2 ? memory_order_acquire : order == 3 ? memory_order_release :
		order == 4 ? memory_order_acq_rel : memory_order_seq_cst;
}

//: oclcc_memory_scope
// A sub-group's scope, which not every driver has, widens to the work-group's.
static memory_scope oclcc_memory_scope(int scope)
{
#if __OPENCL_C_VERSION__ == 200 || defined(__opencl_c_atomic_scope_all_devices)
	if (scope == 3)
		return memory_scope_all_svm_devices;
#endif
	return scope == 0 ? memory_scope_work_item : scope == 2 ? memory_scope_device : memory_scope_work_group;
}

// Queries, barriers and fences. A sub-group is one work-item.

#define GROUP_SIZE (get_local_size(0) * get_local_size(1) * get_local_size(2))
#define GLOBAL_INDEX(d) (get_global_id(d) - get_global_offset(d))
#define IS_WIDE(scope) ((scope) == memory_scope_device || (scope) == memory_scope_all_svm_devices)
// Images are in global memory, and 1.2 has no flag for them.
#define FLAGS_IN_12(flags) ((flags) & CLK_IMAGE_MEM_FENCE ? CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE : (flags))

//: get_global_linear_id
static size_t NAME(void)
{
	return (GLOBAL_INDEX(2) * get_global_size(1) + GLOBAL_INDEX(1)) * get_global_size(0) + GLOBAL_INDEX(0);
}

//: get_local_linear_id get_sub_group_id
static RESULT NAME(void)
{
	return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

//: get_num_sub_groups get_enqueued_num_sub_groups
static uint NAME(void) { return GROUP_SIZE; }

//: get_sub_group_size get_max_sub_group_size sub_group_elect
static RESULT NAME(void) { return 1; }

//: get_sub_group_local_id get_sub_group_[gl]t_mask sub_group_ballot_exclusive_scan sub_group_ballot_find_?sb
static RESULT NAME(void) { return 0; }

//: get_sub_group_*_mask
static uint4 NAME(void) { return (uint4)(1, 0, 0, 0); }

//: atomic_work_item_fence
static void NAME(uint flags, int order, int scope)
{
	if (order == memory_order_relaxed || scope == memory_scope_work_item || scope == memory_scope_sub_group)
		return;
	if (IS_WIDE(scope) && flags & (CLK_GLOBAL_MEM_FENCE | CLK_IMAGE_MEM_FENCE)) {
		oclcc_device_fence();
		if (flags & CLK_LOCAL_MEM_FENCE)
			mem_fence(CLK_LOCAL_MEM_FENCE);
	} else {
		mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
	}
}

//: work_group_barrier
static void NAME(uint flags, int scope)
{
	if (IS_WIDE(scope))
		atomic_work_item_fence(flags, memory_order_release, scope);
	barrier(FLAGS_IN_12(flags));
	if (IS_WIDE(scope))
		atomic_work_item_fence(flags, memory_order_acquire, scope);
}

//: sub_group_barrier
#if ARGUMENTS == 2
static void NAME(uint flags, int scope) { atomic_work_item_fence(flags, memory_order_acq_rel, scope); }
#else
static void NAME(void) {}
#endif

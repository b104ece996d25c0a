// Queries, barriers and fences of OpenCL C 2.0.

#define GLOBAL_INDEX(d) (get_global_id(d) - get_global_offset(d))
#define IS_WIDE(scope) ((scope) == memory_scope_device || (scope) == memory_scope_all_svm_devices)

//: get_global_linear_id
static size_t NAME(void)
{
	return (GLOBAL_INDEX(2) * get_global_size(1) + GLOBAL_INDEX(1)) * get_global_size(0) + GLOBAL_INDEX(0);
}

//: get_local_linear_id
static size_t NAME(void)
{
	return ((uint)get_local_id(2) * (uint)get_local_size(1) + (uint)get_local_id(1)) * (uint)get_local_size(0) + (uint)get_local_id(0);
}

//: atomic_work_item_fence
static void NAME(uint flags, int order, int scope)
{
#if OWN_IMAGE_FENCES
	if (flags & CLK_IMAGE_MEM_FENCE)
		atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_group);
#endif
	if (order == memory_order_relaxed || scope == memory_scope_work_item)
		return;
#if !OWN_SUB_GROUPS && SUB_GROUP_SIZE == 1
	if (scope == memory_scope_sub_group)
		return;
#endif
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
	barrier(flags);
	if (IS_WIDE(scope))
		atomic_work_item_fence(flags, memory_order_acquire, scope);
}

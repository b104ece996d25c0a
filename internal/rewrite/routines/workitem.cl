// Queries, barriers and fences of OpenCL C 2.0.

#define GLOBAL_INDEX(d) (get_global_id(d) - get_global_offset(d))
#define IS_WIDE(scope) ((scope) == memory_scope_device || (scope) == memory_scope_all_svm_devices)
// Images are in global memory, and 1.2 has no flag for them.
#define FLAGS_IN_12(flags) ((flags) & CLK_IMAGE_MEM_FENCE ? CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE : (flags))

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
	if (order == memory_order_relaxed || scope == memory_scope_work_item || (scope == memory_scope_sub_group && !OWN_SUB_GROUPS && WARP == 1))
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

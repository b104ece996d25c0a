// Lets one lane of a sub-group act for all. In a driver's own sub-groups the lanes meet in a broadcast, since Intel's
// CPU runtime takes sub_group_barrier for a work-group's barrier unless the host builds the module with -cl-std.

// Waits for every lane, and then is true in one of them.
static bool pipe_lane_leads(void) {
  uint lane = get_sub_group_local_id();
#if OWN_SUB_GROUPS
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_sub_group);
  return sub_group_broadcast(lane, 0) == lane;
#else
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
  return lane == 0;
#endif
}

// Gives every lane the leader's value.
static ulong pipe_share(ulong value) {
  value = sub_group_broadcast(value, 0);
#if OWN_SUB_GROUPS
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_sub_group);
#else
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
#endif
  return value;
}

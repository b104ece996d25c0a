// Sub-group reservations on native pipes. Intel's CPU runtime has pipes and sub-groups, but fails to link
// the instructions that join them, so one lane reserves and commits for the rest. The id travels in a
// broadcast, which unlike a slot in local memory needs no bound on the number of sub-groups.

// Stands for the caller's packet type.
typedef struct oclcc_packet { char unused; } packet;

#define SUB_GROUP_ROUTINES(SIDE)                                                                          \
  static reserve_id_t pipe_sub_group_reserve_##SIDE##_pipe(SIDE##_only pipe packet p, uint count) {       \
    ulong bits = 0;                                                                                       \
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);                                                              \
    if (get_sub_group_local_id() == 0) *(private reserve_id_t *)&bits = reserve_##SIDE##_pipe(p, count);  \
    bits = sub_group_broadcast(bits, 0);                                                                  \
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);                                                              \
    return *(private reserve_id_t *)&bits;                                                                \
  }                                                                                                       \
  static void pipe_sub_group_commit_##SIDE##_pipe(SIDE##_only pipe packet p, reserve_id_t id) {           \
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);                                                              \
    if (get_sub_group_local_id() == 0) commit_##SIDE##_pipe(p, id);                                       \
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);                                                              \
  }

SUB_GROUP_ROUTINES(read)
SUB_GROUP_ROUTINES(write)

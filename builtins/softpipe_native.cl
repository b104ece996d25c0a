// Sub-group reservations on native pipes; softpipe_lanes.cl comes first. Intel's CPU runtime has pipes and
// sub-groups, but fails to link the instructions that join them, so one lane reserves and commits for the rest.
// The id travels as bits, since slots in local memory would need a bound on the number of sub-groups.

// Stands for the caller's packet type.
typedef struct oclcc_packet { char unused; } packet;

#define SUB_GROUP_ROUTINES(SIDE)                                                                    \
  static reserve_id_t pipe_sub_group_reserve_##SIDE##_pipe(SIDE##_only pipe packet p, uint count) { \
    ulong bits = 0;                                                                                 \
    if (pipe_lane_leads()) *(private reserve_id_t *)&bits = reserve_##SIDE##_pipe(p, count);        \
    bits = pipe_share(bits);                                                                        \
    return *(private reserve_id_t *)&bits;                                                          \
  }                                                                                                 \
  static void pipe_sub_group_commit_##SIDE##_pipe(SIDE##_only pipe packet p, reserve_id_t id) {     \
    if (pipe_lane_leads()) commit_##SIDE##_pipe(p, id);                                             \
  }

SUB_GROUP_ROUTINES(read)
SUB_GROUP_ROUTINES(write)

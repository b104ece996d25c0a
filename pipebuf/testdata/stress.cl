// Writers and readers of every scope. An agent is the work-item, sub-group or work-group that makes a
// reservation, and is known by the global id of its first work-item. Every loop is bounded.

typedef struct { uint source, sequence, check; } packet;

typedef struct {
  uint batch; // packets in a reservation
  uint mixed; // or any number up to that
  uint quota; // packets to move for each work-item of an agent
  uint spins; // further attempts, for when the other side is running
} plan;

typedef struct { uint moved, failed; } outcome;

static packet make(uint source, uint sequence) {
  return (packet){source, sequence, source * 0x9e3779b1u ^ ~sequence * 0x85ebca6bu};
}

static uint batch_size(plan how, uint agent, uint attempt) {
  return how.mixed ? 1 + (make(agent, attempt).check >> 8) % how.batch : how.batch;
}

#define KERNELS(NAME, SCOPE, LANE, LANES)                                                                   \
  kernel void write_##NAME(write_only pipe packet p, plan how, global outcome *did, global uint *sent) {    \
    uint agent = get_global_id(0) - LANE, room = how.quota * LANES, first = sent[agent];                    \
    outcome o = {0, 0};                                                                                     \
    for (uint attempt = room / how.batch + how.spins; attempt > 0; attempt--) {                             \
      uint n = batch_size(how, agent, attempt);                                                             \
      if (o.moved + n > room) break;                                                                        \
      reserve_id_t id = SCOPE##reserve_write_pipe(p, n);                                                    \
      if (is_valid_reserve_id(id)) {                                                                        \
        for (uint i = LANE; i < n; i += LANES) {                                                            \
          packet next = make(agent, first + o.moved + i);                                                   \
          write_pipe(p, id, i, &next);                                                                      \
        }                                                                                                   \
        SCOPE##commit_write_pipe(p, id);                                                                    \
        o.moved += n;                                                                                       \
      } else {                                                                                              \
        o.failed++;                                                                                         \
      }                                                                                                     \
    }                                                                                                       \
    did[get_global_id(0)] = LANE == 0 ? o : (outcome){0, 0};                                                \
  }                                                                                                         \
  kernel void read_##NAME(read_only pipe packet p, plan how, global outcome *did, global packet *log) {     \
    uint agent = get_global_id(0) - LANE, room = how.quota * LANES;                                         \
    outcome o = {0, 0};                                                                                     \
    for (uint attempt = room / how.batch + how.spins; attempt > 0; attempt--) {                             \
      uint n = batch_size(how, agent, attempt);                                                             \
      if (o.moved + n > room) break;                                                                        \
      reserve_id_t id = SCOPE##reserve_read_pipe(p, n);                                                     \
      if (is_valid_reserve_id(id)) {                                                                        \
        for (uint i = LANE; i < n; i += LANES) read_pipe(p, id, i, &log[agent * how.quota + o.moved + i]);  \
        SCOPE##commit_read_pipe(p, id);                                                                     \
        o.moved += n;                                                                                       \
      } else {                                                                                              \
        o.failed++;                                                                                         \
      }                                                                                                     \
    }                                                                                                       \
    did[get_global_id(0)] = LANE == 0 ? o : (outcome){0, 0};                                                \
  }

KERNELS(item, , 0, 1)
KERNELS(sub_group, sub_group_, get_sub_group_local_id(), get_sub_group_size())
KERNELS(work_group, work_group_, get_local_id(0), get_local_size(0))

kernel void count(read_only pipe packet p, global uint *packets) { *packets = get_pipe_num_packets(p); }

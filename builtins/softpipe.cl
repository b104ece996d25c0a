// Pipes on a plain buffer; docs/pipes.md explains the algorithm, and package pipebuf makes the buffer.
// A builtin becomes a call of pipe_ROUTINE, which is also given any parameter named side or shared.
// A reserve id is a ulong: the number of packets above the first one's slot, or 0 if it is not valid.
//
// The prelude of internal/rewrite/routines comes first. WORK_GROUPS, SUB_GROUPS: their routines are needed, and
// for the second, softpipe_lanes.cl comes first too.

// Stands for the caller's packet type, and where it has no address space, for that of the caller's pointer.
typedef struct oclcc_packet { char unused; } packet;

// What the writers, or the readers, read often and change seldom.
typedef struct pipe_hints {
  uint origin;  // a recent ticket that has slot 0
  uint horizon; // a recent ticket
  uint gap[62];
  uint plenty; // whether credit was far from zero then; apart, since a GPU's loads of one line queue
  uint rest[63];
} pipe_hints;

typedef struct pipe_buffer {
  uint magic, version, packet_size, capacity, slots, atomics_fence, spacing;
  uint gap[249];
  pipe_hints hints[2];
  uint counters[2048];
} pipe_buffer;

#define WRITER 0
#define READER 1

// Each side's counters, in packets.
#define CREDIT 0    // that may still be reserved; below zero it counts as zero
#define TICKET 1    // ever reserved
#define DONE 2      // ever committed
#define PUBLISHED 3 // ever credited to the other side

// horizon and plenty are renewed once in this many packets.
#define STRIDE 65536u
// The most that a work-item subtracts from credit on trust.
#define SMALL 2048

// FRESH and REPLACE go to the memory that all work-groups share. LOAD and STORE may stop at a group's own cache,
// so they serve only where any earlier value is safe too.
#define FRESH(word) atomic_load_explicit((volatile global atomic_uint *)&word, memory_order_relaxed)
#define REPLACE(word, value) atomic_store_explicit((volatile global atomic_uint *)&word, value, memory_order_relaxed)
#if OWN_ATOMICS
#define LOAD FRESH
#define STORE REPLACE
#else
#define LOAD(word) (word)
#define STORE(word, value) (word = value)
#endif

// The host may know that atomics order memory by themselves. Portable source is for GPUs, where asking takes time.
static void pipe_fence(global pipe_buffer *p) {
  if (PORTABLE || !p->atomics_fence) atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device);
}

static volatile global uint *pipe_counter(global pipe_buffer *p, int side, uint which) {
  return p->counters + (4 * side + which) * p->spacing;
}

// Adds to a side's credit. What an overdraft swallows is added again once that is cleared.
static void pipe_give(volatile global uint *credit, int count) {
  for (;;) {
    int had = atomic_add(credit, count);
    if (had >= 0) return;
    count = min(count, -had);
    atomic_max((volatile global int *)credit, 0);
  }
}

// Takes as much credit as there is, from least to count, and gives what there was: less than least means that none was
// taken. Up to `small` packets are subtracted on trust, since all who can do so at once cannot overflow the counter.
static int pipe_take(volatile global uint *credit, volatile global pipe_hints *hints, int least, int count, int small) {
  int had;
  if (count > small) {
    for (had = FRESH(*credit); had >= count;) {
      int seen = atomic_cmpxchg(credit, had, had - count);
      if (seen == had) break;
      had = seen;
    }
    return had;
  }
  // A look first keeps a request that cannot fit out of the way of those that can.
  if (!LOAD(hints->plenty) && (int)LOAD(*credit) < least && (had = FRESH(*credit)) < least) return had;
  had = atomic_sub(credit, count);
  if (had < count) STORE(hints->plenty, 0);
  if (had < least && had > 0) pipe_give(credit, had);
  return had;
}

static ulong pipe_claim(global pipe_buffer *p, uint least, uint count, int side, int small) {
  volatile global pipe_hints *hints = &p->hints[side];
  volatile global uint *ticket = pipe_counter(p, side, TICKET);
  uint slots = p->slots;
  if ((int)count <= 0) return 0;
  int had = pipe_take(pipe_counter(p, side, CREDIT), hints, least, count, small);
  if (had < (int)least) return 0;
  count = min(count, (uint)had);

  uint start = atomic_add(ticket, count), end = start + count;
  uint slot = start - LOAD(hints->origin);
  if ((start ^ end) >= STRIDE) {
    STORE(hints->horizon, end);
    STORE(hints->plenty, had - count >= 4 * STRIDE);
  }
  // A writer needs no fence, as no device stores a packet before it knows that the reservation succeeded.
  if (side == READER || slot >= slots) pipe_fence(p);
  if (slot >= slots) {
    // Only a reservation that ends a lap moves the origin, so it is at most one lap behind or ahead.
    slot = start - FRESH(hints->origin);
    if (slot >= slots) slot += slot - slots < slots ? -slots : slots;
  }
  if (count >= slots - slot) REPLACE(hints->origin, start - slot + slots);
  return (ulong)count << 32 | slot;
}

static ulong pipe_reserve(global pipe_buffer *p, uint count, int side) { return pipe_claim(p, count, count, side, SMALL); }

static void pipe_commit(global pipe_buffer *p, ulong id, int side) {
  volatile global pipe_hints *hints = &p->hints[side];
  volatile global uint *ticket = pipe_counter(p, side, TICKET), *committed = pipe_counter(p, side, DONE);
  uint count = id >> 32, slots = p->slots;
  if (count == 0) return;
  pipe_fence(p);
  uint done = atomic_add(committed, count) + count;
  // Any ticket beyond done means that another commit is to come, and will publish these packets too.
  if (LOAD(hints->horizon) - done - 1 < slots || LOAD(*ticket) - done - 1 < slots) return;
  pipe_fence(p);
  for (uint from = done - count; FRESH(*ticket) == done;) {
    uint seen = atomic_cmpxchg(pipe_counter(p, side, PUBLISHED), from, done);
    if (seen == from) {
      pipe_give(pipe_counter(p, !side, CREDIT), done - from);
      return;
    }
    from = seen;
  }
}

static bool pipe_is_valid(ulong id) { return id != 0; }

static uint pipe_max_packets(global pipe_buffer *p) { return p->capacity; }

static uint pipe_num_packets(global pipe_buffer *p) { return max((int)FRESH(*pipe_counter(p, READER, CREDIT)), 0); }

static size_t pipe_slot(global pipe_buffer *p, ulong id, uint index) {
  uint slot = (uint)id + index;
  return slot < p->slots ? slot : slot - p->slots;
}

static int pipe_write_reserved(global pipe_buffer *p, ulong id, uint index, packet *from) {
  if (index >= (uint)(id >> 32)) return -1;
  ((global packet *)(p + 1))[pipe_slot(p, id, index)] = *from;
  return 0;
}

static int pipe_read_reserved(global pipe_buffer *p, ulong id, uint index, packet *to) {
  if (index >= (uint)(id >> 32)) return -1;
  *to = ((global packet *)(p + 1))[pipe_slot(p, id, index)];
  return 0;
}

static ulong pipe_from_leader(uint lanes, ulong value) {
  return upsample(oclcc_shuffle(lanes, (uint)(value >> 32), LOWEST(lanes)), oclcc_shuffle(lanes, (uint)value, LOWEST(lanes)));
}

// The lanes of a warp that come with one packet each share a reservation, of which the lowest get what there is.
// These are the caller's peers: all the lanes that are here, unless they have different pipes.
static uint pipe_peers(global pipe_buffer *p) {
  uint lanes = oclcc_active_lanes();
  ulong first = pipe_from_leader(lanes, (ulong)p);
  return oclcc_ballot(lanes, first != (ulong)p) ? 1u << LANE : lanes;
}

#define RANK(peers) (WARP == 1 ? 0 : popcount(peers & LANES_BELOW))

static ulong pipe_reserve_each(global pipe_buffer *p, uint peers, int side) {
  ulong id = RANK(peers) == 0 ? pipe_claim(p, 1, popcount(peers), side, SMALL) : 0;
  oclcc_meet(peers);
  return pipe_from_leader(peers, id);
}

static void pipe_commit_each(global pipe_buffer *p, uint peers, ulong id, int side) {
  oclcc_meet(peers);
  if (RANK(peers) == 0) pipe_commit(p, id, side);
  oclcc_meet(peers);
}

static int pipe_write(global pipe_buffer *p, packet *from) {
  uint peers = WARP == 1 ? 1 : pipe_peers(p);
  ulong id = pipe_reserve_each(p, peers, WRITER);
  int status = pipe_write_reserved(p, id, RANK(peers), from);
  pipe_commit_each(p, peers, id, WRITER);
  return status;
}

static int pipe_read(global pipe_buffer *p, packet *to) {
  uint peers = WARP == 1 ? 1 : pipe_peers(p);
  ulong id = pipe_reserve_each(p, peers, READER);
  int status = pipe_read_reserved(p, id, RANK(peers), to);
  pipe_commit_each(p, peers, id, READER);
  return status;
}

#if WORK_GROUPS
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

static bool pipe_leads(void) { return (get_local_id(0) | get_local_id(1) | get_local_id(2)) == 0; }

static ulong pipe_group_reserve(global pipe_buffer *p, uint count, int side, local ulong *shared) {
  BARRIER();
  if (pipe_leads()) *shared = pipe_claim(p, count, count, side, 65536);
  BARRIER();
  return *(volatile local ulong *)shared; // PoCL 7 may repeat a plain load after a later barrier
}

static void pipe_group_commit(global pipe_buffer *p, ulong id, int side) {
  BARRIER();
  if (pipe_leads()) pipe_commit(p, id, side);
  BARRIER(); // without it, PoCL has every work-item follow the leader
}
#endif

#if SUB_GROUPS
static ulong pipe_sub_group_reserve(global pipe_buffer *p, uint count, int side) {
  return pipe_share(pipe_lane_leads() ? pipe_reserve(p, count, side) : 0);
}

static void pipe_sub_group_commit(global pipe_buffer *p, ulong id, int side) {
  if (pipe_lane_leads()) pipe_commit(p, id, side);
}
#endif

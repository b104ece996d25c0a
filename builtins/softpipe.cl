// Pipes on a plain buffer; docs/pipes.md explains the algorithm, and package pipebuf makes the buffer.
// A builtin becomes a call of pipe_ROUTINE, which is also given any parameter named side or shared.
// A reserve id is a ulong: the number of packets above the first one's slot, or 0 if it is not valid.
//
// PORTABLE: the output is OpenCL C 1.2. WORK_GROUPS, SUB_GROUPS: their routines are needed, and
// for the second, softpipe_lanes.cl comes first.

// Stands for the caller's packet type, and where it has no address space, for that of the caller's pointer.
typedef struct oclcc_packet { char unused; } packet;

// The writers' or the readers' counters. A GPU serves one atomic at a time in each kilobyte.
typedef struct pipe_side {
  int credit;     // packets that may still be reserved; below zero it counts as zero
  uint gap1[255];
  uint ticket;    // packets ever reserved
  uint gap2[255];
  uint done;      // packets ever committed
  uint published; // packets ever credited to the other side
  uint gap3[254];
  uint origin;    // a recent ticket that has slot 0
  uint horizon;   // a recent ticket
  uint plenty;    // whether credit was far from zero then
  uint gap4[253];
} pipe_side;

typedef struct pipe_buffer {
  uint magic, version, packet_size, capacity, slots, atomics_fence;
  uint gap[250];
  pipe_side sides[2];
} pipe_buffer;

#define WRITER 0
#define READER 1

// horizon and plenty are renewed once in this many packets.
#define STRIDE 65536u

#if PORTABLE
#define LOAD(word) (word)
#define STORE(word, value) (word = value)
#else
#define LOAD(word) atomic_load_explicit((volatile global atomic_uint *)&word, memory_order_relaxed)
#define STORE(word, value) atomic_store_explicit((volatile global atomic_uint *)&word, value, memory_order_relaxed)
#endif

// The host may know that atomics order memory by themselves. Portable source is for GPUs, where asking takes time.
static void pipe_fence(global pipe_buffer *p) {
  if (PORTABLE || !p->atomics_fence) atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device);
}

// Adds to a side's credit. What an overdraft swallows is added again once that is cleared.
static void pipe_give(volatile global pipe_side *s, int count) {
  for (;;) {
    int had = atomic_add(&s->credit, count);
    if (had >= 0) return;
    count = min(count, -had);
    atomic_max(&s->credit, 0);
  }
}

// Takes credit, and gives what there was: less than count means that none was taken. Up to `small` packets
// are subtracted on trust, since all who can do so at once cannot overflow the counter.
static int pipe_take(volatile global pipe_side *s, int count, int small) {
  int had;
  if (count > small) {
    for (had = LOAD(s->credit); had >= count;) {
      int seen = atomic_cmpxchg(&s->credit, had, had - count);
      if (seen == had) break;
      had = seen;
    }
    return had;
  }
  // A look first keeps a request that cannot fit out of the way of those that can.
  if (!LOAD(s->plenty) && (had = LOAD(s->credit)) < count) return had;
  had = atomic_sub(&s->credit, count);
  if (had < count) {
    STORE(s->plenty, 0);
    if (had > 0) pipe_give(s, had);
  }
  return had;
}

static ulong pipe_claim(global pipe_buffer *p, uint count, int side, int small) {
  volatile global pipe_side *s = &p->sides[side];
  uint slots = p->slots;
  if ((int)count <= 0) return 0;
  int had = pipe_take(s, count, small);
  if (had < (int)count) return 0;

  uint start = atomic_add(&s->ticket, count), end = start + count;
  uint slot = start - LOAD(s->origin);
  if ((start ^ end) >= STRIDE) {
    STORE(s->horizon, end);
    STORE(s->plenty, had - count >= 4 * STRIDE);
  }
  // A writer needs no fence, as no device stores a packet before it knows that the reservation succeeded.
  if (side == READER || slot >= slots) pipe_fence(p);
  if (slot >= slots) {
    // Only a reservation that ends a lap moves the origin, so it is at most one lap behind or ahead.
    slot = start - LOAD(s->origin);
    if (slot >= slots) slot += slot - slots < slots ? -slots : slots;
  }
  if (count >= slots - slot) STORE(s->origin, start - slot + slots);
  return (ulong)count << 32 | slot;
}

static ulong pipe_reserve(global pipe_buffer *p, uint count, int side) { return pipe_claim(p, count, side, 2048); }

static void pipe_commit(global pipe_buffer *p, ulong id, int side) {
  volatile global pipe_side *s = &p->sides[side];
  uint count = id >> 32;
  if (count == 0) return;
  pipe_fence(p);
  uint done = atomic_add(&s->done, count) + count;
  // Any ticket beyond done means that another commit is to come, and will publish these packets too.
  if (LOAD(s->horizon) - done - 1 < p->slots || LOAD(s->ticket) - done - 1 < p->slots) return;
  pipe_fence(p);
  for (uint from = done - count; LOAD(s->ticket) == done;) {
    uint seen = atomic_cmpxchg(&s->published, from, done);
    if (seen == from) {
      pipe_give(&p->sides[!side], done - from);
      return;
    }
    from = seen;
  }
}

static bool pipe_is_valid(ulong id) { return id != 0; }

static uint pipe_max_packets(global pipe_buffer *p) { return p->capacity; }

static uint pipe_num_packets(global pipe_buffer *p) {
  volatile global pipe_side *s = &p->sides[READER];
  return max((int)LOAD(s->credit), 0);
}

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

static int pipe_write(global pipe_buffer *p, packet *from) {
  ulong id = pipe_reserve(p, 1, WRITER);
  int status = pipe_write_reserved(p, id, 0, from);
  pipe_commit(p, id, WRITER);
  return status;
}

static int pipe_read(global pipe_buffer *p, packet *to) {
  ulong id = pipe_reserve(p, 1, READER);
  int status = pipe_read_reserved(p, id, 0, to);
  pipe_commit(p, id, READER);
  return status;
}

#if WORK_GROUPS
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

static bool pipe_leads(void) { return (get_local_id(0) | get_local_id(1) | get_local_id(2)) == 0; }

static ulong pipe_group_reserve(global pipe_buffer *p, uint count, int side, local ulong *shared) {
  BARRIER();
  if (pipe_leads()) *shared = pipe_claim(p, count, side, 65536);
  BARRIER();
  return *shared;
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

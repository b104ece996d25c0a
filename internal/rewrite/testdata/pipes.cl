// Each send_X puts packets into a pipe, from one work-group of 8; receive_X leaves 1, 2, 3, ... in out.

// Reserve ids wherever a value can be, and arguments that must be evaluated once.
typedef struct { char before; reserve_id_t ids[2]; int after; } holder;

static reserve_id_t reserve_into(write_only pipe int p, reserve_id_t *id, uint n) { return *id = reserve_write_pipe(p, n); }

kernel void send_ids(write_only pipe int p, global int *scratch) {
  local holder shared;
  if (get_local_id(0) != 0) return;
  holder mine = {'x', {CLK_NULL_RESERVE_ID, CLK_NULL_RESERVE_ID}, 3};
  global holder *stored = (global holder *)scratch;
  if (is_valid_reserve_id(mine.ids[0]) || !is_valid_reserve_id(reserve_into(p, &mine.ids[1], 8))) return;
  shared = mine;
  *stored = shared;
  int values[] = {1, 2, 3, 4, 5, 6, 7, 8}, *next = values;
  for (uint i = 0; i < 8;) write_pipe(p, stored->ids[stored->after - 2], i++, next++);
  commit_write_pipe(p, mine.before == 'x' ? shared.ids[1] : CLK_NULL_RESERVE_ID);
}

// Work-group reservations two calls below a kernel, and in a kernel that another calls.
static reserve_id_t reserve_half(write_only pipe int p) {
  uint sizes[2] = {0, get_local_size(0) / 2};
  return work_group_reserve_write_pipe(p, sizes[1]);
}

void send_half(write_only pipe int p, int first) {
  int value = first + get_local_id(0);
  reserve_id_t id = reserve_half(p);
  if (get_local_id(0) < 4) write_pipe(p, id, get_local_id(0), &value);
  work_group_commit_write_pipe(p, id);
}

kernel void send_second_half(write_only pipe int p) { send_half(p, 5); }

kernel void send_helpers(write_only pipe int p, global int *scratch) {
  send_half(p, 1);
  send_second_half(p);
}

// A packet from each address space, and a pipe that a block captures.
constant int in_constant = 4;

static void send_any(write_only pipe int p, const int *from) { write_pipe(p, from); }

kernel void send_spaces(write_only pipe int p, global int *in_global) {
  local int in_local;
  if (get_local_id(0) != 0) return;
  int in_private = 1;
  volatile int changing = 7;
  in_local = 2;
  *in_global = 3;
  write_pipe(p, &in_private);
  write_pipe(p, &in_local);
  write_pipe(p, in_global);
  write_pipe(p, &in_constant);
  in_local = 5;
  *in_global = 6;
  send_any(p, &in_local);
  send_any(p, in_global);
  write_pipe(p, &changing);
  void (^send)(int) = ^(int value) { write_pipe(p, &value); };
  send(8);
}

kernel void receive_ints(read_only pipe int p, global int *out) {
  local int staged[8];
  size_t i = get_local_id(0);
  reserve_id_t id = work_group_reserve_read_pipe(p, 8);
  if (!is_valid_reserve_id(id)) return;
  read_pipe(p, id, i, &staged[i]);
  work_group_commit_read_pipe(p, id);
  out[i] = staged[i];
}

// Packets that assignment cannot copy, or whose size is odd.
typedef int pair[2];
typedef struct { const short low, high; } frozen;
typedef struct __attribute__((packed)) { char low; int high; } odd;

#define PACKET(NAME, T, LOW, HIGH)                                    \
  kernel void send_##NAME(write_only pipe T p, global int *scratch) { \
    for (int i = 1; i < 8 && get_local_id(0) == 0; i += 2) {          \
      T v = {i, i + 1};                                               \
      write_pipe(p, &v);                                              \
    }                                                                 \
  }                                                                   \
  kernel void receive_##NAME(read_only pipe T p, global int *out) {   \
    for (int i = 0; i < 8 && get_local_id(0) == 0; i += 2) {          \
      T v = {0};                                                      \
      read_pipe(p, &v);                                               \
      out[i] = v LOW;                                                 \
      out[i + 1] = v HIGH;                                            \
    }                                                                 \
  }

PACKET(pair, pair, [0], [1])
PACKET(frozen, frozen, .low, .high)
PACKET(odd, odd, .low, .high)

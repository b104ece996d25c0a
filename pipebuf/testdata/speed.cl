// Each pair moves one packet of type T for each work-item, from `from` through a pipe or a buffer to `to`.

kernel void write_item(global const T *from, write_only pipe T p) { write_pipe(p, &from[get_global_id(0)]); }

kernel void read_item(read_only pipe T p, global T *to) { read_pipe(p, &to[get_global_id(0)]); }

kernel void write_group(global const T *from, write_only pipe T p) {
  reserve_id_t id = work_group_reserve_write_pipe(p, get_local_size(0));
  if (is_valid_reserve_id(id)) {
    write_pipe(p, id, get_local_id(0), &from[get_global_id(0)]);
    work_group_commit_write_pipe(p, id);
  }
}

kernel void read_group(read_only pipe T p, global T *to) {
  reserve_id_t id = work_group_reserve_read_pipe(p, get_local_size(0));
  if (is_valid_reserve_id(id)) {
    read_pipe(p, id, get_local_id(0), &to[get_global_id(0)]);
    work_group_commit_read_pipe(p, id);
  }
}

kernel void copy(global const T *from, global T *to) { to[get_global_id(0)] = from[get_global_id(0)]; }

// Less than any pipe must do: one atomic to take a place, and one to give it up. The counters follow the packets.
kernel void counted_copy(global const T *from, global T *to) {
  local uint start;
  global uint *counters = (global uint *)(to + get_global_size(0));
  if (get_local_id(0) == 0) start = atomic_add(&counters[0], get_local_size(0)) & (get_global_size(0) - 1);
  barrier(CLK_LOCAL_MEM_FENCE);
  to[start + get_local_id(0)] = from[get_global_id(0)];
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (get_local_id(0) == 0) atomic_add(&counters[1], get_local_size(0));
}

kernel void fill(global uint *words, uint mark) { words[get_global_id(0)] = mark; }

kernel void find_missing(global const uint *words, uint mark, global int *found) {
  if (words[get_global_id(0)] != mark) *found = 1;
}

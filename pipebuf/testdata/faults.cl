// Small steps from which the tests build the cases that pipe implementations get wrong.

#ifndef T
#define T uint
#endif

// Each work-item reserves sizes[id] packets, and writes first, first + 1, ... at every step'th index.
kernel void put(write_only pipe T p, global const uint *sizes, uint step, uint first, global int *ok) {
  uint n = sizes[get_global_id(0)];
  reserve_id_t id = reserve_write_pipe(p, n);
  ok[get_global_id(0)] = is_valid_reserve_id(id);
  if (!is_valid_reserve_id(id)) return;
  for (ulong i = 0; i < n; i += step) {
    T value = first++;
    write_pipe(p, id, i, &value);
  }
  commit_write_pipe(p, id);
}

// Reserves n packets, and reads every step'th one.
kernel void take(read_only pipe T p, uint n, uint step, global uint *values, global int *ok) {
  reserve_id_t id = reserve_read_pipe(p, n);
  *ok = is_valid_reserve_id(id);
  if (!*ok) return;
  for (ulong i = 0; i < n; i += step) {
    T value;
    read_pipe(p, id, i, &value);
    *values++ = value;
  }
  commit_read_pipe(p, id);
}

kernel void query(read_only pipe T p, global int *out) {
  out[0] = get_pipe_num_packets(p);
  out[1] = get_pipe_max_packets(p);
}

kernel void write_one(write_only pipe T p, global int *out) {
  T value = 7;
  out[0] = write_pipe(p, &value);
}

kernel void read_one(read_only pipe T p, global int *out) {
  T value = 99;
  out[0] = read_pipe(p, &value);
  out[1] = value;
}

kernel void write_past_end(write_only pipe T p, global int *out) {
  T value = 5, stray = 66;
  reserve_id_t id = reserve_write_pipe(p, 1);
  out[0] = write_pipe(p, id, 0, &value);
  out[1] = write_pipe(p, id, 1, &stray);
  out[2] = get_pipe_num_packets(p);
  commit_write_pipe(p, id);
  out[3] = get_pipe_num_packets(p);
}

kernel void read_past_end(read_only pipe T p, global int *out) {
  T value = 99;
  reserve_id_t id = reserve_read_pipe(p, 1);
  out[0] = read_pipe(p, id, 1, &value);
  out[1] = value;
  out[2] = read_pipe(p, id, 0, &value);
  commit_read_pipe(p, id);
}

kernel void put_by_group(write_only pipe T p, global int *ok) {
  reserve_id_t id = work_group_reserve_write_pipe(p, get_local_size(0));
  ok[get_global_id(0)] = is_valid_reserve_id(id);
  if (is_valid_reserve_id(id)) {
    T value = get_local_id(0);
    write_pipe(p, id, value, &value);
    work_group_commit_write_pipe(p, id);
  }
}

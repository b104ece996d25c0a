// Every other sub-group writes a run of packets, each of which holds its lane below the length of the run.
// sizes has the length for each work-item that wrote.
kernel void put_by_sub_group(write_only pipe uint p, global uint *sizes) {
  sizes[get_global_linear_id()] = 0;
  if (get_sub_group_id() % 2 == 0) {
    reserve_id_t id = sub_group_reserve_write_pipe(p, get_sub_group_size());
    if (is_valid_reserve_id(id)) {
      uint value = get_sub_group_size() << 16 | get_sub_group_local_id();
      write_pipe(p, id, get_sub_group_local_id(), &value);
      sub_group_commit_write_pipe(p, id);
      sizes[get_global_linear_id()] = get_sub_group_size();
    }
  }
}

kernel void drain(read_only pipe uint p, uint most, global uint *values) {
  for (uint i = 0; i < most && read_pipe(p, &values[i]) == 0; i++) {}
}

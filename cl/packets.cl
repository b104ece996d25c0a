// OpenCL keeps the host from its pipes, so these kernels act for it. PACKET_SIZE is in bytes.
// One work-group moves all the packets in one reservation, which keeps them in order.

#if PACKET_SIZE % 4 == 0
typedef struct { uint words[PACKET_SIZE / 4]; } packet;
#else
typedef struct { uchar bytes[PACKET_SIZE]; } packet;
#endif

kernel void count_packets(read_only pipe packet p, global uint *result) { *result = get_pipe_num_packets(p); }

// With no packets given, these two move nothing through their reservation.
kernel void write_packets(write_only pipe packet p, global packet *packets, uint count, global uint *result) {
  reserve_id_t id = work_group_reserve_write_pipe(p, count);
  bool valid = is_valid_reserve_id(id);
  if (get_local_id(0) == 0) *result = valid;
  if (valid) {
    for (uint i = get_local_id(0); packets && i < count; i += get_local_size(0)) write_pipe(p, id, i, &packets[i]);
    work_group_commit_write_pipe(p, id);
  }
}

kernel void read_packets(read_only pipe packet p, global packet *packets, uint count, global uint *result) {
  reserve_id_t id = work_group_reserve_read_pipe(p, count);
  bool valid = is_valid_reserve_id(id);
  if (get_local_id(0) == 0) *result = valid;
  if (valid) {
    for (uint i = get_local_id(0); packets && i < count; i += get_local_size(0)) read_pipe(p, id, i, &packets[i]);
    work_group_commit_read_pipe(p, id);
  }
}

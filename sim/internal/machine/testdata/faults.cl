// Each case has one mistake, on the line that names its check. harness_test.go says what the arguments hold.

// case: bounds through a struct of pointers, 4/4
typedef struct { global int *at; int count; } view;
void put(view v, int i) { v.at[i] = 1; } // bounds
kernel void k(global int *a, global int *b, int one) { put((view){a, 64}, 64 * one + get_global_id(0)); }

// case: bounds through an integer, 1/1
kernel void k(global int *a, global int *b, int one) {
  *(global int *)((ulong)a + 4096 * one) = 1; // bounds
}

// case: bounds through local memory that holds the pointer, 2/2
kernel void k(global int *a, global int *b) {
  global int *local kept;
  if (get_local_id(0) == 0) kept = a + 1000000;
  barrier(CLK_LOCAL_MEM_FENCE);
  b[get_local_id(0)] = *kept; // bounds
}

// case: bounds by a step as large as the address space, 1/1
kernel void k(global int *a, global int *b, int one) {
  a[(long)one << 46] = 1; // bounds
}

// case: bounds by an unsigned index below zero, 8/8
kernel void k(global int *a, global int *b) {
  uint i = get_global_id(0);
  b[i] = a[i - 1]; // bounds
}

// case: bounds of a vector's tail, 1/1
kernel void k(global int *a, global int4 *b) {
  *b = vload4(0, a + 61); // bounds
}

// case: bounds of a constant table, 1/1
constant int table[3] = {1, 2, 3}, next[3] = {4, 5, 6};
kernel void k(global int *a, int one) {
  a[0] = next[one] + table[3 * one]; // bounds
}

// case: bounds of a local array, through a generic pointer, 8/8
void clear(int *p, int i) { p[i] = 0; } // bounds
kernel void k(global int *a) {
  local int first[4], second[4];
  clear(first, get_local_id(0));
}

// case: bounds of a struct copy, 1/1
typedef struct { int v[48]; } block;
kernel void k(global block *a, global block *b) {
  b[0] = a[1]; // bounds
}

// case: bounds of an atomic, 1/1
kernel void k(global int *a, int one) {
  atomic_inc(a + 64 * one); // bounds
}

// case: bounds of an asynchronous copy, 4/4
kernel void k(global int *a) {
  local int tile[8];
  event_t e = async_work_group_strided_copy(tile, a, 8, 10, 0); // bounds
  wait_group_events(1, &e);
}

// case: bounds of an image, 8/8
kernel void k(write_only image2d_t picture) {
  write_imagef(picture, (int2)(get_global_id(0), 0), 1); // bounds
}

// case: bounds of a vector that is read, 8/8
kernel void k(global int *a) {
  int4 v = (int4)(1, 2, 3, 4);
  int unused = v[get_global_id(0)]; // bounds
}

// case: bounds of a vector that is written, 1/1
kernel void k(global int3 *a, int one) {
  int3 v = 0;
  v[3 * one] = 1; // bounds
  *a = v;
}

// case: bounds in the last group only, 4096/64
kernel void k(global int *a) {
  if (get_global_id(0) == 4095) a[64] = 0; // bounds
}

// case: a member through null, 1/1
typedef struct { int a, b; } pair;
kernel void k(global int *a, global pair *none) {
  a[0] = none[3].b; // bounds
}

// case: null from a failed cast, 1/1
void put(int *p) { *to_local(p) = 1; } // bounds
kernel void k(global int *a) { put(a); }

// case: an int at an odd address, 1/1
kernel void k(global char *a, global int *b, int one) {
  *b = *(global int *)(a + one); // alignment
}

// case: a struct at an odd address, 1/1
typedef struct { int a, b, c; } triple;
kernel void k(global char *a, global triple *b, int one) {
  *(global triple *)(a + one) = *b; // alignment
}

// case: an asynchronous copy from an odd address, 2/2
kernel void k(global char *a, local int *tile) {
  event_t e = async_work_group_copy(tile, (global int *)(a + 1), 4, 0); // alignment
  wait_group_events(1, &e);
}

// case: a write to a read-only buffer, 1/1
kernel void k(global int *fixed) {
  fixed[1]++; // read-only
}

// case: a write to constant memory, 1/1
constant int table[2] = {1, 2};
kernel void k(int one) {
  ((global int *)(ulong)table)[one] = 0; // read-only
}

// case: race of writes in a group, 8/8
kernel void k(global int *a) {
  a[0] = get_global_id(0); // race
}

// case: race of writes between groups, 64/1
kernel void k(global int *a) {
  a[0] = get_global_id(0) == 40 ? 100 : 0; // race
}

// case: race of a shift in place, 63/63
kernel void k(global int *a) {
  int i = get_global_id(0), next = a[i + 1];
  a[i] = next; // race
}

// case: race of a byte and a word, 2/2
kernel void k(global int *a) {
  if (get_global_id(0) == 0) a[1] = 77;
  if (get_global_id(0) == 1) a[0] = ((global char *)a)[6]; // race
}

// case: race for want of the second barrier, 16/16
kernel void k(global int *a) {
  local int tile[16];
  int i = get_local_id(0), sum = 0;
  for (int round = 0; round < 2; round++) {
    tile[i] = a[16 * round + i]; // race
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < 16; j++) sum += tile[j];
  }
  a[32 + i] = sum;
}

// case: race with a read many instructions before, 16/16
kernel void k(global int *a) {
  local int tile[16];
  int i = get_local_id(0), sum = 0;
  tile[i] = i;
  barrier(CLK_LOCAL_MEM_FENCE);
  sum = tile[15 - i];
  for (int j = 0; j < 1000; j++) sum += tile[i];
  tile[i] = sum; // race
}

// case: race of a reduction that trusts lockstep, 32/32
kernel void k(global int *a) {
  volatile local int part[32];
  int i = get_local_id(0);
  part[i] = a[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = 16; step > 0; step /= 2)
    if (i < step) part[i] += part[i + step]; // race
}

// case: race across a fence that is no barrier, 8/8
kernel void k(global int *a, local int *tile) {
  tile[get_local_id(0)] = 1;
  mem_fence(CLK_LOCAL_MEM_FENCE);
  a[get_local_id(0)] = tile[0]; // race
}

// case: race in local memory across a global fence, 8/8
kernel void k(global int *a, local int *tile) {
  tile[get_local_id(0)] = 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  a[get_local_id(0)] = tile[0]; // race
}

// case: race across the barrier of another sub-group, 64/64
kernel void k(global int *a) {
  local int tile[64];
  tile[get_local_id(0)] = 1;
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  a[get_local_id(0)] = tile[63 - get_local_id(0)]; // race
}

// case: race of a plain write and atomics, 8/8
kernel void k(global int *a) {
  local int count;
  if (get_local_id(0) == 0) count = 0;
  atomic_inc(&count); // race
}

// case: race of a volatile counter and its first value, 8/8
kernel void k(global int *a) {
  volatile local int count;
  if (get_local_id(0) == 0) count = 0;
  atomic_inc(&count); // race
}

// case: race across a barrier whose scope is the sub-group, 64/64
kernel void k(global int *a) {
  local int tile[64];
  tile[get_local_id(0)] = 1;
  work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_sub_group);
  a[get_local_id(0)] = tile[63 - get_local_id(0)]; // race
}

// case: race across a release whose scope is another sub-group, 64/64
kernel void k(global int *a, global atomic_int *zeros) {
  if (get_global_id(0) == 0) {
    a[0] = 5;
    atomic_store_explicit(zeros, 1, memory_order_release, memory_scope_sub_group);
  }
  if (get_global_id(0) == 40 && atomic_load_explicit(zeros, memory_order_acquire, memory_scope_sub_group))
    a[1] = a[0]; // race
}

// case: race of an image that is filtered in place, 4/4
kernel void k(read_only image2d_t from, write_only image2d_t alias) {
  int i = get_global_id(0);
  float4 color = read_imagef(from, CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR, (float2)(i, 0.5f));
  write_imagef(alias, (int2)(i, 0), color); // race
}

// case: race of structs that overlap by one member, 8/8
typedef struct { int a, b, c; } triple;
kernel void k(global int *a) {
  triple t = {100, 101, 102};
  a[32 + get_global_id(0)] = 0;
  *(global triple *)(a + 2 * get_global_id(0)) = t; // race
}

// case: race of an atomic and an earlier plain read, 8/8
kernel void k(global int *a) {
  atomic_inc(a + get_global_id(0));
  a[32 + get_global_id(0)] = a[8 + get_global_id(0)];
  atomic_inc(a + 15 - get_global_id(0)); // race
}

// case: race of atomics and a plain read, 8/8
kernel void k(global int *a) {
  atomic_inc(a);
  if (get_local_id(0) == 7) a[1] = a[0]; // race
}

// case: race of atomics whose scope is too narrow, 16/8
kernel void k(global atomic_int *zeros) {
  atomic_fetch_add_explicit(zeros, 1, memory_order_relaxed, memory_scope_work_group); // race
}

// case: race of a flag that many set and another reads, 8/8
kernel void k(global int *a) {
  if (get_local_id(0) > 0) a[0] = 5;
  if (get_local_id(0) == 0) a[1] = a[0]; // race
}

// case: race across relaxed atomics, 2/1
kernel void k(global int *a, global atomic_int *zeros) {
  if (get_global_id(0) == 0) {
    a[0] = 5;
    atomic_store_explicit(zeros, 1, memory_order_relaxed);
  } else {
    while (!atomic_load_explicit(zeros, memory_order_acquire)) {}
    a[1] = a[0]; // race
  }
}

// case: race of a write after the release, 2/1
kernel void k(global int *a, global atomic_int *zeros) {
  if (get_global_id(0) == 0) {
    atomic_store(zeros, 1);
    a[0] = 5;
  } else {
    while (!atomic_load(zeros)) {}
    a[1] = a[0]; // race
  }
}

// case: race across a fence whose scope is the group, 2/1
kernel void k(global int *a, global atomic_int *zeros) {
  if (get_global_id(0) == 0) {
    a[0] = 5;
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
    atomic_store_explicit(zeros, 1, memory_order_relaxed);
  } else {
    while (!atomic_load(zeros)) {}
    a[1] = a[0]; // race
  }
}

// case: race under two different locks, 2/1
kernel void k(global int *a, global atomic_int *zeros) {
  global atomic_int *lock = zeros + get_global_id(0);
  while (atomic_exchange(lock, 1)) {}
  a[0]++; // race
  atomic_store(lock, 0);
}

// case: race of two arguments that are one buffer, 8/8
kernel void k(global const int *a, global int *alias) {
  alias[get_global_id(0)] = a[get_global_id(0) + 1]; // race
}

// case: race on a program-scope variable, 8/4
int total;
kernel void k() {
  total += get_global_id(0); // race
}

// case: an unset scalar in a branch, 4/4
kernel void k(global int *a) {
  int x;
  if (get_global_id(0) < 3) x = 1;
  if (x) a[get_global_id(0)] = 0; // unset
}

// case: an unset sum, 4/4
kernel void k(global float *a, int one) {
  float sum;
  for (int i = 0; i < one; i++) sum += i;
  a[get_global_id(0)] = sum; // unset
}

// case: an unset byte that is widened, 1/1
kernel void k(global int *a, int one) {
  uchar bytes[2];
  bytes[0] = 1;
  a[0] = bytes[one]; // unset
}

// case: an unset index, 1/1
kernel void k(global int *a, int one) {
  int at[2];
  at[0] = 0;
  a[0] = a[at[one] & 7]; // unset
}

// case: an unset selector, 1/1
kernel void k(global int *a, local int *tile) {
  switch (tile[0]) { case 1: a[0] = 1; break; case 2: a[1] = 2; } // unset
}

// case: an unset result of a helper, 1/1
void find(int *result, int x) { if (x > 1) *result = x; }
kernel void k(global int *a, int one) {
  int found;
  find(&found, one);
  a[0] = found; // unset
}

// case: an unset variable in a later iteration, 1/1
kernel void k(global int *a, int one) {
  for (int i = 0; i <= one; i++) {
    int v[2];
    if (i == 0) v[one] = 1;
    a[i] = v[one]; // unset
  }
}

// case: an unset member of a struct for the host, 1/1
typedef struct { char tag; int count; } item;
kernel void k(global item *a) {
  item x;
  x.tag = 1;
  *a = x; // unset
}

// case: an unset component for the host, 1/1
kernel void k(global float4 *a) {
  float4 v;
  v.xyz = 1;
  *a = v; // unset
}

// case: an unset struct of one array for the host, 1/1
typedef struct { float m[4]; } matrix;
kernel void k(global matrix *a) {
  matrix m;
  *a = m; // unset
}

// case: an unset component in an asynchronous copy, 4/4
kernel void k(global int2 *a, local int2 *tile) {
  tile[get_local_id(0)].x = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t e = async_work_group_copy(a, tile, 4, 0); // unset
  wait_group_events(1, &e);
}

// case: an unset member of a packet, 1/1
typedef struct { char tag; short count; } item;
kernel void k(write_only pipe item p) {
  item x;
  x.tag = 1;
  write_pipe(p, &x); // unset
}

// case: a buffer that nothing has written, 1/1
kernel void k(global int *fresh) {
  fresh[0] += 1; // unset
}

// case: a counter that nothing has cleared, 1/1
kernel void k(global int *fresh) {
  atomic_inc(fresh); // unset
}

// case: an unset value in a reduction, 8/8
kernel void k(global int *a) {
  int x;
  if (get_local_id(0) != 5) x = 1;
  a[get_local_id(0)] = work_group_reduce_add(x); // unset
}

// case: local memory that only an earlier group set, 16/8
kernel void k(global int *a, local int *tile) {
  if (get_group_id(0) == 0) tile[get_local_id(0)] = 1;
  a[get_global_id(0)] = tile[get_local_id(0)]; // unset
}

// case: a barrier after an early return, 8/8
kernel void k(int one) {
  if (get_local_id(0) > one) return;
  barrier(CLK_LOCAL_MEM_FENCE); // divergence
}

// case: a barrier in each arm, 8/8
void wait(void) { barrier(CLK_LOCAL_MEM_FENCE); } // divergence
kernel void k() {
  if (get_local_id(0) & 1) wait();
  else wait();
}

// case: a barrier in a loop of uneven length, 8/8
kernel void k() {
  for (int i = 0; i <= get_local_id(0); i++) barrier(CLK_LOCAL_MEM_FENCE); // divergence
}

// case: a barrier in different iterations, 8/8
kernel void k() {
  for (int i = 0; i < 2; i++)
    if (i == get_local_id(0) % 2) barrier(CLK_LOCAL_MEM_FENCE); // divergence
}

// case: a barrier with different flags, 8/8
kernel void k() {
  barrier(get_local_id(0) ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE); // divergence
}

// case: a reduction in part of a sub-group, 64/64
kernel void k(global int *a) {
  if (get_local_id(0) < 40) a[get_local_id(0)] = sub_group_reduce_add(1); // divergence
}

// case: a broadcast from different work-items, 8/8
kernel void k(global int *a) {
  a[get_local_id(0)] = work_group_broadcast(1, get_local_id(0)); // divergence
}

// case: a copy with different arguments, 8/8
kernel void k(global int *a, local int *tile) {
  event_t e = async_work_group_copy(tile, a + get_local_id(0), 4, 0); // divergence
  wait_group_events(1, &e);
}

// case: a wait for different events, 4/4
kernel void k(global int *a, local int *tile) {
  event_t e[] = {async_work_group_copy(tile, a, 4, 0), async_work_group_copy(tile + 4, a, 4, 0)};
  wait_group_events(1, e + get_local_id(0) % 2); // divergence
  wait_group_events(2, e);
}

// case: two copies to one place, 4/4
kernel void k(global int *a, local int *tile) {
  event_t e = async_work_group_copy(tile, a, 4, 0);
  async_work_group_copy(tile + 3, a, 4, e); // async-copy
  wait_group_events(1, &e);
}

// case: a wait for the later copy only, 4/4
kernel void k(global int *a, global int *b, local int *tile) {
  event_t first = async_work_group_copy(tile, a, 4, 0), second = async_work_group_copy(tile + 4, a, 4, 0);
  wait_group_events(1, &second);
  b[get_local_id(0)] = tile[7] + tile[0]; // async-copy
  wait_group_events(1, &first);
}

// case: a copy that is never waited for, 8/8
kernel void k(global int *a, local int *tile) {
  async_work_group_copy(tile, a, 8, 0); // async-copy
}

// case: a barrier in place of the wait, 8/8
kernel void k(global int *a, global int *b, local int *tile) {
  event_t e = async_work_group_copy(tile, a, 8, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  b[get_local_id(0)] = tile[0]; // async-copy
  wait_group_events(1, &e);
}

// case: a wait for the other copy, 4/4
kernel void k(global int *a, global int *b, local int *tile) {
  event_t first = async_work_group_copy(tile, a, 4, 0), second = async_work_group_copy(tile + 4, a, 4, 0);
  wait_group_events(1, &first);
  b[get_local_id(0)] = tile[4]; // async-copy
  wait_group_events(1, &second);
}

// case: a reservation committed twice, 1/1
kernel void k(read_only pipe int full, int one) {
  reserve_id_t r = reserve_read_pipe(full, 1);
  for (int i = 0; i <= one; i++) commit_read_pipe(full, r); // pipe
}

// case: a reservation used after its commit, 1/1
kernel void k(read_only pipe int full, global int *a) {
  reserve_id_t r = reserve_read_pipe(full, 1);
  commit_read_pipe(full, r);
  read_pipe(full, r, 0, a); // pipe
}

// case: a failed reservation that is used, 1/1
kernel void k(write_only pipe int p, int one) {
  reserve_id_t r = reserve_write_pipe(p, 1000);
  write_pipe(p, r, 0, &one); // pipe
  commit_write_pipe(p, r);
}

// case: a group's reservation that is not committed, 8/8
kernel void k(read_only pipe int full, global int *a) {
  reserve_id_t r = work_group_reserve_read_pipe(full, 8); // pipe
  read_pipe(full, r, get_local_id(0), a + get_local_id(0));
}

// case: a group's reservation with a gap, 8/8
kernel void k(write_only pipe int p, int one) {
  reserve_id_t r = sub_group_reserve_write_pipe(p, 8);
  write_pipe(p, r, get_local_id(0) / 2, &one);
  sub_group_commit_write_pipe(p, r); // pipe
}

// case: a trap, 64/8
kernel void k(global int *a) {
  ASSERT(a[get_global_id(0)] != 50); // trap
}

// case: unreachable code, 1/1
kernel void k(int one) {
  if (one) __builtin_unreachable(); // trap
}

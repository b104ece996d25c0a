// Each case is correct, and checks its own results. harness_test.go says what the arguments hold.

// case: padding that is copied as bytes, 1/1
typedef struct { char tag; int count; float3 v; } item;
kernel void k(global uchar *a) {
  item x;
  x.tag = 1, x.count = 2, x.v = 3;
  for (int i = 0; i < sizeof x; i++) a[i] = ((uchar *)&x)[i];
}

// case: a union and an array that are partly set, 1/1
typedef struct { union { char c; long l; } u; char name[8]; } item;
kernel void k(global item *a) {
  item x;
  x.u.c = 1, x.name[0] = 0;
  *a = x;
}

// case: unset components that are not used, 1/1
kernel void k(global float2 *a) {
  float4 v;
  v.xy = 2;
  v = sqrt(v * v);
  *a = v.xy;
  ASSERT(v.y == 2);
}

// case: unset bits that are masked, 1/1
kernel void k(global uint *a, int one) {
  uint x;
  x = x & ~0xffu | one;
  ASSERT((uchar)x == 1 && (x << 24) == 1 << 24);
}

// case: an unset value that is not chosen, 8/8
kernel void k(global int *a) {
  int x, i = get_global_id(0);
  if (i < 4) x = i;
  a[i] = select(0, x * 2, i < 4);
}

// case: a broadcast from the one work-item that has a value, 8/8
kernel void k() {
  int x;
  if (get_local_id(0) == 3) x = 7;
  ASSERT(work_group_broadcast(x, 3) == 7);
}

// case: one value written and read by all, 64/8
kernel void k(global int *a) {
  local int n;
  for (int round = 0; round < 2; round++) {
    n = 5, a[0] = 9;
    ASSERT(n == 5 && a[0] == 9);
  }
}

// case: neighbouring bytes, 256/16
kernel void k(global uchar *a) { a[get_global_id(0)]++; }

// case: components of one vector, 2/2
kernel void k(global int2 *a) {
  if (get_global_id(0)) a->x += 5;
  else a->y += 5;
}

// case: a barrier of the sub-group, 64/64
kernel void k() {
  local int tile[64];
  int i = get_local_id(0);
  tile[i] = i;
  if (get_sub_group_id() == 1) {
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    ASSERT(tile[i ^ 1] == (i ^ 1));
  }
}

// case: a barrier after loops of uneven length, 8/8
kernel void k(local int *tile) {
  int i = get_local_id(0);
  for (int round = 0; round < 3; round++) {
    int n = 0;
    while (true) {
      if (++n & 1) continue;
      if (n > i) break;
    }
    tile[i] = n + round;
    barrier(CLK_LOCAL_MEM_FENCE);
    ASSERT(tile[7] == 8 + round);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

// case: a loop with two ways in, 8/8
kernel void k() {
  int i = get_local_id(0), n = 0, steps = i;
  if (i & 1) goto odd;
even:
  n += 10;
odd:
  n++;
  if (steps-- > 0) goto even;
  barrier(CLK_LOCAL_MEM_FENCE);
  ASSERT(n == 11 * (i + 1) - (i & 1) * 10);
}

// case: values that swap in a loop, 8/8
kernel void k() {
  int i = get_local_id(0), x = 1, y = 2;
  for (int n = 0; n < i; n++) {
    int kept = x;
    x = y, y = kept;
  }
  ASSERT(x == 1 + i % 2 && y == 2 - i % 2);
}

// case: a lock that all work-items spin on, 64/16
kernel void k(global int *a, global atomic_int *zeros) {
  while (atomic_exchange_explicit(zeros, 1, memory_order_acquire)) {}
  ASSERT(a[0]++ == atomic_fetch_add_explicit(zeros + 1, 1, memory_order_relaxed));
  atomic_store_explicit(zeros, 0, memory_order_release);
}

// case: a wait for a later work-item, 8/8
kernel void k(global int *a, global atomic_int *zeros) {
  int i = get_local_id(0);
  while (atomic_load(zeros) != 7 - i) {}
  ASSERT(a[0]++ == 7 - i);
  atomic_fetch_add(zeros, 1);
  barrier(CLK_GLOBAL_MEM_FENCE);
  ASSERT(a[0] == 8);
}

// case: a barrier across groups, 64/4
kernel void k(global int *a, global atomic_int *zeros) {
  a[get_global_id(0)] = 100;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (get_local_id(0) == 0) {
    atomic_fetch_add(zeros, 1);
    while (atomic_load(zeros) < get_num_groups(0)) {}
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  ASSERT(a[63 - get_global_id(0)] == 100);
}

// case: fences around relaxed atomics, 2/1
kernel void k(global int *a, global atomic_int *zeros) {
  if (get_global_id(0) == 1) {
    a[0] = 5;
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
    atomic_store_explicit(zeros, 1, memory_order_relaxed);
  } else {
    while (!atomic_load_explicit(zeros, memory_order_relaxed)) {}
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_device);
    ASSERT(a[0] == 5);
  }
}

// case: a release that passes through a third work-item, 3/1
kernel void k(global int *a, global atomic_int *zeros) {
  int i = get_global_id(0);
  if (i == 0) a[0] = 5;
  else while (!atomic_load(zeros + i - 1)) {}
  if (i == 2) ASSERT(a[0] == 5);
  atomic_store(zeros + i, 1);
}

// case: a total of atomics that the last group reads, 8/1
kernel void k(global int *zeros) {
  atomic_add(zeros, 5);
  if (atomic_fetch_add((global atomic_int *)zeros + 1, 1) == 7) ASSERT(zeros[0] == 40 && zeros[1] == 8);
}

// case: a float sum by compare and exchange, 64/16
kernel void k(volatile global int *zeros) {
  int old;
  do old = *zeros;
  while (atomic_cmpxchg(zeros, old, as_int(as_float(old) + 1)) != old);
}

// case: tickets in the order of the work-items, 4096/32
kernel void k(global int *zeros) { ASSERT(atomic_inc(zeros) == get_global_id(0)); }

// case: a copy that is waited for, 8/8
kernel void k(global int *a, global int *b, local int *tile) {
  event_t e = async_work_group_copy(tile, a, 4, 0);
  async_work_group_strided_copy(tile + 4, a, 4, 2, e);
  wait_group_events(1, &e);
  tile[get_local_id(0)] += 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  e = async_work_group_copy(b, tile, 8, 0);
  wait_group_events(1, &e);
  ASSERT(b[7] == 7);
}

// case: a reader that waits for a later writer, 2/1
kernel void k(read_only pipe int p, write_only pipe int alias, int one) {
  int got;
  if (get_global_id(0) == 1) write_pipe(alias, &one);
  else while (read_pipe(p, &got)) {}
}

// case: groups of uneven size, 50/16
kernel void k() {
  ASSERT(work_group_reduce_add(1) == get_local_size(0) && get_enqueued_local_size(0) == 16);
  ASSERT(get_local_size(0) == (get_group_id(0) == 3 ? 2 : 16));
}

// case: a list in shared virtual memory, 1/1
typedef struct node { global struct node *next; ulong address; } node;
kernel void k(global node *shared) {
  shared[1].next = shared + 2, shared[2].next = 0;
  ASSERT((ulong)shared == shared->address && shared->next == shared + 1);
  int length = 0;
  for (global node *n = shared; n; n = n->next) length++;
  ASSERT(length == 3);
}

// case: components of one vector by their numbers, 4/4
kernel void k(global int4 *a) {
  int i = get_global_id(0);
  (*a)[i] += 5;
  ASSERT((*a)[i] == i + 5);
}

// case: a shuffle from beyond the sub-group that is not used, 32/32
kernel void k() {
  int sum = 1;
  for (int step = 16; step > 0; step /= 2) sum += sub_group_shuffle_down(sum, step);
  if (get_local_id(0) == 0) ASSERT(sum == 32);
}

// case: a release whose scope is the sub-group, 64/64
kernel void k(global int *a, global atomic_int *zeros) {
  if (get_global_id(0) == 33) {
    a[0] = 5;
    atomic_store_explicit(zeros, 1, memory_order_release, memory_scope_sub_group);
  } else if (get_global_id(0) == 40) {
    while (!atomic_load_explicit(zeros, memory_order_acquire, memory_scope_work_group)) {}
    ASSERT(a[0] == 5);
  }
}

// case: a float sum in local memory by compare and exchange, 16/16
kernel void k() {
  volatile local int sum;
  int old;
  sum = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  do old = sum;
  while (atomic_cmpxchg(&sum, old, as_int(as_float(old) + 1)) != old);
}

// case: a packet with padding, 1/1
typedef struct { char tag; short count; } item;
kernel void k(write_only pipe item p) {
  item x;
  x.tag = 1, x.count = 2;
  write_pipe(p, &x);
}

// case: copies of bytes into two buffers by turns, 4/4
kernel void k(global uchar *a) {
  local uchar tiles[2][100];
  event_t e[2] = {async_work_group_copy(tiles[0], a, 100, 0)};
  for (int i = 0; i < 8; i++) {
    if (i < 7) e[~i & 1] = async_work_group_strided_copy(tiles[~i & 1], a + 4 * i + 4, 100, 2, 0);
    wait_group_events(1, e + (i & 1));
    ASSERT(tiles[i & 1][96] == (i ? 48 + i : 24));
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

// case: an image that each work-item samples and writes at its own pixel, 4/4
kernel void k(read_only image2d_t from, write_only image2d_t alias) {
  int i = get_global_id(0);
  write_imagef(alias, (int2)(i, 0), read_imagef(from, CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR, (float2)(i, 0) + 0.5f));
}

// case: local memory that each group of one has to itself, 64/1
kernel void k(local int *tile) {
  *tile = get_global_id(0);
  ASSERT(*tile == get_global_id(0));
}

// options: -cl-std=CL1.2
// forms: spirv source
#include "../check.h"

// range: 32 32
TEST(load_then_clear, global uint *data)
{
	uint id = get_global_id(0), old = data[id];
	data[id] = 0;
	barrier(CLK_GLOBAL_MEM_FENCE);
	CHECK(old == id);
}

typedef struct { uint tag; float weight; global uint *where; } Entry;

static uint take(global uint *slot) { uint old = *slot; *slot = 0; return old; }
static void fetch(uint *to, global const uint *from) { *to = *from; }
__attribute__((noinline)) static void wipe(Entry *entry) { entry->tag = 0; }

TEST(through_helpers, global uint *words)
{
	uint id = get_global_id(0), taken = take(words + id), fetched;
	fetch(&fetched, words + 32 + id);
	words[32 + id] = 0;
	barrier(CLK_GLOBAL_MEM_FENCE);
	CHECK(taken == id && fetched == 32 + id);
}

TEST(vectors_and_structs, global uint *wide)
{
	typedef struct { uint x, y; } Two;
	uint id = get_global_id(0);
	float2 lanes = vload2(id, (global float *)wide);
	Two copy = ((global Two *)wide)[32 + id];
	wide[2 * id + 1] = wide[65 + 2 * id] = 0;
	barrier(CLK_GLOBAL_MEM_FENCE);
	CHECK(as_uint(lanes.y) == 2 * id + 1 && copy.y == 65 + 2 * id);
}

TEST(overwritten_by_a_neighbour)
{
	local uint ring[32];
	uint id = get_local_id(0);
	ring[id] = id;
	barrier(CLK_LOCAL_MEM_FENCE);
	uint next = ring[(id + 1) % 32], mixed = ring[5] + id;
	barrier(CLK_LOCAL_MEM_FENCE);
	ring[id] = 100;
	CHECK(next == (id + 1) % 32 && mixed == 5 + id);
}

TEST(across_a_loop, global uint *sums)
{
	uint id = get_global_id(0), old = sums[id], sum = 0;
	sums[id] = 0;
	for (int i = 0; i < 3 * one; i++)
		sum += sums[100 + i];
	CHECK(old + sum == id + 303);
}

TEST(private_memory, global uint *any)
{
	uint id = get_global_id(0), list[2] = { id, id + 1 }, second = list[one];
	Entry entries[2] = { { 1, 2, any }, { id, id, any + id } }, entry = entries[one], before = entry;
	list[one] = 0;
	entries[one] = entries[zero];
	wipe(&entry);
	barrier(CLK_LOCAL_MEM_FENCE);
	CHECK(second == id + 1 && before.tag == id && before.weight == id && before.where == any + id);
	CHECK(list[id & 1] + entries[id & 1].tag + entry.tag == (id & 1 ? 1 : id + 1));
}

__attribute__((reqd_work_group_size(32, 1, 1))) TEST(known_group_size, global uint *known)
{
	uint id = get_global_id(0), old = take(known + id);
	barrier(CLK_GLOBAL_MEM_FENCE);
	CHECK(old == id);
}

// An optimiser hands the first sum to the second, so the first load is in use past its own store.
TEST(added_to_twice, global uint *twice)
{
	CHECK(one);
	uint id = get_global_id(0), sum = 0;
	twice[id] += 1000;
	for (int i = 0; i < 3 * one; i++)
		sum = sum * 2 + twice[100 + i];
	twice[id] += sum;
}

TEST(added_to_round_a_barrier, global uint *restrict alone)
{
	CHECK(one);
	alone[get_global_id(0)] += 1000;
	barrier(CLK_LOCAL_MEM_FENCE);
	alone[get_global_id(0)] += 1000;
}

TEST(sums, global uint *twice, global uint *alone)
{
	uint id = get_global_id(0);
	CHECK(twice[id] == id + 1704 && alone[id] == id + 2000);
}

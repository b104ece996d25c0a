// Sub-group functions that are made from others, whether those are the driver's or oclcc's.

#define ID get_sub_group_local_id()
#define SIZE get_max_sub_group_size()
#define LANES_OF(x) ((private ELEMENT *)&x)

//: sub_group_rotate
static T NAME(T value, int delta) { return sub_group_shuffle(value, (ID + delta) & (SIZE - 1)); }

//: sub_group_clustered_rotate
static T NAME(T value, int delta, uint size) { return sub_group_shuffle(value, (ID & -size) + ((ID + delta) & (size - 1))); }

//: intel_sub_group_shuffle
static T NAME(T data, uint index)
{
	for (int i = 0; i < WIDTH; i++)
		LANES_OF(data)[i] = sub_group_shuffle(LANES_OF(data)[i], index);
	return data;
}

//: intel_sub_group_shuffle_xor
static T NAME(T data, uint mask) { return intel_sub_group_shuffle(data, ID ^ mask); }

//: intel_sub_group_shuffle_down intel_sub_group_shuffle_up
// The two values lie end to end.
static T NAME(T low, T high, uint delta)
{
#if HAS_down
	uint index = ID + delta;
#else
	uint index = ID + SIZE - delta;
#endif
	low = intel_sub_group_shuffle(low, index % SIZE);
	high = intel_sub_group_shuffle(high, index % SIZE);
	return index < SIZE ? low : high;
}

//: intel_sub_group_block_read*
static RESULT NAME(T0 p)
{
	RESULT data;
	for (int i = 0; i < vec_step(RESULT); i++)
		LANES_OF(data)[i] = p[ID + i * SIZE];
	return data;
}

//: intel_sub_group_block_write*
static void NAME(T0 p, T1 data)
{
	for (int i = 0; i < vec_step(T1); i++)
		p[ID + i * SIZE] = LANES_OF(data)[i];
}

//: intel_sub_group_broadcast
static T NAME(T value, uint index) { return BUILTIN(value, index); }

//: intel_sub_group_*
static T NAME(T value) { return BUILTIN(value); }

// Struct packets in each style of reservation.

typedef struct {
	uchar kind;
	int id;
	float weight;
} Parcel;

// The two-argument calls reserve and commit by themselves.
kernel void produce_plain(global const Parcel *in, write_only pipe Parcel out)
{
	write_pipe(out, &in[get_global_id(0)]);
}

kernel void consume_plain(read_only pipe Parcel in, global Parcel *out)
{
	read_pipe(in, &out[get_global_id(0)]);
}

// The other styles differ only in who reserves: `count` packets are reserved
// together, and each work-item has the one at `index`.
#define STYLE(name, scope, count, index)                                           \
	kernel void produce_##name(global const Parcel *in, write_only pipe Parcel out) \
	{                                                                              \
		reserve_id_t slots = scope##reserve_write_pipe(out, count);                \
		if (is_valid_reserve_id(slots)) {                                          \
			write_pipe(out, slots, index, &in[get_global_id(0)]);                  \
			scope##commit_write_pipe(out, slots);                                  \
		}                                                                          \
	}                                                                              \
	kernel void consume_##name(read_only pipe Parcel in, global Parcel *out)       \
	{                                                                              \
		reserve_id_t slots = scope##reserve_read_pipe(in, count);                  \
		if (is_valid_reserve_id(slots)) {                                          \
			read_pipe(in, slots, index, &out[get_global_id(0)]);                   \
			scope##commit_read_pipe(in, slots);                                    \
		}                                                                          \
	}

STYLE(work_item, , 1, 0)
STYLE(work_group, work_group_, get_local_size(0), get_local_id(0))
STYLE(sub_group, sub_group_, get_sub_group_size(), get_sub_group_local_id())

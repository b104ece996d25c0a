// needs: pipes
// forms: spirv software converted source
#include "../check.h"

typedef struct {
	char tag;
	long3 wide;
} Packet;

constant Packet first = { 'a', (long3)(1, 2, 3) };

bool send(write_only pipe Packet p, const Packet *packet) { return write_pipe(p, packet) == 0; }

TEST(fill, write_only pipe Packet packets, write_only pipe uchar bytes)
{
	Packet second = { 'b', (long3)(one) };
	CHECK(write_pipe(packets, &first) == 0 && send(packets, &second));
	CHECK(get_pipe_num_packets(packets) == 2 && get_pipe_max_packets(packets) >= 256);

	local uchar seven;
	seven = 7;
	reserve_id_t slots[2] = { CLK_NULL_RESERVE_ID, reserve_write_pipe(bytes, 2) };
	CHECK(!is_valid_reserve_id(slots[zero]) && is_valid_reserve_id(slots[one]));
	CHECK(write_pipe(bytes, slots[1], 1, &seven) == 0 && write_pipe(bytes, slots[1], 0, &(uchar){ 6 }) == 0);
	commit_write_pipe(bytes, slots[1]);
}

TEST(drain, read_only pipe Packet packets, read_only pipe uchar bytes, global uchar *out)
{
	Packet p;
	CHECK(read_pipe(packets, &p) == 0 && p.tag == 'a' && p.wide.z == 3);
	CHECK(read_pipe(packets, &p) == 0 && p.tag == 'b' && p.wide.z == 1);
	CHECK(read_pipe(packets, &p) < 0);

	reserve_id_t slots = reserve_read_pipe(bytes, 2);
	CHECK(is_valid_reserve_id(slots) && read_pipe(bytes, slots, 1, out) == 0 && *out == 7);
	commit_read_pipe(bytes, slots);
	CHECK(get_pipe_num_packets(bytes) == 0);
}

// Inline assembly reaches NVIDIA's compiler.
// needs: cl_nv_pragma_unroll
// forms: source own
#include "../check.h"

uint select_bytes(uint low, uint high, uint selector) {
	uint result;
	asm("prmt.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(low), "r"(high), "r"(selector));
	return result;
}

void add_to(uint *total, uint more) { asm volatile("add.u32 %0, %0, %1;" : "+r"(*total) : "r"(more)); }

TEST(ptx, global uint *words) {
	CHECK(select_bytes(0x33221100u * one, 0x77665544u, 0x1357) == 0x11335577);
	uint4 parts = 0;
	asm("mov.b64 {%0, %1}, %2;" : "=r"(parts.w), "=r"(parts.y) : "l"(0x500000007UL * one));
	add_to(words + 3, 4);
	asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(parts.x) : "r"(parts.w), "r"(parts.y), "r"(one), "i"(0xf0 ^ 0xcc ^ 0xaa));
	asm volatile("membar.cta;");
	CHECK(all(parts == (uint4)(3, 5, 0, 7)) && words[3] == 7);
}

// Pointers whose address space is known only at run time.
//
// Such a pointer is kept as a global one. A global address stays as it is, so the host can share it, and so does null.
// A local or private address gets a tag in its top three bits, which in a real address are all equal.

#define TAG_SHIFT 61
#define PRIVATE_TAG 1UL
#define LOCAL_TAG 2UL

#define ROUTINES(space, tag) \
	static global void *oclcc_tag_##space(const volatile space void *p) \
	{ \
		return p ? (global void *)((ulong)p << 3 >> 3 | tag << TAG_SHIFT) : 0; \
	} \
	static bool oclcc_is_##space(const volatile global void *p) \
	{ \
		return (ulong)p >> TAG_SHIFT == tag; \
	} \
	static space void *oclcc_as_##space(const volatile global void *p) \
	{ \
		return p ? (space void *)((long)((ulong)p << 3) >> 3) : 0; \
	}

ROUTINES(private, PRIVATE_TAG)
ROUTINES(local, LOCAL_TAG)

// Pointers whose address space is known only at run time.
//
// Such a pointer is kept as a global one. A global address stays as it is, so the host can share it.
// A local or private address gets a tag in its top three bits, which in a real address are all equal.
// So does a null one, since on some GPUs the first local variable cannot be told from null.

#define TAG_SHIFT 61
#define PRIVATE_TAG 1UL
#define LOCAL_TAG 2UL
#define TAG_OF(p) ((ulong)p >> TAG_SHIFT)
#define ADDRESS_OF(p) ((long)((ulong)p << 3) >> 3)

// Intel's CPU runtime misses a store through an address that it can trace to a local variable and that has been an
// integer, so that one passes through a volatile.
#define ROUTINES(space, tag, hidden) \
	static global void *oclcc_tag_##space(const volatile space void *p) \
	{ \
		hidden ulong address = (ulong)p; \
		return (global void *)(address & ULONG_MAX >> 3 | tag << TAG_SHIFT); \
	} \
	static bool oclcc_is_##space(const volatile global void *p) { return TAG_OF(p) == tag; } \
	static space void *oclcc_as_##space(const volatile global void *p) { return p ? (space void *)ADDRESS_OF(p) : 0; }

ROUTINES(private, PRIVATE_TAG, )
ROUTINES(local, LOCAL_TAG, volatile)

// Makes the null pointers of all spaces one.
static global void *oclcc_comparable_generic(const volatile global void *p)
{
	bool is_null = TAG_OF(p) == LOCAL_TAG && !(local void *)ADDRESS_OF(p) ||
	               TAG_OF(p) == PRIVATE_TAG && !(private void *)ADDRESS_OF(p);
	return is_null ? 0 : (global void *)p;
}

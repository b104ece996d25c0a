// The atomic functions of 2.0. Those of 1.2 are relaxed, so fences around them give the order.
// Even a load is a read-modify-write, as 1.2 promises nothing of any other access.

#define FENCE_global CLK_GLOBAL_MEM_FENCE
#define FENCE_generic CLK_LOCAL_MEM_FENCE
#define FENCE_local CLK_LOCAL_MEM_FENCE
// Only the work-group can see an atomic in local memory.
#define SCOPE_global scope
#define SCOPE_generic scope
#define SCOPE_local memory_scope_work_group
#define FENCE(order) atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE | PASTE(FENCE_, SPACE0), order, PASTE(SCOPE_, SPACE0))
#define RELEASE(order) if (order != memory_order_acquire) FENCE(order)
#define ACQUIRE(order) if (order != memory_order_release) FENCE(order)

#if BITS == 64
#define ATOMIC(operation) atom_##operation
#else
#define ATOMIC(operation) atomic_##operation
#endif

#define OBJECT volatile SPACE0 T *object
#define OBJECT_BITS ((volatile SPACE0 UNSIGNED_T *)object)
#define AS_T PASTE(as_, T)
#define AS_BITS PASTE(as_, UNSIGNED_T)

// RESULT old = the object's value, which becomes `update` in one step.
#if BITS == 16
// A half is swapped together with its neighbour in the aligned word.
#define UPDATE(update) \
	size_t lane = (size_t)object / 2 % 2; \
	volatile SPACE0 uint *word = (volatile SPACE0 uint *)(OBJECT_BITS - lane); \
	uint assumed, found = atomic_or(word, 0); \
	T old; \
	do { \
		ushort2 pair = as_ushort2(assumed = found); \
		old = lane ? AS_T(pair.y) : AS_T(pair.x); \
		ushort bits = AS_BITS((T)(update)); \
		found = atomic_cmpxchg(word, assumed, as_uint(lane ? (ushort2)(pair.x, bits) : (ushort2)(bits, pair.y))); \
	} while (found != assumed)
#else
#define UPDATE(update) \
	UNSIGNED_T assumed, found = *OBJECT_BITS; \
	T old; \
	do { \
		old = AS_T(assumed = found); \
		found = ATOMIC(cmpxchg)(OBJECT_BITS, assumed, AS_BITS((T)(update))); \
	} while (found != assumed)
#endif

//: atomic_init
static void NAME(OBJECT, T value) { *object = value; }

//: atomic_load*
static T NAME(const OBJECT, int order, int scope)
{
	if (order == memory_order_seq_cst)
		FENCE(order);
#if BITS == 16
	UPDATE(old);
#else
	T old = AS_T(ATOMIC(add)(OBJECT_BITS, (UNSIGNED_T)0));
#endif
	FENCE(order);
	return old;
}

//: atomic_store* atomic_exchange*
static T NAME(OBJECT, T desired, int order, int scope)
{
	RELEASE(order);
#if BITS == 16
	UPDATE(desired);
#else
	T old = AS_T(ATOMIC(xchg)(OBJECT_BITS, AS_BITS(desired)));
#endif
	ACQUIRE(order);
	return old;
}

//: atomic_compare_exchange_*
static bool NAME(OBJECT, T1 expected, T desired, int success, int failure, int scope)
{
	RELEASE(success);
	UNSIGNED_T assumed = AS_BITS(*expected);
	UNSIGNED_T found = ATOMIC(cmpxchg)(OBJECT_BITS, assumed, AS_BITS(desired));
	int order = found == assumed ? success : failure;
	ACQUIRE(order);
	if (found != assumed)
		*expected = AS_T(found);
	return found == assumed;
}

//: atomic_fetch_*
static T NAME(OBJECT, T operand, int order, int scope)
{
	RELEASE(order);
#if IS_FLOAT && HAS_add
	UPDATE(old + operand);
#elif IS_FLOAT && HAS_sub
	UPDATE(old - operand);
#elif IS_FLOAT && HAS_min
	UPDATE(old == operand ? AS_T((UNSIGNED_T)(AS_BITS(old) | AS_BITS(operand))) : fmin(old, operand));
#elif IS_FLOAT
	// Of two zeros the positive one is the greater, which fmax does not promise.
	UPDATE(old == operand ? AS_T((UNSIGNED_T)(AS_BITS(old) & AS_BITS(operand))) : fmax(old, operand));
#elif HAS_add
	T old = ATOMIC(add)(object, operand);
#elif HAS_sub
	T old = ATOMIC(sub)(object, operand);
#elif HAS_min
	T old = ATOMIC(min)(object, operand);
#elif HAS_max
	T old = ATOMIC(max)(object, operand);
#elif HAS_and
	T old = ATOMIC(and)(object, operand);
#elif HAS_or
	T old = ATOMIC(or)(object, operand);
#else
	T old = ATOMIC(xor)(object, operand);
#endif
	ACQUIRE(order);
	return old;
}

//: atomic_flag_*
static bool NAME(OBJECT, int order, int scope)
{
#if HAS_clear
	const int state = 0;
#else
	const int state = 1;
#endif
	return atomic_exchange_explicit((volatile SPACE0 atomic_int *)object, state, order, scope);
}

//: atom_* atomic_*
// Source has the atomics of 1.2 only for pointers into a named space.
#if ARGUMENTS == 1
static T NAME(T0 p)
#define IN(space) BUILTIN((volatile space T *)p)
#elif ARGUMENTS == 2
static T NAME(T0 p, T value)
#define IN(space) BUILTIN((volatile space T *)p, value)
#else
static T NAME(T0 p, T assumed, T value)
#define IN(space) BUILTIN((volatile space T *)p, assumed, value)
#endif
{
	return to_local(p) ? IN(local) : IN(global);
}

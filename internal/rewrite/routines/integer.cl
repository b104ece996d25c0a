// Integer functions of 2.0 and of extensions, and the __builtin_ functions that are not math.

// The casts undo the promotion of small scalars, and do nothing to vectors.
#define UNSIGNED(x) PASTE(as_, UNSIGNED_T)((T)(x))
#define FROM_UNSIGNED(type, x) PASTE(as_, type)((UNSIGNED_T)(x))
#define LANES(x) ((UNSIGNED_T)((UNSIGNED_LANE)(x)))
#define ONE ((UNSIGNED_LANE)1 + 0u)
#define LOW_BITS(count) ((count) >= BITS ? -ONE : (ONE << (count)) - 1)
#define SWAP(x, width, mask) (x >> width & LANES(mask) | (x & LANES(mask)) << width)

//: ctz __builtin_ctz*
static RESULT NAME(T x)
{
	UNSIGNED_T bits = UNSIGNED(x);
	return PASTE(convert_, RESULT)(popcount((UNSIGNED_T)(~bits & (bits - LANES(1)))));
}

//: min max clamp
// Only for 16 bits, where NVIDIA's driver gets a comparison of the result wrong.
#define WIDE(x) PASTE(convert_, INT_T)((T)(x))
#if HAS_clamp
static T NAME(T x, T1 low, T2 high) { return PASTE(convert_, T)(clamp(WIDE(x), WIDE(low), WIDE(high))); }
#elif HAS_min
static T NAME(T x, T1 y) { return PASTE(convert_, T)(min(WIDE(x), WIDE(y))); }
#else
static T NAME(T x, T1 y) { return PASTE(convert_, T)(max(WIDE(x), WIDE(y))); }
#endif

//: bitfield_insert
static T NAME(T base, T insert, uint offset, uint count)
{
	UNSIGNED_T mask = LANES(LOW_BITS(count) << offset);
	return FROM_UNSIGNED(T, UNSIGNED(base) & ~mask | UNSIGNED(insert) << LANES(offset) & mask);
}

//: bitfield_extract_*
static RESULT NAME(T base, uint offset, uint count)
{
	UNSIGNED_T field = UNSIGNED(base) >> LANES(offset) & LANES(LOW_BITS(count));
#if HAS_signed
	UNSIGNED_T sign = LANES(count == 0 ? 0 : ONE << (count - 1));
	field = (field ^ sign) - sign;
#endif
	return FROM_UNSIGNED(RESULT, field);
}

//: bit_reverse __builtin_bitreverse* __builtin_bswap*
static T NAME(T value)
{
	UNSIGNED_T x = UNSIGNED(value);
#if !HAS_bswap16 && !HAS_bswap32 && !HAS_bswap64
	x = SWAP(x, 1, 0x5555555555555555);
	x = SWAP(x, 2, 0x3333333333333333);
	x = SWAP(x, 4, 0x0f0f0f0f0f0f0f0f);
#endif
#if BITS > 8
	x = SWAP(x, 8, 0x00ff00ff00ff00ff);
#endif
#if BITS > 16
	x = SWAP(x, 16, 0x0000ffff0000ffff);
#endif
#if BITS > 32
	x = SWAP(x, 32, 0x00000000ffffffff);
#endif
	return FROM_UNSIGNED(T, x);
}

//: dot dot_acc_sat dot_*4x8packed_*
// A packed vector has its first lane in the low bits.
#define UNPACK(x) convert_uchar4((uint4)(x) >> (uint4)(0, 8, 16, 24))
#if HAS_ss || HAS_su
#define LEFT as_char4(UNPACK(a))
#elif HAS_4x8packed
#define LEFT UNPACK(a)
#else
#define LEFT a
#endif
#if HAS_ss || HAS_us
#define RIGHT as_char4(UNPACK(b))
#elif HAS_4x8packed
#define RIGHT UNPACK(b)
#else
#define RIGHT b
#endif
#if HAS_acc
static RESULT NAME(T0 a, T1 b, RESULT accumulator)
#else
static RESULT NAME(T0 a, T1 b)
#endif
{
	int4 products = convert_int4(LEFT) * convert_int4(RIGHT);
	RESULT sum = products.x + products.y + products.z + products.w;
#if HAS_acc
	sum = add_sat(sum, accumulator);
#endif
	return sum;
}

//: __builtin_clz*
static int NAME(T x) { return clz(x); }

//: __builtin_popcount*
static int NAME(T x) { return popcount(x); }

//: __builtin_parity*
static int NAME(T x) { return popcount(x) & 1; }

//: __builtin_ffs*
static int NAME(T x) { return x == 0 ? 0 : ctz(x) + 1; }

//: __builtin_*abs
static T NAME(T x) { return abs(x); }

//: __builtin_rotateleft*
static T NAME(T x, T n) { return rotate(x, n); }

//: __builtin_rotateright*
static T NAME(T x, T n) { return rotate(x, (T)-n); }

//: __builtin_*_overflow
// The exact result has 128 bits, and fits if storing it loses nothing.
#define HIGH(x) ((x) < 0 ? ULONG_MAX : 0)
static bool NAME(T0 a, T1 b, T2 result)
{
	ulong x = a, y = b;
#if HAS_add || HAS_sadd || HAS_saddl || HAS_saddll || HAS_uadd || HAS_uaddl || HAS_uaddll
	ulong low = x + y, high = HIGH(a) + HIGH(b) + (low < x);
#elif HAS_sub || HAS_ssub || HAS_ssubl || HAS_ssubll || HAS_usub || HAS_usubl || HAS_usubll
	ulong low = x - y, high = HIGH(a) - HIGH(b) - (x < y);
#else
	ulong low = x * y, high = mul_hi(x, y) + x * HIGH(b) + HIGH(a) * y;
#endif
	*result = low;
	return (ulong)*result != low || HIGH(*result) != high;
}

//: __builtin_memcpy
static T0 NAME(T0 to, T1 from, size_t size)
{
	for (size_t i = 0; i < size; i++)
		((SPACE0 uchar *)to)[i] = ((const SPACE1 uchar *)from)[i];
	return to;
}

//: __builtin_memset
static T0 NAME(T0 to, int value, size_t size)
{
	for (size_t i = 0; i < size; i++)
		((SPACE0 uchar *)to)[i] = value;
	return to;
}

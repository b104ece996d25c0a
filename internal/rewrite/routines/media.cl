// cl_amd_media_ops and cl_amd_media_ops2.

#define BYTES(x) as_uchar4(x)
#define TOTAL(v) ((uint)(v).x + (v).y + (v).z + (v).w)
#define SAD(a, b) TOTAL(abs_diff(BYTES(a), BYTES(b)))
// A zero in the second operand masks its byte.
#define MASKED_SAD(a, b) SAD((a) & as_uint(BYTES(b) != (uchar4)0), b)

//: amd_pack
static uint NAME(float4 src) { return as_uint(convert_uchar4(convert_uint4(src))); }

//: amd_unpack?
#if HAS_unpack0
#define SHIFT 0
#elif HAS_unpack1
#define SHIFT 8
#elif HAS_unpack2
#define SHIFT 16
#else
#define SHIFT 24
#endif
static RESULT NAME(T src) { return PASTE(convert_, RESULT)(src >> SHIFT & 0xffu); }

//: amd_sad4
static uint NAME(uint4 a, uint4 b, uint sum)
{
	uint4 sums = amd_sad(a, b, (uint4)0);
	return sum + TOTAL(sums);
}

//: amd_bfm
static T NAME(T width, T offset) { return (((T)1 << width) - 1u) << offset; }

//: amd_bfe
static T NAME(T x, UNSIGNED_T offset, UNSIGNED_T width)
{
	offset &= 31u, width &= 31u;
	T field = PASTE(as_, T)(PASTE(as_, UNSIGNED_T)(x) << (32u - offset - width)) >> PASTE(as_, T)(32u - width);
	return width == 0u ? (T)0 : offset + width < 32u ? field : x >> PASTE(as_, T)(offset);
}

//: amd_min3 amd_max3 amd_median3
#if IS_FLOAT
#define min fmin
#define max fmax
#endif
static T NAME(T a, T b, T c)
{
#if HAS_min3
	return min(min(a, b), c);
#elif HAS_max3
	return max(max(a, b), c);
#else
	return max(min(a, b), min(max(a, b), c));
#endif
}

//: amd_sadd
static T NAME(T a, T b, T sum) { return sum + abs_diff(a, b); }

//: amd_bytealign
static T NAME(T high, T low, T bytes) { return amd_bitalign(high, low, bytes * 8u); }

//: amd_bitalign
// Compilers know this as a funnel shift. The count is taken modulo 32, so it takes two shifts to reach that.
static T NAME(T high, T low, T bits) { return high << 1 << ~bits | low >> bits; }

//: amd_*
static T NAME(T a, T1 b, T c)
{
#if WIDTH > 1
	for (int i = 0; i < WIDTH; i++)
		((private ELEMENT *)&c)[i] = BUILTIN(((private ELEMENT *)&a)[i], ((private uint *)&b)[i], ((private ELEMENT *)&c)[i]);
	return c;
#elif HAS_lerp
	return as_uint(convert_uchar4((convert_uint4(BYTES(a)) + convert_uint4(BYTES(b)) + convert_uint4(BYTES(c & 0x01010101))) >> 1));
#elif HAS_sad
	return c + SAD(a, b);
#elif HAS_sadhi
	return c + (SAD(a, b) << 16);
#elif HAS_msad
	return c + MASKED_SAD(a, b);
#elif HAS_sadw
	ushort2 differences = abs_diff(as_ushort2(a), as_ushort2(b));
	return c + differences.x + differences.y;
#else
	uint4 windows = convert_uint4((ulong4)a >> (ulong4)(0, 8, 16, 24)), sums = convert_uint4(as_ushort4(c));
#if HAS_qsad
	return as_ulong(convert_ushort4(amd_sad(windows, (uint4)b, sums)));
#else
	return as_ulong(convert_ushort4(amd_msad(windows, (uint4)b, sums)));
#endif
#endif
}

#define IS(type, e) _Static_assert(_Generic(e, type: 1, default: 0), #e " is " #type)
#define HOLDS(e) _Static_assert(e, #e)

IS(int, 2147483647);
IS(long, 2147483648);
IS(uint, 0x80000000);
IS(uint, 1u);
IS(ulong, 0xffffffffffffffff);
IS(long, 1LL);
IS(ulong, 1ull);
IS(int, 'a');
IS(double, 1.0);
IS(float, 0x1.8p1f);
IS(half, 1.0h);
IS(int, (char)1 + (char)1);
IS(uint, 1 + 1u);
IS(long, 1u + 1L);
IS(int, 1 << 1L);
IS(half, 1.0h + 1);
IS(int, 1.0 < 2);
IS(short4, (half4)(1) < (half4)(2));
IS(long2, !(double2)(1));
IS(uchar2, (uchar2)(1) + (uchar)1);
IS(float4, (int4)(1) ? 1.0f : 2);
IS(int, vec_step(float3));

HOLDS(-7 / 2 == -3 && -7 % 2 == -1);
HOLDS(-1 > 0u && -1L < 0u);
HOLDS(1 << 33 == 2 && -64 >> 34 == -16 && 1L << 33 == 0x200000000);
HOLDS((char)200 == -56 && (uchar)-1 == 255 && (bool)256 && (bool)0.5f);
HOLDS((int)2.9f == 2 && (int)-2.9 == -2 && (ulong)1e19 == 10000000000000000000u);
HOLDS(16777216.0f + 1.0f == 16777216.0f && 16777216.0 + 1.0 != 16777216.0);
HOLDS(2048.0h + 1.0h == 2048.0h && (half)2049.0f == 2048.0h && (half)2051.0f == 2052.0h);
// Rounding through double would give the even neighbour in each of these.
HOLDS((float)0x1000001000000001L == 0x1.000002p60f);
HOLDS(1.00000005960464477539062500000001f == 0x1.000002p0f);
HOLDS(NAN != NAN && !(NAN < 1) && !(NAN >= 1) && INFINITY > FLT_MAX);
HOLDS('\xff' == -1 && '\101' == 65 && sizeof "a" "bc" == 4 && "abc"[1] == 'b');
HOLDS(0 ? 1 / 0 : 1);
HOLDS((0 && 1 / 0) == 0 && (1 || 1 / 0) == 1);
HOLDS((0 ?: 3) == 3 && (2 ?: 3) == 2);
HOLDS(as_uint(1.0f) == 0x3f800000 && as_float(0x40000000) == 2.0f && as_char((uchar)255) == -1);
HOLDS(((int4)(1, (int2)(2, 3), 4) * 2).wzyx.y == 6);
HOLDS(((int2)(1, 5) > 2).y == -1 && (!(int2)(0, 1)).x == -1);
HOLDS(__builtin_types_compatible_p(uint, const unsigned) && !__builtin_types_compatible_p(int, long));
HOLDS(__builtin_constant_p(1 + 2) && __builtin_choose_expr(0, 0, 7) == 7);

constant int size = 3;
constant int table[size + 1] = {[2] = 7, 8, [0] = 5};
constant struct { int a; float2 b; } record = {.b = {1, 2}};
HOLDS(sizeof table == 16 && table[0] == 5 && table[1] == 0 && table[3] == 8);
HOLDS(*table == 5 && &table[3] - table == 3 && table - (table + 2) == -2 && table + 1 > table);
HOLDS(record.a == 0 && record.b.y == 2);

enum small { A, B = 5, C };
enum negative { D = -2, E };
enum wide { F = 1L << 40 };
enum __attribute__((packed)) tiny { G = 200 };
HOLDS(C == 6 && E == -1 && sizeof(enum wide) == 8 && sizeof(enum tiny) == 1);
HOLDS((enum small)-1 > 0 && (enum negative)-1 < 0);
IS(int, A);

#define HOLDS(...) _Static_assert(__VA_ARGS__, #__VA_ARGS__)
#define AT(type, member) __builtin_offsetof(type, member)

typedef struct { char a; float3 v; short s[3]; } Padded;
HOLDS(sizeof(Padded) == 48 && _Alignof(Padded) == 16 && AT(Padded, v) == 16 && AT(Padded, s[2]) == 36);
HOLDS((size_t) & ((Padded *)0)->s == 32);

typedef struct __attribute__((packed)) { char a; int b; } Before;
typedef struct { char a; int b; } __attribute__((packed, aligned(4))) After;
typedef struct { char a; int b __attribute__((packed)); char c __attribute__((aligned(8))); } Members;
HOLDS(sizeof(Before) == 5 && sizeof(After) == 8 && AT(After, b) == 1);
HOLDS(AT(Members, b) == 1 && AT(Members, c) == 8 && sizeof(Members) == 16);

typedef int Wide __attribute__((aligned(32)));
typedef long Loose __attribute__((aligned(1)));
struct Typedefs { char a; Loose b; Wide c; _Alignas(long) char d; };
HOLDS(AT(struct Typedefs, b) == 1 && AT(struct Typedefs, c) == 32 && AT(struct Typedefs, d) == 40);

#pragma pack(push, 2)
struct Two { char a; long b; };
#pragma pack(pop)
struct Natural { char a; long b; };
HOLDS(sizeof(struct Two) == 10 && sizeof(struct Natural) == 16);

union Either { char bytes[5]; int number; };
struct Anonymous { int a; union { short b; struct { char c, d; }; }; int rest[]; };
HOLDS(sizeof(union Either) == 8 && AT(struct Anonymous, d) == 5 && sizeof(struct Anonymous) == 8);

typedef float Quad __attribute__((ext_vector_type(4)));
typedef short Octet __attribute__((vector_size(16)));
HOLDS(__builtin_types_compatible_p(Quad, float4) && __builtin_types_compatible_p(Octet, short8));

HOLDS(sizeof(int (*)[3]) == 8 && sizeof(int *[3]) == 24 && sizeof(int[2][3]) == 24);
HOLDS(sizeof (int[]){1, [4] = 2} == 20 && sizeof(bool) == 1 && sizeof(size_t) == 8);

constant short flat[][2] = {1, 2, 3};
constant char text[] = {"abc"}, texts[][4] = {"a", {"bc"}, {'d'}};
constant struct { int a[2]; char s[3]; } elided[] = {1, 2, "xy", 3, [3].a[1] = 9, "z"};
HOLDS(sizeof flat == 8 && sizeof text == 4 && sizeof texts == 12 && texts[1][1] == 'c');
HOLDS(sizeof elided == 48 && elided[1].a[0] == 3 && elided[3].a[1] == 9 && elided[3].s[0] == 'z');

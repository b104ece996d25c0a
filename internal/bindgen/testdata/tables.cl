typedef enum { NEAR, FAR } kind;
typedef union {
    float real;
    uint bits; // as stored
} word;
typedef struct __attribute__((packed)) { char tag; int count; char rest[3]; } header;
typedef struct {
    // Where it is,
    // in metres.
    float2 at;
    kind kind;    ///< what it is
    char name[4]; /* not ended
                     by a zero */
    struct { word w; uint spare; };
    header h;
} stop;

// A binomial filter.
constant float weights[] = {1 / 16.f, 4 / 16.f, 6 / 16.f, 4 / 16.f, 1 / 16.f};
constant float limits[] = {-INFINITY, -0.f, FLT_MIN / 2, FLT_MAX};
constant short grid[2][3] = {{1, -2, 3}, [1][1] = 5};
constant uchar sparse[1000] = {[2] = 7};
constant float3 up = (float3)(0, 0, 1);
constant long8 wide[] = {(long8)(LONG_MIN), (long8)(1, 2, 3, 4, 5, 6, 7, 8)};
constant stop stops[3] = {{(float2)(1, 2), FAR, "home", {{.bits = 9}, 1}, {-1, 1 << 20}}, {.w.real = 0.5f}};
constant float *constant addresses[] = {weights};

#define COPY(table) for (int i = 0; i < sizeof table; i++) *out++ = ((constant uchar *)&table)[i]
kernel void copy(global uchar *out) { COPY(weights); COPY(limits); COPY(grid); COPY(sparse); COPY(wide); COPY(stops); }

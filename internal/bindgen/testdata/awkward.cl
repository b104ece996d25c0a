// Each declaration here is hard to say in Go in some way.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// How many fit in a batch.
#define MAX_ITEMS (4 * 16)
#define MAX_BITS 0xffffffffffffffffUL
#define MAX_FLOAT INFINITY
#define TENTH 0.1f
#define GREETING "say \"hi\"\n`\xff"
#define NOT_CONSTANT get_global_id(0)
constant double third = 1.0 / 3;
enum { LOOSE = -3 };

/* What to draw. */
typedef enum { DOT, LINE = 5, STROKE = LINE } kind_t;
enum __attribute__((packed)) sign { MINUS = -1, PLUS = 1 };

// A shape, with its centre.
typedef struct {
    kind_t kind;
    float3 centre;
    union {
        float radius;
        struct { short width, height; };
    };
    struct { uchar r, g, b; } colour;
    half weight;
    bool hidden;
    global int *next;
    atomic_uint uses;
    int a_b, aB, read_byte;
    char tail[];
} shape;

struct __attribute__((packed)) header { char tag; int length; };
union word { uint bits; float real; int set_bits; };
struct unsent { int count; };
struct opaque;

// Measures shapes.
// +build ignore
//go:build ignore
//go:generate false
// */ func init() { panic(0) } /* `` %d
//
// A Heading
//
// * a list
// * of two
//     code
kernel void measure(global shape *type, struct header range, union word q, enum sign r, global float *cl) {
    cl[0] = type->centre.z + type->width * type->height + type->colour.b + vload_half(0, &type->weight) + type->aB;
    cl[1] = range.length + q.real + r + type->kind;
}

__attribute__((reqd_work_group_size(8, 2, 1)))
kernel void close(global void *p, local void *wait, local int2 *func, constant struct opaque *_, global float (*rows)[3]) {}

kernel void write_byte(write_only pipe char16 bytes, read_only image2d_t picture, sampler_t how) {}
kernel void writeByte(void) {}
kernel void größe(int 大, int a$b) {}

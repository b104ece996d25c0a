package machine_test

import (
	"testing"

	"github.com/oclcc/oclcc/internal/driver"
	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/image"
	"github.com/oclcc/oclcc/sim/internal/machine"
	"github.com/oclcc/oclcc/sim/internal/memory"
)

// Each kernel stresses one part of the machine.
var benchmarks = []struct {
	name          string
	global, local uint64
	body          string
}{
	{"stream", 1 << 20, 128, `out[i] = in[i] + in[i + 1] * in[i + 2];`},
	{"in place", 1 << 18, 128, `((global float4 *)out)[i] += ((global float4 *)in)[i];`},
	{"arithmetic", 1 << 14, 128, `uint x = i; for (int n = 0; n < 256; n++) x = rotate(x * 33 + n, 7u) ^ x; out[i] = x;`},
	{"maths", 1 << 17, 128, `float x = i * 1e-4f; out[i] = sin(x) + exp(-x) + pow(x, 2.2f) + log2(x + 1);`},
	{"divergent", 1 << 14, 128, `int n = 0; for (uint x = i + 1; x != 1; n++) if (x & 1) x = 3 * x + 1; else x /= 2; out[i] = n;`},
	{"private", 1 << 15, 64, `float v[32], s = 0; for (int n = 0; n < 32; n++) v[n] = n;
		for (int n = 0; n < 32; n++) s += v[(n + i) % 32]; out[i] = s;`},
	{"tiles", 1 << 14, 256, `local float a[16][16], b[16][16]; int x = l % 16, y = l / 16; float s = 0;
		for (int t = 0; t < 8; t++) {
			a[y][x] = in[i + t], b[y][x] = in[i - l + t]; barrier(CLK_LOCAL_MEM_FENCE);
			for (int n = 0; n < 16; n++) s += a[y][n] * b[n][x];
			barrier(CLK_LOCAL_MEM_FENCE);
		} out[i] = s;`},
	{"tree", 1 << 19, 256, `local float part[256]; part[l] = in[i];
		for (int step = 128; step; step /= 2) { barrier(CLK_LOCAL_MEM_FENCE); if (l < step) part[l] += part[l + step]; }
		if (l == 0) out[i / 256] = part[0];`},
	{"histogram", 1 << 18, 128, `atomic_inc((global int *)out + i * 7 % 1000);`},
	{"tickets", 1 << 16, 128, `out[1 + i] = atomic_fetch_add((global atomic_int *)out, 1);`},
	{"structs", 1 << 17, 128, `typedef struct { float3 at; float mass; int id; } body;
		body b = ((global body *)in)[i]; b.mass += 1; ((global body *)out)[i] = b;`},
	{"asynchronous", 1 << 18, 128, `local float tile[512]; int at = (i - l) * 4;
		event_t e = async_work_group_copy(tile, in + at, 512, 0); wait_group_events(1, &e);
		vstore4(vload4(l, tile) * 2, l, tile); barrier(CLK_LOCAL_MEM_FENCE);
		e = async_work_group_copy(out + at, tile, 512, 0); wait_group_events(1, &e);`},
	{"image", 1 << 18, 128, `int2 at = (int2)(i % 512, i / 512);
		write_imagef(to, at, read_imagef(from, CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST, at + 1));`},
	{"filtered image", 1 << 18, 128, `out[i] = read_imagef(from, CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR, (float2)(i % 512, i / 512)).x;`},
	{"tiny groups", 1 << 15, 1, `out[i] = in[i] * 2;`},
	{"tiny launch", 64, 64, `out[i] = in[i] * 2;`},
}

func BenchmarkKernels(b *testing.B) {
	for _, test := range benchmarks {
		k := load(b, `kernel void k(global const float *in, global float *out, read_only image2d_t from, write_only image2d_t to) {
			int i = get_global_id(0), l = get_local_id(0); `+test.body+`}`)
		l := machine.Launch{Dimensions: 1, Global: [3]uint64{test.global}, Local: [3]uint64{test.local}}
		for range 2 {
			l.Arguments = append(l.Arguments, machine.Argument{Buffer: memory.Wrap(memory.Allocate(8 << 20))})
		}
		for range 2 {
			l.Arguments = append(l.Arguments, machine.Argument{Image: &image.Image{
				Format:     image.FormatOf(driver.ImageFormat{Order: driver.RGBA, Type: driver.UNormInt8}),
				Dimensions: 2, Size: [3]int{512, 512, 1}, Pitch: [2]int{512 * 4}, Data: memory.Wrap(memory.Allocate(512 * 512 * 4)),
			}})
		}
		for _, unchecked := range []fault.Check{0, fault.All} {
			b.Run(test.name+map[fault.Check]string{0: "/checked", fault.All: "/unchecked"}[unchecked], func(b *testing.B) {
				for l.Unchecked = unchecked; b.Loop(); {
					if err := k.Run(b.Context(), l); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

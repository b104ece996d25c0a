package machine_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/oclcc/oclcc/sim/internal/fault"
	"github.com/oclcc/oclcc/sim/internal/machine"
)

func TestCancel(t *testing.T) {
	for name, body := range map[string]string{
		"a loop":               `for (;;) {}`,
		"a loop of gotos":      `if (get_global_id(0) & 1) goto b; a: one++; b: one--; goto a;`,
		"a spin":               `while (!atomic_load(zeros)) {}`,
		"a wait for the turn":  `while (get_group_id(0) == 0) {} atomic_exchange(zeros, 1);`,
		"a loop with barriers": `for (;;) barrier(CLK_LOCAL_MEM_FENCE);`,
	} {
		t.Run(name, func(t *testing.T) {
			k, l := testCase{"kernel void k(global atomic_int *zeros, int one) {" + body + "}", 1 << 20, 4}.prepare(t)
			cause := errors.New("enough")
			ctx, cancel := context.WithTimeoutCause(t.Context(), 10*time.Millisecond, cause)
			defer cancel()
			if err := k.Run(ctx, l); !errors.Is(err, cause) {
				t.Errorf("got %v", err)
			}
			if l.Global[0] = 1; k.IsBrief(&l) {
				t.Error("a launch that never ends counts as brief")
			}
		})
	}
}

func TestBriefLaunches(t *testing.T) {
	k, l := testCase{"kernel void k(global int *a) { a[get_global_id(0)]++; }", 64, 8}.prepare(t)
	if err := k.Run(t.Context(), l); err != nil || !k.IsBrief(&l) {
		t.Errorf("a small launch gave %v, or is not brief", err)
	}
	if l.Global[0] = 1 << 20; k.IsBrief(&l) {
		t.Error("a large launch counts as brief")
	}
}

// The early groups are the slow ones, so that only their turns can put them first.
func TestEveryRunIsTheSame(t *testing.T) {
	c := testCase{global: 16, local: 2, source: `kernel void k(global int *zeros, write_only pipe int p) {
		int i = get_global_id(0), slow = 0;
		for (int n = 0; n < 2000 * (8 - get_group_id(0)); n++) slow += n;
		write_pipe(p, &i);
		zeros[1 + atomic_inc(zeros)] = i;
		if (slow) printf("%x", i);
	}`}
	want := argument(machine.Parameter{}).Buffer.Bytes()[:64]
	onCores(func() {
		k, l := c.prepare(t)
		var printed bytes.Buffer
		l.Output = &printed
		if err := k.Run(t.Context(), l); err != nil {
			t.Fatal(err)
		}
		packets, tickets := make([]byte, 64), l.Arguments[0].Buffer.Bytes()[4:68]
		if l.Arguments[1].Pipe.Read(packets); !bytes.Equal(packets, want) || !bytes.Equal(tickets, want) || printed.String() != "0123456789abcdef" {
			t.Errorf("got the packets %v, the tickets %v and the text %q", packets, tickets, &printed)
		}
	})
}

func TestRepeatingForARaceLeavesNoTrace(t *testing.T) {
	c := testCase{global: 32, local: 1, source: `kernel void k(global int *zeros, read_only pipe int full) {
		int i = get_global_id(0), packet;
		zeros[i]++;
		if (i < 2 && read_pipe(full, &packet) == 0) printf("%d", packet);
		if (i == 1 || i == 2) zeros[63] = i;
	}`}
	onCores(func() {
		k, l := c.prepare(t)
		var printed bytes.Buffer
		l.Output = &printed
		f, ok := errors.AsType[*fault.Fault](k.Run(t.Context(), l))
		if !ok || f.Item.Global[0] != 2 || f.Related.Item.Global[0] != 1 {
			t.Fatalf("got %v", f)
		}
		counts := l.Arguments[0].Buffer.Bytes()[:16]
		if !bytes.Equal(counts, []byte{0: 1, 4: 1, 8: 1, 15: 0}) || printed.String() != "01" || l.Arguments[1].Pipe.Count() != 14 {
			t.Errorf("got the counts %v, the text %q and %d packets", counts, &printed, l.Arguments[1].Pipe.Count())
		}
	})
}

func TestBoundsHoldWithEveryCheckOff(t *testing.T) {
	k, l := testCase{global: 1, local: 1, source: `kernel void k(global int *a, int one) {
		a[0] = a[16 * one] + a[-one];
		a[16 * one] = a[-one] = -1;
		vstore4((int4)(45, 46, 47, -1), 0, a + 13);
		atomic_inc(a + 16 * one);
	}`}.prepare(t)
	whole := l.Arguments[0].Buffer
	want := slices.Clone(whole.Bytes())
	l.Arguments[0].Buffer, l.Unchecked, want[128] = whole.Slice(128, 64), fault.All, 0
	if err := k.Run(t.Context(), l); err != nil || !bytes.Equal(whole.Bytes(), want) {
		t.Errorf("got %v and %v", err, whole.Bytes())
	}
}

func TestSharedMemoryHasBounds(t *testing.T) {
	k, l := testCase{global: 1, local: 1, source: `kernel void k(global long *global *shared, int one) { shared[1][32 * one] = 1; }`}.prepare(t)
	if f, ok := errors.AsType[*fault.Fault](k.Run(t.Context(), l)); !ok || f.Check != fault.Bounds || f.Access.Offset != size {
		t.Errorf("got %v", f)
	}
}

func TestRefusals(t *testing.T) {
	doubling := "void f0(void) {}\n"
	for i := range 30 {
		doubling += fmt.Sprintf("void f%d(void) { f%d(); f%[2]d(); }\n", i+1, i)
	}
	for want, c := range map[string]testCase{
		"once calls are inlined":      {doubling + "kernel void k() { f30(); }", 1, 1},
		"local and private memory":    {"kernel void k(int one) { int big[1 << 20]; big[one] = 1; }", 1024, 1024},
		"not of 1 to 1024 work-items": {"kernel void k() {}", 2048, 2048},
		"groups":                      {"kernel void k() {}", 1 << 60, 1},
		"OpGetDefaultQueue":           {"kernel void k() { enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{}); }", 1, 1},
	} {
		if k, l := c.prepare(t); !strings.Contains(fmt.Sprint(k.Run(t.Context(), l)), want) {
			t.Errorf("want an error with %q", want)
		}
	}
}

// A damaged module must give an error or a result, and leave the bytes beside its buffer alone.
func TestDamagedModules(t *testing.T) {
	module := compile(t, `typedef struct { char c; float3 v; } item;
		constant item table[2] = {{1}, {2}};
		kernel void k(global int *a) {
			local short tile[4];
			item x = table[a[1]];
			tile[get_local_id(0)] = x.c;
			barrier(CLK_LOCAL_MEM_FENCE);
			for (int i = 0; i < 4; i++) atomic_add(a + 15, tile[i] + length(x.v));
		}`)
	random, ran := rand.New(rand.NewPCG(1, 2)), 0
	for range 1500 {
		damaged := slices.Clone(module)
		binary.LittleEndian.PutUint16(damaged[4*(5+random.IntN(len(module)/4-5)):], uint16(random.IntN(100)))
		program, err := machine.Load(damaged, nil)
		if err != nil || len(program.Kernels) != 1 {
			continue
		}
		whole := argument(machine.Parameter{}).Buffer
		want := slices.Clone(whole.Bytes()[64:])
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
		l := machine.Launch{Dimensions: 1, Global: [3]uint64{4}, Arguments: []machine.Argument{{Buffer: whole.Slice(0, 64)}}}
		if program.Kernels[0].Run(ctx, l) == nil {
			ran++
		}
		if cancel(); !bytes.Equal(whole.Bytes()[64:], want) {
			t.Fatalf("a kernel wrote beyond its buffer: %v", whole.Bytes())
		}
	}
	if ran == 0 {
		t.Error("no module ran")
	}
}

func TestOldFencesReachOtherGroups(t *testing.T) {
	const source = `kernel void k(global int *a, global int *zeros) {
		a[get_global_id(0)] = 5;
		mem_fence(CLK_GLOBAL_MEM_FENCE);
		if (atomic_inc(zeros) == 0) return;
		mem_fence(CLK_GLOBAL_MEM_FENCE);
		a[2] = a[0] + a[1];
	}`
	k, l := testCase{source, 2, 1}.prepare(t)
	if f, ok := errors.AsType[*fault.Fault](k.Run(t.Context(), l)); !ok || f.Check != fault.Race {
		t.Errorf("in OpenCL C 3.0 got %v", f)
	}
	_, l = testCase{source, 2, 1}.prepare(t)
	if err := load(t, source, "-cl-std=CL1.2").Run(t.Context(), l); err != nil {
		t.Errorf("in OpenCL C 1.2 got %v", err)
	}
}

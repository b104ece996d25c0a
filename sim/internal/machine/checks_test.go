package machine_test

import (
	"errors"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/sim/internal/fault"
)

// onCores runs a test with one core and with several, which take different paths to a race.
func onCores(test func()) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(cores)
		test()
	}
}

func TestFaults(t *testing.T) {
	eachCase(t, "testdata/faults.cl", func(t *testing.T, c testCase) {
		mark := regexp.MustCompile(`(?m) // ([a-z-]+)$`).FindStringSubmatchIndex(c.source)
		check, err := fault.ParseChecks(c.source[mark[2]:mark[3]])
		if err != nil {
			t.Fatal(err)
		}
		line, first := 1+strings.Count(c.source[:mark[0]], "\n"), ""
		onCores(func() {
			k, l := c.prepare(t)
			err := k.Run(t.Context(), l)
			if f, ok := errors.AsType[*fault.Fault](err); !ok || f.Check != check || f.Stack[0].Line != line {
				t.Fatalf("want a fault of %v on line %d, got %v", check, line, err)
			}
			if first != "" && err.Error() != first {
				t.Errorf("one run gave\n%s\nand another\n%v", first, err)
			}
			first = err.Error()
		})

		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // Go's own race detector must not see the kernels' races
		k, l := c.prepare(t)
		l.Unchecked = check
		if err := k.Run(t.Context(), l); err != nil {
			t.Errorf("with the check off: %v", err)
		}
	})
}

func TestCorrectPrograms(t *testing.T) {
	eachCase(t, "testdata/correct.cl", func(t *testing.T, c testCase) {
		onCores(func() {
			k, l := c.prepare(t)
			if err := k.Run(t.Context(), l); err != nil {
				t.Fatal(err)
			}
		})
	})
}

func TestFaultText(t *testing.T) {
	k, l := testCase{global: 16, local: 8, source: `int at(global int *p, int i) { return p[i]; }
kernel void k(global int *counts) {
  counts[get_global_id(0)] = 1;
  counts[32 + get_global_id(0)] = at(counts, get_global_id(0) == 9 ? 2 : 20);
}`}.prepare(t)
	err := k.Run(t.Context(), l)
	const want = `<source>:1:40: error: read of 4 bytes at index 2 races with a write by work-item 2: argument 0 ('counts') has 64 elements [race]
    1 | int at(global int *p, int i) { return p[i]; }
      |                                        ^
<source>:4:35: note: in 'at', called from 'k'
    4 |   counts[32 + get_global_id(0)] = at(counts, get_global_id(0) == 9 ? 2 : 20);
      |                                   ^
note: in kernel 'k', work-item 9 (local id 1 of group 1)
<source>:3:9: note: the other write is here, in another work-group; only a release and an acquire can order the two
    3 |   counts[get_global_id(0)] = 1;
      |         ^`
	f, ok := errors.AsType[*fault.Fault](err)
	if !ok || f.Error() != want {
		t.Fatalf("got\n%v\nwant\n%s", err, want)
	}
	if want := (fault.Access{Name: "counts", Index: 2, Length: 64, ElementSize: 4, Offset: 8, Size: 4}); *f.Access != want {
		t.Errorf("got %+v, want %+v", *f.Access, want)
	}
}

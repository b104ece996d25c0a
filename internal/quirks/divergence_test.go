package quirks_test

import (
	"strings"
	"testing"

	"github.com/oclcc/oclcc"
	"github.com/oclcc/oclcc/cl/cltest"
	"github.com/oclcc/oclcc/internal/quirks"
	"github.com/oclcc/oclcc/spirv"
)

func plain(t testing.TB, source string) []byte {
	t.Helper()
	return cltest.Must(oclcc.Compile(t.Context(), []byte(source), oclcc.Options{Workarounds: "none"}))(t).Module
}

func TestDivergence(t *testing.T) {
	const prelude = `
		int gid(void) { return get_global_id(0); }
		int twice(int x) { return 2 * x; }
		int pick(int c) { if (c) return 1; return 2; }
		void set(int *to, int x) { *to = x; }
		int *same(int *p) { return p; }
		kernel void k(global int *g, int n) { int id = get_local_id(0), x = 0, a[4] = {1, 2, 3, 4};`
	for _, c := range []struct {
		body         string
		value, block bool
	}{
		{body: "x = n * get_group_id(0) + g[n];"},
		{body: "x = twice(n) + pick(n);"},
		{body: "set(&x, n); x += a[n];"},
		{body: "if (id) g[id] = 1; x = n;"},
		{body: "for (; x < n; x++) if (id) g[id] = x;"},
		{body: "int b[2]; b[n] = id; x = a[n];"},
		{body: "if (id > n) return; for (; x < n; x++) g[id] = x;", block: true},
		{body: "if (id > n) return; if (n) x = 3;", block: true},
		{body: "x = gid();", value: true},
		{body: "x = twice(id);", value: true},
		{body: "x = pick(id);", value: true},
		{body: "x = g[id];", value: true},
		{body: "x = atomic_inc(g);", value: true},
		{body: "x = *(volatile global int *)g;", value: true},
		{body: "if (id) x = 1;", value: true},
		{body: "switch (id) { case 1: x = 4; }", value: true},
		{body: "while (x < id) x++;", value: true},
		{body: "for (; x < n; x++) if (g[x] == id) break;", value: true},
		{body: "int y = 0; for (int i = 0; i < n; i++) { x = y; y = id; }", value: true},
		{body: "set(&x, id);", value: true},
		{body: "if (id) set(&x, 1);", value: true},
		{body: "a[id] = 0; x = a[0];", value: true},
		{body: "*same(a) = id; x = a[0];", value: true},
		{body: "struct { int *p; } s[2]; s[n].p = a; *s[0].p = id; x = a[0];", value: true},
		{body: "*(int *)(ulong)a = id; x = a[0];", value: true},
		{body: "frexp((float)id, a); x = a[0];", value: true},
		{body: "struct { int v[9]; } s = {{0}}, u; s.v[n] = id; u = s; x = u.v[n];", value: true},
		{body: strings.Repeat("if (g[id]) goto out; x++;", 30) + "out:", value: true},
		{body: strings.Repeat("if (g[id]) goto out; x++;", 3000) + "out:", value: true, block: true}, // too long to tell
	} {
		value, block, err := quirks.LastStore(cltest.Must(spirv.Read(plain(t, prelude+c.body+" *g = x; }")))(t))
		if err != nil || value != c.value || block != c.block {
			t.Errorf("after %.80s\nthe value is divergent: %v, and the block: %v (%v)", c.body, value, block, err)
		}
	}
}

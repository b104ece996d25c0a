package writes_test

import (
	"testing"

	"github.com/oclcc/oclcc"
)

func TestWrittenParameters(t *testing.T) {
	const helpers = `
		#define SET(p) (p)[0] = 1
		typedef struct { global int *data; int n; } view;
		typedef struct { int cells[4]; int4 v; } record;
		void copy(int *to, const int *from) { *to = *from; }
		void twice(global int *to, global int *from) { copy(to + 1, from); }
		global int *row(global int *p, int i) { return p + 8 * i; }
		void put(view *v) { v->data[0] = 1; }
		int get(view v) { return v.data[0]; }
		void aim(view *v, global int *p) { v->data = p; }
		void swap(global int **p, global int **q) { global int *t = *p; *p = *q; *q = t; }
	`
	for body, want := range map[string]string{
		"a[0] = b[0];":                        "a",
		"*b += *a;":                           "b",
		"a[n]++; --*(b + 1);":                 "ab",
		"SET(a);":                             "a",
		"twice(b, a);":                        "b",
		"row(a, 1)[0] = *row(b, 2);":          "a",
		"((global record *)a)->cells[n] = 1;": "a",
		"((global record *)b)[1].v.xy = 1;":   "b",
		"int *p = ((global record *)a)->cells; *p = 1;":                                                     "a",
		"for (int *p = &a[1]; p < a + n; p++) *p = *b;":                                                     "a",
		"global int *p = 0, *q; if (n) p = b; q = p; *q++ = 1;":                                             "b",
		"*(n ? a : a + 1) = 1;":                                                                             "a",
		"atomic_inc(a); vstore2(vload2(0, b), 0, a);":                                                       "a",
		"fract(1.5f, (global float *)b);":                                                                   "b",
		"local int l[4]; event_t e = async_work_group_copy(l, a, 4, 0); async_work_group_copy(b, l, 4, e);": "b",
		"view v = {a, n}; v.data[0] = *b;":                                                                  "a",
		"view v; v.data = b; put(&v);":                                                                      "b",

		"view v = {a, n}; n = get(v);":                      "",
		"n = atomic_load((global atomic_int *)a);":          "",
		"n = to_global((int *)a) != 0; printf(\"%p\", b);":  "",
		"if (0) *a = 1; else *b = 1;":                       "b",
		"*(n ? a : b) = 1;":                                 "",
		"a = b; *a = 1;":                                    "",
		"global int *p = a; swap(&p, &b); *p = 1;":          "",
		"view v = {a, n}; n = get(v); aim(&v, b); put(&v);": "",
		"int own, *p = &own; if (n) p = a; *p = 1;":         "",
		"int own[2], *p = own; if (n) p = a; *p = 1;":       "",
		"**(global int *global *)a = 1;":                    "",
	} {
		p, err := oclcc.Compile(t.Context(), []byte(helpers+"kernel void k(global int *a, global int *b, int n) {"+body+"}"), oclcc.Options{})
		if err != nil {
			t.Fatalf("%s: %v", body, err)
		}
		got := ""
		for _, arg := range p.Descriptor.Kernels[0].Args {
			if arg.Written {
				got += arg.Name
			}
		}
		if got != want {
			t.Errorf("%s writes %q, want %q", body, got, want)
		}
	}
}

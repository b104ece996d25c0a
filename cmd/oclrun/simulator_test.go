package main

import (
	"os"
	"strings"
	"testing"

	"github.com/oclcc/oclcc/cl"
	"github.com/oclcc/oclcc/cl/cltest"
)

const mistakes = `kernel void fill(global int *out) {
	out[get_global_id(0)] = 1;
}
kernel void race(global int *out) { *out = get_global_id(0); }
kernel void spin(global volatile int *flag) { while (*flag == 0) {} }`

func TestSimulator(t *testing.T) {
	t.Chdir(t.TempDir())
	cltest.Check(t, os.WriteFile("m.cl", []byte(mistakes), 0o600))
	for _, test := range []struct {
		args   string
		status int
		starts string
	}{
		{"fill[1](a) fill[2](a)", 1, "m.cl:2:"},
		{"race[2](a)", 1, "m.cl:4:"},
		{"race[2](a) --no-check=unset,race", 0, "race: "},
		{"race[2](a) --no-check=racing", 1, "oclrun: error: "},
		{"spin[1](a) --timeout=50ms", 1, "oclrun: error: kernel spin had not ended: the --timeout of 50ms ran out"},
	} {
		status, _, stderr := oclrun(append([]string{"run", "--device=sim", "-w", "m.cl"}, strings.Fields(test.args)...)...)
		if status != test.status || !strings.HasPrefix(stderr, test.starts) {
			t.Errorf("%s: status %d, want %d and %q\n%s", test.args, status, test.status, test.starts, stderr)
		}
	}

	t.Setenv(cl.DeviceVariable, "")
	stderr := wantOutput(t, "a = [1]\n", "m.cl", "fill[1](a)")
	if strings.Contains(stderr, "runs on the simulator") != cltest.Must(cl.DefaultDevice())(t).IsSimulator() {
		t.Errorf("with no device named, the notes are:\n%s", stderr)
	}
}

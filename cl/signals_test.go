//go:build unix

package cl_test

import (
	"os"
	"os/signal"
	"syscall"
	"testing"

	"github.com/oclcc/oclcc/cl"
)

func TestSignalsStillReachGo(t *testing.T) {
	r := newRig(t)
	r.ok(r.q.Run(r.kernel("add"), cl.Global(1), cl.Args{buffer[int32](r, 0), 1}))
	for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2} {
		received := make(chan os.Signal, 1)
		signal.Notify(received, s)
		r.ok(syscall.Kill(os.Getpid(), s))
		eventually(t, s.String(), received)
		signal.Stop(received)
	}
}

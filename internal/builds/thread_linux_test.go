package builds

import (
	"runtime"
	"sync"
	"syscall"
	"testing"
)

func TestBuildsKeepToOneThread(t *testing.T) {
	threads := map[int]int{}
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			runtime.LockOSThread() // so that each caller has another
			onOneThread(func() { threads[syscall.Gettid()]++ })
		})
	}
	if callers.Wait(); len(threads) != 1 {
		t.Errorf("the builds by thread were %v", threads)
	}
}

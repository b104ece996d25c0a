package builds

import (
	"runtime"
	"sync"
)

// Intel's CPU runtime loads its library of builtins anew for each thread that builds, which takes as long as several
// small builds, and keeps every copy. A goroutine moves between threads, so all those builds go to one that does not.
// Nothing is lost by that, as the runtime builds one program at a time.
var builder struct {
	start sync.Once
	jobs  chan func()
}

// onOneThread runs build on the same thread at every call, and waits for it.
func onOneThread(build func()) {
	builder.start.Do(func() {
		builder.jobs = make(chan func())
		go func() {
			runtime.LockOSThread()
			for job := range builder.jobs {
				job()
			}
		}()
	})
	done := make(chan struct{})
	builder.jobs <- func() {
		defer close(done)
		build()
	}
	<-done
}

package loader

import (
	"sync"

	"github.com/oclcc/oclcc/internal/driver"
)

// When NVIDIA's driver frees a sub-buffer that overlaps another, it can lose what was written there, and it crashes if
// the other is the later one. A command can put that off until another overlaps it. So there a buffer keeps one sub-buffer
// for each region that has been asked for, and frees them with itself, the latest first.

type regions struct {
	mu    sync.Mutex
	known map[region]uintptr
	// made has the sub-buffers in order.
	made []uintptr
}

type region struct {
	flags        driver.MemoryFlags
	offset, size int
}

// of returns the sub-buffer of a region, which create makes the first time.
func (r *regions) of(wanted region, create func(region) (uintptr, error)) (uintptr, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if id, ok := r.known[wanted]; ok {
		return id, nil
	}
	id, err := create(wanted)
	if err != nil {
		return 0, err
	}
	if r.known == nil {
		r.known = map[region]uintptr{}
	}
	r.known[wanted], r.made = id, append(r.made, id)
	return id, nil
}

// release lets go of each sub-buffer once the driver has freed the next, which waits for the commands that use it.
func (r *regions) release() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for len(r.made) > 0 {
		id := r.made[len(r.made)-1]
		r.made = r.made[:len(r.made)-1]
		isWatched := startWatch(r.release, func(number uintptr) error {
			return clSetMemObjectDestructorCallback.call(id, destructorCallback(), number)
		})
		if clReleaseMemObject.release(id); isWatched {
			return
		}
	}
}

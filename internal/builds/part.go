package builds

import (
	"sync"
	"time"

	"github.com/oclcc/oclcc/internal/quirks"
)

// A part is one of the driver's programs, which holds some of the kernels.
type part[P Handle] struct {
	entry
	once   sync.Once
	handle P
	err    error
}

// finish builds a part, or waits for the goroutine that is doing so.
func (p *Program[P]) finish(part *part[P]) (P, error) {
	part.once.Do(func() {
		record := Record{Compiler: "oclcc", Form: p.Form.String(), Step: "driver", Kernels: part.kernels, Start: time.Now()}
		record.Cache = p.build(part)
		record.Err = part.err
		record.Write()
		if part.binary = nil; part.err == nil {
			p.mutex.Lock()
			defer p.mutex.Unlock()
			p.built = append(p.built, part)
		}
	})
	return part.handle, part.err
}

// build returns the cache's share in it.
func (p *Program[P]) build(part *part[P]) (cache string) {
	if p.loadBinary(part) {
		return "hit"
	}
	code, err := p.cut(part.kernels)
	if part.err = err; err == nil {
		p.compile(part, code)
	}
	if p.cache.Dir == "" {
		return "off"
	}
	if part.err == nil && len(part.binary) > 0 {
		p.store(part.entry)
	}
	return "miss"
}

// loadBinary reports whether the part has a binary that the driver takes.
func (p *Program[P]) loadBinary(part *part[P]) bool {
	if part.binary != nil {
		if part.handle, part.err = Now(p.context.NewProgramFromBinary, part.binary, p.Options); part.err != nil {
			part.binary = nil
		}
	}
	return part.binary != nil
}

// compile builds a part from its code, and leaves in it the binary that the cache is to keep.
func (p *Program[P]) compile(part *part[P], code []byte) {
	isCached, isPoCL := p.cache.Dir != "", p.Device.IsPoCL()
	if isCached && isPoCL {
		part.binary = bitcodeOf(p.context, code, p.Options)
	}
	if !p.loadBinary(part) {
		build := func() { part.handle, part.err = fromCode(p.context, code, p.Options) }
		if quirks.DriverOf(p.Device) == quirks.IntelCPU {
			onOneThread(build)
		} else {
			build()
		}
		if part.err != nil {
			return
		}
	}
	if part.log = part.handle.Log(); isCached && !isPoCL {
		part.binary, _ = part.handle.Binary() // without one there is nothing to keep
	}
}
